"""`juryroom score KIND`: systems' files against reference lists, with no server and no database."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import click

from juryroom.cli.common import (
    any_path,
    emit,
    json_option,
    number,
    one_of,
    read_options,
    table,
    table_options,
    warn,
    writing_to,
)
from scoring.errors import BadInput, Problem
from scoring.formats.reading import ReadOptions
from scoring.kinds.base import Kind, Listing, ScoreOptions, Scores, TestedTexts
from scoring.list_metrics import STATUSES
from scoring.local_files import read_files, read_list
from scoring.paired_metrics import paired_comparisons


class _ByKind(click.Group):
    """A command for each kind, made only when it is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        from scoring.kinds import all_kinds

        return list(all_kinds())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        from scoring.kinds import all_kinds

        if kind := all_kinds().get(cmd_name.lower()):
            return _command(kind)
        raise click.UsageError(f"there is no kind '{cmd_name}'; choose {', '.join(all_kinds())}")


@click.group(cls=_ByKind, subcommand_metavar="KIND --reference FILE [OPTIONS] SUBMISSION...")
def score() -> None:
    """Score systems' files against reference lists."""


def _command(kind: Kind) -> click.Command:
    option = click.option
    parameters = [
        click.argument("submissions", nargs=-1, required=True, type=any_path),
        option("--reference", "references", multiple=True, required=True, type=any_path),
        option(
            "--match", default="", help=f"One of {', '.join(kind.matches)}; the first by default."
        ),
        option(
            "--language", help="A code such as fr: picks the column, the labels and the stemmer."
        ),
        option("--corpus", type=any_path, help="The tested texts: a file, a zip or a folder."),
        option("--lists", type=any_path, help="Write the found, missing and noisy lists here."),
        option("--column", help="The column of the terms: its heading or its position."),
    ]
    if kind.is_bilingual:
        parameters.append(option("--target-language", help="The language of the equivalents."))
    if kind.is_ranked:
        parameters += [
            option(
                "--depth", type=click.IntRange(1, 10**9), help="Only each ranking's top counts."
            ),
            option("--unranked", is_flag=True, help="The submissions' order means nothing."),
            option(
                "--order", type=one_of("file", "descending", "ascending"), help="Of the scores."
            ),
        ]
    parameters += [
        option(
            f"--{each.name.replace('_', '-')}",
            is_flag=each.type == "flag",
            multiple=each.type == "list",
            help=each.help,
        )
        for each in kind.settings
        if each.affects_scores
    ]
    callback: Any = partial(_score, kind)
    for parameter in reversed([*parameters, table_options, json_option]):
        callback = parameter(callback)
    return click.command(kind.key, help=f"{kind.label}. {kind.file_help}")(callback)


def _score(
    kind: Kind,
    submissions: tuple[Path, ...],
    references: tuple[Path, ...],
    match: str,
    corpus: Path | None,
    lists: Path | None,
    as_json: bool,
    depth: int | None = None,
    unranked: bool = False,
    **more: Any,
) -> None:
    own = {each.name: more.pop(each.name) for each in kind.settings if each.affects_scores}
    reading = read_options(more)
    options = ScoreOptions(match.lower(), depth, reading.language, reading.target_language, own)
    try:
        kind.check(options)
    except ValueError as error:
        raise click.UsageError(f"{error} (--match, --language)") from None

    ranked = kind.is_ranked and not unranked
    files = [*((path, ranked) for path in submissions), *((path, False) for path in references)]
    listings = read_listings(kind, files, reading)
    given, wanted = listings[: len(submissions)], listings[len(submissions) :]
    with _tested_texts(corpus, options.language) as texts:
        scores = kind.score(given, wanted, options, texts)
    scores.comparisons = paired_comparisons(kind, scores, len(wanted))
    if lists:
        _write_lists(scores, lists)
    for caution in scores.cautions:
        warn(caution)
    output = {"kind": kind.key, "signature": scores.signature, "results": scores.results}
    extras = {
        name: getattr(scores, name) for name in ("in_texts", "findings", "cautions", "comparisons")
    }
    output |= {name: value for name, value in extras.items() if value}
    emit(as_json, output, lambda _: "\n\n".join(_describe(kind, scores, len(wanted))))


def read_listings(
    kind: Kind, files: Sequence[tuple[Path, bool]], options: ReadOptions
) -> list[Listing]:
    """Read each file, ranked or not, and refuse with the problems of all of them together."""
    listings, notes, problems = [], [], list[Problem]()
    for path, ranked in files:
        try:
            reading = kind.read(read_list(path), str(path), options, ranking=ranked)
        except BadInput as refusal:
            problems += refusal.problems
            continue
        listings.append(Listing(path.stem, reading.records, ranked))
        notes += [f"{path}: {note}" for note in reading.notes]
        if ranked and reading.looks_alphabetical:
            notes.append(
                f"{path}: it is in alphabetical order; if it is no ranking, pass --unranked"
            )
    if problems:
        raise BadInput(*dict.fromkeys(problems))
    for note in notes:
        warn(note)
    return listings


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

    if len(scores.outcomes) != len(scores.results):
        raise click.UsageError("--lists has no meaning for this kind")
    names = [f"{result['system']}.{result['reference']}" for result in scores.results]
    if len(set(names)) < len(names):
        raise click.UsageError("--lists needs files of different names, or one would hide another")
    with writing_to(folder):
        folder.mkdir(parents=True, exist_ok=True)
        for name, outcome in zip(names, scores.outcomes, strict=True):
            for status in STATUSES:
                lines = as_lines(outcome.filter(status=status))
                (folder / f"{name}.{status}.txt").write_text(lines, encoding="utf-8")


def _describe(kind: Kind, scores: Scores, references: int) -> Iterator[str]:
    def lines(header: Sequence[str], rows: Sequence[Sequence[Any]], *notes: str) -> str:
        cells = [[cell if isinstance(cell, str) else number(cell) for cell in row] for row in rows]
        return "\n".join([table([header, *cells]), *dict.fromkeys(notes)])

    for position in range(references):
        results = scores.results[position::references]
        yield lines(
            [f"Against {results[0]['reference']}", *(metric.label for metric in kind.metrics)],
            [[row["system"], *(row["metrics"][m.name] for m in kind.metrics)] for row in results],
            *(f"undefined: {why}" for row in results for why in row["undefined"].values()),
            *(row["signature"] for row in results),
        )
        rates = ("precision", "recall", "f1")
        if by_type := [
            [name, row["system"], *(own[rate] for rate in rates)]
            for row in results
            for name, own in row["by_type"].items()
        ]:
            yield lines(["Type", "System", "Precision", "Recall", "F1"], by_type)
    for findings in scores.findings:
        rows = [[row[key] for key in findings["columns"]] for row in findings["rows"]]
        against = f", against {findings['reference']}" if findings["reference"] else ""
        yield f"{findings['caption']}{against}\n" + lines([*findings["columns"].values()], rows)
    for comparison in scores.comparisons:
        if comparison["sentences"]:
            yield " ".join(comparison["sentences"])
    if in_texts := scores.in_texts:
        absent = {row["system"]: row["absent_share"] for row in in_texts["systems"]}
        yield lines(
            ["In the texts", "Reference", "Recall", "Share not there"],
            [
                [r["system"], r["reference"], r["recall"], absent[r["system"]]]
                for r in in_texts["results"]
            ],
            in_texts["signature"],
        )
