"""How well automatic judges and metrics predict the experts."""

from collections.abc import Iterator
from typing import Any

from campaigns.document import Block, Cell, Paragraph, Table, count, interval
from scoring.formats.messages import plural
from scoring.kinds.base import Kind
from scoring.stats.labels import COEFFICIENT_LABELS

Row = dict[str, Any]

COEFFICIENTS = ("alpha_ordinal", "percent_agreement")
CORRELATIONS = ("pearson", "spearman", "kendall")
# With fewer, every interval runs from -1 to 1.
TELLING_SYSTEMS = 4
FIGURES = {"precision": "judged precision", "f1": "judged F1"}


def predictor_blocks(kind: Kind, criterion: Row) -> Iterator[Block]:
    if criterion["automatic"]["judges"]:
        yield _automatic(criterion["automatic"])
    if not any(row["systems"] >= TELLING_SYSTEMS for row in criterion["correlations"]):
        text = f"Correlating metrics with ratings takes {TELLING_SYSTEMS} systems and a reference."
        yield Paragraph(text, "muted")
        return
    labels = {metric.name: metric.label for metric in kind.metrics}

    def named(row: Row) -> str:
        if row["reference"] is None:
            return f"Mean rating by {row['metric']}"
        return f"{labels[row['metric']]} against {row['reference']}"

    for figure, wording in FIGURES.items():
        if rows := [row for row in criterion["correlations"] if row["figure"] == figure]:
            yield Table(
                f"Do the metrics predict the {wording}?",
                ["Metric", "Systems", *(name.capitalize() for name in CORRELATIONS)],
                [
                    [
                        Cell(named(row)),
                        count(row["systems"]),
                        *(interval(row[c], 2) for c in CORRELATIONS),
                    ]
                    for row in rows
                ],
                note="Correlations over the systems, with 95% intervals. Few systems prove little.",
                signatures=[criterion["signature"]],
            )


def _automatic(automatic: Row) -> Table:
    saved = automatic["judgments_saved"]
    worth = (
        f"What they saved is undefined: {automatic['reason']}."
        if saved is None
        else f"They saved about {plural(saved, 'judgment')}: the experts would have had to make "
        "that many more for the same precision."
    )
    return Table(
        "Automatic judges against the experts",
        [
            "Automatic judge",
            "Items rated",
            "Also by an expert",
            *(COEFFICIENT_LABELS[c] for c in COEFFICIENTS),
        ],
        [
            [
                Cell(judge["name"]),
                count(judge["items"]),
                count(judge["agreement"]["items"]),
                *(interval(judge["agreement"]["coefficients"][name]) for name in COEFFICIENTS),
            ]
            for judge in automatic["judges"]
        ],
        note=f"They only help to guess the unrated items, and never count as ratings. {worth}",
        signatures=[automatic["judges"][0]["agreement"]["signature"]],
    )
