"""The comparison of a track's lists as document blocks, for its page and for the report."""

from collections.abc import Iterator
from typing import Any

from django.urls import reverse

from campaigns import queries
from campaigns.charts import HeatMap
from campaigns.document import Block, Cell, Heading, Table, count, rate
from campaigns.models import Track
from campaigns.sections.cells import metric_cell
from scoring.kinds.base import Metric

Row = dict[str, Any]


def comparison_blocks(track: Track, data: Row, level: int, links: bool) -> Iterator[Block]:
    def changed(row: Row, change: str) -> list[Cell]:
        if change not in row:
            return [Cell("–"), Cell("–")]
        query = {"system": row["system"], "version": row["version"], "change": change}
        link = reverse("changes", args=track.url_args, query=query) if links else ""
        return [count(row[change], link), count(row[f"{change}_in_a_reference"])]

    if data["similarity"]:
        yield Heading("How alike the systems are", level)
        yield from _similarity(data)
        yield Table(
            "What each system alone gave",
            ["System", "Items", "Alone", "Of those, in a reference"],
            [
                [Cell(row["system"]), count(row["items"]), *changed(row, "alone")]
                for row in data["alone"]
            ],
            signatures=[data["signature"]],
        )
    if data["progress"]:
        yield Heading("Progress from version to version", level)
    for system in dict.fromkeys(row["system"] for row in data["progress"]):
        versions = [row for row in data["progress"] if row["system"] == system]
        yield Table(
            f"What “{system}” gained and lost",
            ["Version", "Items", "Gained", "in a reference", "Lost", "in a reference"],
            [
                [
                    count(row["version"]),
                    count(row["items"]),
                    *changed(row, "gained"),
                    *changed(row, "lost"),
                ]
                for row in versions
            ],
        )
        for position, first in enumerate(versions[0]["results"]):
            yield _scores(
                track,
                f"“{system}” against “{first['reference']}”",
                "Version",
                [(count(row["version"]), row["results"][position]) for row in versions],
            )
    if data["lists"]:
        yield Heading("The level that a second person reaches", level)
        yield _second_person(track, data["lists"])


def _similarity(data: Row) -> Iterator[Block]:
    names = [row["system"] for row in data["alone"]]
    measures = {
        "overlap": ("Overlap", "Items in both lists, over items in either.", "both are empty"),
        "rank_biased_overlap": (
            "Rank-biased overlap",
            "Overlap weighted towards the top of the two rankings.",
            "one of the lists is unranked or empty",
        ),
    }
    for name, (caption, note, reason) in measures.items():
        values = {frozenset(row["systems"]): row[name] for row in data["similarity"]}
        if any(value is not None for value in values.values()):
            cells = {pair: (rate(value, reason, 2), value or 0) for pair, value in values.items()}
            yield HeatMap(caption, names, cells, note, data["signature"])


def _second_person(track: Track, results: list[Row]) -> Table:
    authors = {each.name: each.expertise for each in queries.references(track) if each.expertise}

    def named(name: str) -> str:
        return f"{name} ({authors[name]})" if name in authors else name

    return _scores(
        track,
        "Each reference list, scored like a system against the others",
        "List",
        [
            (Cell(f"{named(row['system'])} against {named(row['reference'])}"), row)
            for row in results
        ],
        "People do not agree fully either. A system near these figures does as well as a second "
        "person would, provided that the two lists cover the same texts.",
    )


def _scores(
    track: Track, caption: str, heading: str, rows: list[tuple[Cell, Row]], note: str = ""
) -> Table:
    def is_told(metric: Metric) -> bool:
        values = (result["metrics"][metric.name] for _, result in rows)
        return not metric.is_count and any(value is not None for value in values)

    metrics = list(filter(is_told, track.rules.metrics))
    return Table(
        caption,
        [heading, *(metric.label for metric in metrics)],
        [[name, *(metric_cell(result, metric) for metric in metrics)] for name, result in rows],
        note=note,
        signatures=list(dict.fromkeys(result["signature"] for _, result in rows)),
    )
