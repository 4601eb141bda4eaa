"""Commands that score files, with no server and no database."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any

import click

from juryroom.cli.common import any_path, emit, json_option, number, table, warn, writing_to
from scoring.errors import BadInput, Problem
from scoring.formats.reading import ReadOptions
from scoring.kinds.base import Kind, Listing, ScoreOptions, Scores, TestedTexts
from scoring.list_metrics import STATUSES
from scoring.local_files import read_file, read_files


def _one_of(*choices: str) -> click.Choice[str]:
    return click.Choice(choices, case_sensitive=False)


def table_options(command: Any) -> Any:
    for option in (
        click.option("--encoding", help="If it is not UTF-8, UTF-16 or Windows-1252."),
        click.option("--sheet", help="Which sheet of a workbook."),
        click.option("--header", type=_one_of("yes", "no"), help="Whether there is a header."),
        click.option("--separator", type=_one_of("tab", "comma", "semicolon", "pipe", "none")),
    ):
        command = option(command)
    return command


@click.command()
@click.argument("kind_name", metavar="KIND")
@click.argument("submissions", nargs=-1, required=True, type=any_path)
@click.option("--reference", "references", multiple=True, required=True, type=any_path)
@click.option("--depth", type=click.IntRange(1, 10**9), help="Count only the top of each ranking.")
@click.option("--match", default="", help="For terms: exact, case (the default), stem or lemma.")
@click.option("--language", help="A code such as fr: picks the column, the labels and the stemmer.")
@click.option("--unranked", is_flag=True, help="The submissions' order means nothing.")
@click.option("--corpus", type=any_path, help="The tested texts: a file, a zip or a folder.")
@click.option("--lists", type=any_path, help="Write the found, missing and noisy lists here.")
@click.option("--column", help="The column of the terms: its heading or its position.")
@click.option("--order", type=_one_of("file", "descending", "ascending"), help="Of the scores.")
@table_options
@json_option
def score(
    kind_name: str,
    submissions: tuple[Path, ...],
    references: tuple[Path, ...],
    depth: int | None,
    match: str,
    unranked: bool,
    corpus: Path | None,
    lists: Path | None,
    as_json: bool,
    **reading: str | None,
) -> None:
    """Score systems' files against reference lists."""
    from scoring.kinds import all_kinds

    kind = all_kinds().get(kind_name.lower())
    if kind is None:
        raise click.UsageError(f"there is no kind '{kind_name}'; choose {', '.join(all_kinds())}")
    read_options = ReadOptions(**{name: value or "" for name, value in reading.items()})
    options = ScoreOptions(match.lower(), depth, read_options.language)
    try:
        kind.check(options)
    except ValueError as error:
        raise click.UsageError(f"{error} (--match, --language)") from None

    files = [(path, not unranked) for path in submissions] + [(path, False) for path in references]
    listings = _read_all(kind, files, read_options)
    with _tested_texts(corpus, options.language) as texts:
        scores = kind.score(
            listings[: len(submissions)], listings[len(submissions) :], options, texts
        )
    if lists:
        _write_lists(scores, lists)
    output: dict[str, Any] = {
        "kind": kind.key,
        "signature": scores.signature,
        "results": scores.results,
    }
    if scores.in_texts:
        output["in_texts"] = scores.in_texts
    emit(as_json, output, lambda _: _describe_scores(kind, scores))


def _read_all(kind: Kind, files: list[tuple[Path, bool]], options: ReadOptions) -> list[Listing]:
    listings, problems = [], list[Problem]()
    for path, ranked in files:
        try:
            reading = kind.read(read_file(path), str(path), options, ranking=ranked)
        except BadInput as refusal:
            problems += refusal.problems
            continue
        listings.append((path, reading, Listing(path.stem, reading.records, ranked)))
    if problems:
        raise BadInput(*dict.fromkeys(problems))
    for path, reading, listing in listings:
        for note in reading.notes:
            warn(f"{path}: {note}")
        if listing.ranked and reading.looks_alphabetical:
            warn(f"{path}: it is in alphabetical order; if that is no ranking, pass --unranked")
    return [listing for _, _, listing in listings]


