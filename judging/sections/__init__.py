"""A panel's results as document blocks, for its page and for the report."""

from collections.abc import Iterator
from typing import Any

from campaigns.document import (
    Block,
    Cell,
    Heading,
    Paragraph,
    Table,
    count,
    duration,
)
from judging.models import Panel
from judging.sections.agreement import agreement_blocks
from judging.sections.estimates import estimate_blocks
from judging.sections.predictors import predictor_blocks
from scoring.formats.messages import plural

Row = dict[str, Any]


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
        + (f"The panel closed itself: {panel.closed_because}." if panel.closed_because else ""),
        "muted",
    )
    for criterion in data["criteria"]:
        yield Heading(f"{criterion['name'].capitalize()}: {criterion['question']}", level)
        yield from estimate_blocks(criterion, panel.state == Panel.State.OPEN)
        yield from agreement_blocks(criterion)
        yield from predictor_blocks(panel.track.rules, criterion)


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
