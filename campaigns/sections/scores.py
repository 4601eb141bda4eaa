"""Systems against reference lists."""

from collections.abc import Iterator
from typing import Any

from django.urls import reverse

from campaigns import queries
from campaigns.charts import Curves
from campaigns.document import Block, Cell, Heading, Paragraph, Table, count, rate
from campaigns.models import ReferenceVersion, Track
from campaigns.sections.cells import metric_cell, system_cell
from campaigns.sections.in_texts import absent_from_texts, recall_in_texts
from campaigns.sections.ranking import differences, ranking
from scoring.kinds.base import Metric
from scoring.list_metrics import STATUSES, UNRANKED

Row = dict[str, Any]

BY_TYPE = ("submitted", "expected", "found", "precision", "recall", "f1")
MOST_ROWS = 200


def score_blocks(track: Track, data: Row, level: int, links: bool) -> Iterator[Block]:
    for submission in queries.counting_submissions(track):
        if submission.ranked is None:
            yield Paragraph(
                f"“{submission.system}” is in alphabetical order and is scored as a ranking. "
                "If it is none, mark it as unranked: its rank figures mean nothing.",
                "caution",
            )
    yield from (Paragraph(caution, "caution") for caution in data["cautions"])
    in_texts = data["in_texts"]
    for version in queries.scored_references(track):
        results = [row for row in data["results"] if row["reference"] == version.label]
        if results:
            yield Heading(f"Against “{version.label}”", level)
            yield _about(version, results[0]["metrics"].get("expected"))
            yield _metrics(track, results, links)
            yield from _by_type(track, results)
            yield from _ranks(results)
            yield from _paired([c for c in data["comparisons"] if c["reference"] == version.label])
            yield from (_findings(t) for t in data["findings"] if t["reference"] == version.label)
            if in_texts:
                yield recall_in_texts(track, version, results, in_texts)
    if general := [_findings(table) for table in data["findings"] if not table["reference"]]:
        yield Heading("The lists themselves", level)
        yield from general
    if in_texts and in_texts["systems"]:
        yield Heading("Entries that are not in the texts", level)
        yield absent_from_texts(track, in_texts)


def _about(version: ReferenceVersion, size: int | None) -> Paragraph:
    reference = version.reference
    facts = [
        f"Version {version.version}",
        f"{size:,} entries" if size is not None else "",
        f"covers {reference.get_scope_display().lower()}",
        f"made for {reference.application}" if reference.application else "",
        f"by a {reference.expertise}" if reference.expertise else "",
    ]
    return Paragraph(" · ".join(filter(None, facts)), "muted")


def _metrics(track: Track, results: list[Row], links: bool) -> Table:
    metrics = [metric for metric in track.rules.metrics if metric.name != "expected"]

    def cell(result: Row, metric: Metric) -> Cell:
        if not links or metric.name not in STATUSES:
            return metric_cell(result, metric)
        pair = {name: result[name] for name in ("system", "reference")}
        query = pair | {"status": metric.name}
        return metric_cell(result, metric, reverse("outcomes", args=track.url_args, query=query))

    return Table(
        "Scores",
        ["System", *(metric.label for metric in metrics)],
        [[system_cell(row), *(cell(row, metric) for metric in metrics)] for row in results],
        note="; ".join(f"{m.label}: {m.meaning}" for m in metrics if not m.is_count) + ".",
        signatures=list(dict.fromkeys(row["signature"] for row in results)),
    )


def _by_type(track: Track, results: list[Row]) -> Iterator[Block]:
    typed = [(row, name, own) for row in results for name, own in row["by_type"].items()]
    if not typed:
        return
    metrics = [m for m in track.rules.metrics if m.name in BY_TYPE and m.name in typed[0][2]]
    undefined = dict.fromkeys(BY_TYPE, "the list concerned has no entry of that type")
    commonest = sorted(typed, key=lambda each: (-each[2]["expected"], each[1]))
    yield Table(
        "Scores by type",
        ["Type", "System", *(metric.label for metric in metrics)],
        [
            [Cell(name), system_cell(row)]
            + [metric_cell({"metrics": own, "undefined": undefined}, m) for m in metrics]
            for row, name, own in commonest[:MOST_ROWS]
        ],
        note="The JSON report has the other types." if len(typed) > MOST_ROWS else "",
        signatures=list(dict.fromkeys(row["signature"] for row, _, _ in typed)),
    )


def _paired(comparisons: list[Row]) -> Iterator[Block]:
    if comparisons:
        headline = comparisons[-1]
        yield from ranking(headline["label"], headline)
        labelled = {each["label"]: each for each in reversed(comparisons)}
        yield from differences(labelled, headline["signature"])


def _findings(findings: Row) -> Table:
    def cell(value: str | float | None) -> Cell:
        if isinstance(value, str):
            return Cell(value)
        return count(value) if isinstance(value, int) else rate(value, findings["undefined"])

    return Table(
        findings["caption"],
        list(findings["columns"].values()),
        [[cell(row[key]) for key in findings["columns"]] for row in findings["rows"][:MOST_ROWS]],
        note=findings["note"],
        signatures=[findings["signature"]],
    )


def _ranks(results: list[Row]) -> Iterator[Block]:
    if not any(row.get("curve") for row in results):
        return
    yield Curves(
        "Precision against recall",
        [(row["system"], _curve(row)) for row in results],
        "Each line goes down a ranking from its tenth entry. Its marker is the list as it counts; "
        "an unranked list has only that.",
    )
    ranked = next((row for row in results if row["at_depth"]), None)
    if ranked is None:
        return
    depths = [cut["depth"] for cut in ranked["at_depth"]]
    columns = [(at, "precision", f"P@{depth:,}") for at, depth in enumerate(depths)]
    columns += [(-1, "recall", f"R@{depths[-1]:,}"), (-1, "f1", f"F1@{depths[-1]:,}")]

    def cells(row: Row) -> list[Cell]:
        reason = UNRANKED if row["metrics"]["submitted"] else row["undefined"]["precision"]
        cuts = row["at_depth"]
        return [rate(cuts[at][name] if cuts else None, reason) for at, name, _ in columns]

    yield Table(
        "Scores at equal depth",
        ["System", *(label for _, _, label in columns)],
        [[system_cell(row), *cells(row)] for row in results],
        note="Precision (P), recall (R) and F1 with every ranking cut at the same length, "
        f"up to that of the shortest ({depths[-1]:,}), so that none gains by being long or short.",
        signatures=[ranked["signature"]],
    )


def _curve(result: Row) -> list[tuple[float, float]]:
    points = [(cut["recall"], cut["precision"]) for cut in result["curve"] or [result["metrics"]]]
    return [point for point in points if None not in point]