@contextmanager
def _tested_texts(corpus: Path | None, language: str) -> Iterator[TestedTexts | None]:
    if corpus is None:
        yield None
        return
    from scoring.corpus.extract import extract_documents
    from scoring.corpus.index import CorpusIndex, build_index

    if not language:
        raise click.UsageError("--corpus needs --language, to find inflected forms in the texts")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        build_index(extract_documents(read_files(corpus)).documents, language, Path(folder))
        yield TestedTexts(CorpusIndex(Path(folder)))


def _write_lists(scores: Scores, folder: Path) -> None:
    from scoring.matching import as_lines

    names = [f"{result['system']}.{result['reference']}" for result in scores.results]
    if len(set(names)) < len(names):
        raise click.UsageError("--lists needs files of different names, or one would hide another")
    with writing_to(folder):
        folder.mkdir(parents=True, exist_ok=True)
        for name, outcome in zip(names, scores.outcomes, strict=True):
            for status in STATUSES:
                lines = as_lines(outcome.filter(status=status))
                (folder / f"{name}.{status}.txt").write_text(lines, encoding="utf-8")


def _describe_scores(kind: Kind, scores: Scores) -> str:
    parts = []
    references = list(dict.fromkeys(result["reference"] for result in scores.results))
    by_reference = sorted(scores.results, key=lambda result: references.index(result["reference"]))
    for reference, group in groupby(by_reference, lambda result: result["reference"]):
        results = list(group)
        rows = [
            [result["system"], *(number(result["metrics"][m.name]) for m in kind.metrics)]
            for result in results
        ]
        notes = [f"undefined: {why}" for row in results for why in row["undefined"].values()]
        notes += [result["signature"] for result in results]
        header = [f"Against {reference}", *(metric.label for metric in kind.metrics)]
        parts.append("\n".join([table([header, *rows]), *dict.fromkeys(notes)]))
    if scores.in_texts:
        absent = {row["system"]: row["absent_share"] for row in scores.in_texts["systems"]}
        rows = [
            [row["system"], row["reference"], number(row["recall"]), number(absent[row["system"]])]
            for row in scores.in_texts["results"]
        ]
        header = ["In the texts", "Reference", "Recall", "Share not there"]
        parts.append(f"{table([header, *rows])}\n{scores.in_texts['signature']}")
    return "\n\n".join(parts)


@click.command()
@click.argument("ratings", type=any_path)
@click.option("--item", default="item", show_default=True, help="The column of the items.")
@click.option("--judge", default="judge", show_default=True, help="The column of the judges.")
@click.option("--value", default="value", show_default=True, help="The column of the ratings.")
@table_options
@json_option
def agreement(
    ratings: Path, item: str, judge: str, value: str, as_json: bool, **reading: str | None
) -> None:
    """Agreement between judges, from a table with a row for each rating."""
    from scoring.formats.ratings import read_ratings
    from scoring.stats import agreement as statistics

    options = ReadOptions(**{name: given or "" for name, given in reading.items()})
    read = read_ratings(
        read_file(ratings), str(ratings), options, item=item, judge=judge, value=value
    )
    for note in read.notes:
        warn(f"{ratings}: {note}")
    figures = statistics.agreement(
        read.records["item"], read.records["judge"], read.records["value"]
    )
    emit(as_json, dict(figures), _describe_agreement)


def _describe_agreement(figures: dict[str, Any]) -> str:
    from scoring.stats.labels import COEFFICIENT_LABELS

    rows = [["Coefficient", "Value", "95% from", "to"]]
    reasons = []
    for name, figure in figures["coefficients"].items():
        label = COEFFICIENT_LABELS[name]
        rows.append([label, *(number(figure[end]) for end in ("value", "low", "high"))])
        reasons += [f"{label}: {figure['reason']}"] if "reason" in figure else []
    counts = "{ratings} ratings of {items} items by {judges} judges".format_map(figures)
    return "\n".join([counts, table(rows), *reasons, figures["signature"]])
