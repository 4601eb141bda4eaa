"""Which systems differ, as document blocks: on a panel's figures or on a reference's metrics."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from campaigns.charts import Intervals
from campaigns.document import Block, Cell, Table, interval

Row = dict[str, Any]


def ranking(caption: str, comparison: Row) -> Iterator[Block]:
    standings = [each for each in comparison["ranking"] if each["best_rank"]]
    if standings:
        yield Intervals(
            caption,
            [(_named(each), each["figure"]) for each in standings],
            [_ranks(each) for each in standings],
            " ".join(comparison["sentences"]),
        )


def differences(comparisons: Mapping[str, Row], signature: str) -> Iterator[Block]:
    """Every pair, in the order of the first comparison, with a column for each comparison."""
    first = next(iter(comparisons.values()))
    if not first["pairs"]:
        return
    by_pair = [
        {frozenset((pair["first"], pair["second"])): pair for pair in comparison["pairs"]}
        for comparison in comparisons.values()
    ]
    runs = (
        "Where a system has one run, this compares single runs: another run might differ."
        if first["single_runs"]
        else "They allow for the variation between a system's runs."
    )
    yield Table(
        "Differences between systems",
        ["First minus second", *comparisons],
        [
            [
                Cell(f"{pair['first']} − {pair['second']}"),
                *(
                    _difference(pairs[frozenset((pair["first"], pair["second"]))], pair["first"])
                    for pairs in by_pair
                ),
            ]
            for pair in first["pairs"]
        ],
        note="In each column the intervals hold together 95% of the time, and p has Holm's "
        f"correction for the number of pairs; ✓ marks a real difference. {runs}",
        signatures=[signature],
    )


def _difference(pair: Row, first: str) -> Cell:
    figure = pair["simultaneous"]
    if pair["p"] is None:
        return interval(figure)
    if pair["first"] != first:
        figure = {"value": -figure["value"], "low": -figure["high"], "high": -figure["low"]}
    cell = interval(figure)
    p = "p < 0.001" if pair["p"] < 0.001 else f"p = {pair['p']:.3f}"
    return replace(
        cell, text=("✓ " if pair["differ"] else "") + cell.text, detail=f"{cell.detail}, {p}"
    )


def _named(standing: Row) -> str:
    runs = len(standing["runs"])
    return f"{standing['name']} ({runs} runs)" if runs > 1 else str(standing["name"])


def _ranks(standing: Row) -> str:
    best, worst = standing["best_rank"], standing["worst_rank"]
    return f"rank {best}" if best == worst else f"rank {best}–{worst}"
