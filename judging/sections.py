"""A panel's results as document blocks, for its page and for the report."""

from collections.abc import Iterator
from typing import Any

from campaigns.charts import Intervals, Spread
from campaigns.document import (
    Block,
    Cell,
    Heading,
    Paragraph,
    Table,
    count,
    duration,
    interval,
    plural,
    rate,
)
from judging.models import Panel
from scoring.stats.labels import COEFFICIENT_LABELS

Row = dict[str, Any]

# Krippendorff's customary bounds for relying on alpha.
RELIABLE, TENTATIVE = 0.8, 0.667


def panel_blocks(panel: Panel, data: Row, level: int) -> Iterator[Block]:
    if panel.simulated:
        yield Paragraph(
            "These results hold simulated ratings, which no person gave. "
            "They show how Juryroom works and say nothing about the systems.",
            "caution",
        )
    if not data["judgments"]:
        yield Paragraph("Nothing has been judged yet.", "note")
        return
    yield Paragraph(
        f"{plural(data['judgments'], 'judgment')}, of which {data['cannot_judge']:,} “cannot "
        f"judge”, cover {data['items_judged']:,} of the {data['pool']:,} pooled items. "
        + ("The panel is open, so these figures may still move." if panel.state == "open" else ""),
        "muted",
    )
    for criterion in data["criteria"]:
        yield Heading(f"{criterion['name'].capitalize()}: {criterion['question']}", level)
        yield from _estimates(criterion)
        yield from _agreement(criterion)


def judges_table(progress: Row) -> Table:
    return Table(
        "Judges",
        ["Judge", "Expertise", "Judgments", "Active time"],
        [
            [
                Cell(judge["name"]),
                Cell(judge["expertise"] or "not stated"),
                count(judge["answered"]),
                Cell(duration(judge["active_seconds"])),
            ]
            for judge in progress["judges"]
        ],
        numeric=False,
    )


def scale_table(criterion: Row) -> Table:
    return Table(
        f"The scale for {criterion['name']}",
        ["Rating", "Label", "Meaning"],
        [
            [count(value), Cell(point["label"]), Cell(point["description"])]
            for value, point in enumerate(criterion["points"], 1)
        ],
        numeric=False,
    )


def _estimates(criterion: Row) -> Iterator[Block]:
    systems = criterion["systems"]
    good = f"{criterion['threshold']} or more"
    yield Table(
        "Estimates for each system's whole list, with 95% intervals",
        ["System", "Items", "Judged", "Unanswered", "Mean rating", "Score", "Judged precision"],
        [
            [
                Cell(row["system"]),
                count(row["items"]),
                count(row["judged"]),
                rate(row["missing_share"], "none of its items has been offered"),
                interval(row["mean"], digits=2),
                interval(row["score"]),
                interval(row["precision"]),
            ]
            for row in systems
        ],
        note=f"Score: the ratings put on 0 to 1. Judged precision: the share rated {good}; "
        "it favours short lists, so read it beside their lengths. Unanswered: the share of "
        "offered items that have no rating, being still with a judge or “cannot judge”.",
        signatures=[criterion["signature"]],
    )
    if rated := [row for row in systems if row["spread"]]:
        rated.sort(key=lambda row: -row["precision"]["value"])
        yield Intervals(
            f"Judged precision (rated {good})", [(row["system"], row["precision"]) for row in rated]
        )
        yield Spread(
            "Spread of ratings",
            [point["label"] for point in criterion["points"]],
            [(row["system"], row["spread"]) for row in rated],
        )


def _agreement(criterion: Row) -> Iterator[Block]:
    agreement = criterion["agreement"]
    coefficients = agreement["coefficients"]
    yield Paragraph(_headline(agreement), "note")
    if not agreement["shared_items"]:
        return
    yield Table(
        "Agreement between judges, with 95% intervals",
        ["Coefficient", "Value"],
        [
            [Cell(label), interval(coefficients[name])]
            for name, label in COEFFICIENT_LABELS.items()
            if name in coefficients
        ],
        note=f"{plural(agreement['ratings'], 'rating')} of {plural(agreement['items'], 'item')} by "
        f"{plural(agreement['judges'], 'judge')}. Cohen's kappa is given where there are two "
        "judges, and the intraclass correlations where every judge rated every item.",
        signatures=[agreement["signature"]],
    )
    names = [name for name in COEFFICIENT_LABELS if name in criterion["pairs"][0]["coefficients"]]
    yield Table(
        "Each pair of judges",
        ["Judges", "Items in common", *(COEFFICIENT_LABELS[name] for name in names)],
        [
            [
                Cell(" and ".join(pair["judges"])),
                count(pair["items"]),
                *(interval(pair["coefficients"][name]) for name in names),
            ]
            for pair in criterion["pairs"]
        ],
        signatures=[agreement["signature"]],
    )


def _headline(agreement: Row) -> str:
    alpha = agreement["coefficients"]["alpha_ordinal"]
    if alpha["value"] is None:
        return f"Agreement (ordinal alpha) is undefined: {alpha['reason']}."
    cell = interval(alpha)
    low, high = alpha["low"], alpha["high"]
    if low is not None and low >= RELIABLE:
        reading = f"That is above {RELIABLE}, the usual bar for reliable ratings."
    elif low is not None and low >= TENTATIVE:
        reading = f"That is above {TENTATIVE}, the usual bar for tentative conclusions."
    elif high is not None and high < TENTATIVE:
        reading = f"That is below the usual bar of {TENTATIVE}: judges read the scale differently."
    else:
        reading = f"More shared items are needed to tell if it clears the usual bar of {TENTATIVE}."
    return (
        f"Agreement: ordinal alpha is {cell.text} ({cell.detail or 'no interval'}) over "
        f"{plural(agreement['shared_items'], 'shared item')}. {reading}"
    )
