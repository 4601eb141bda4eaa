"""Everything that is sent to a judge.

Blind means absent: nothing here may tell which system gave an item, its rank or score, whether
a reference list holds it, whether other judges rate it, or what they said.
"""

from collections.abc import Collection, Sequence
from typing import Any

from django.db.models import prefetch_related_objects
from django.templatetags.static import static

from campaigns.markup import markdown
from campaigns.models import Member
from judging import allowance, progress, queries
from judging.models import Assignment, Judgment, Panel, Seat


def panel_name(panel: Panel) -> str:
    return f"{panel.track.slug}/{panel.slug}"


def assignments(lent: Sequence[Assignment], known: Collection[Any] = ()) -> list[dict[str, Any]]:
    """Of those that the judge's page already has, only the id is sent again."""
    new = [each for each in lent if each.pk not in known]
    prefetch_related_objects([each for each in new if not Assignment.item.is_cached(each)], "item")
    panels = {each.seat.panel for each in new}
    criteria = {panel: [each.name for each in queries.criteria_of(panel)] for panel in panels}
    return [
        {"id": each.pk}
        if each.pk in known
        else {
            "id": each.pk,
            "panel": panel_name(each.seat.panel),
            "criteria": criteria[each.seat.panel],
            "item": each.item.shown,
        }
        for each in lent
    ]


def own_answer(judgment: Judgment) -> dict[str, Any]:
    return {
        "id": judgment.assignment_id,
        "item": judgment.assignment.item.shown,
        "answer": {
            "ratings": judgment.ratings,
            "cannot_judge": not judgment.ratings,
            "comment": judgment.comment,
            "correction": judgment.correction,
            "given_at": judgment.given_at,
        },
    }


def welcome(judge: Member) -> dict[str, Any]:
    seats = [seat for seat in queries.seats_of(judge) if seat.panel.state != Panel.State.DRAFT]
    return {
        # The same for all of a judge's links, so that a new link sends what the old one could not.
        "judge": judge.user.username,
        "name": judge.name,
        "campaign": judge.campaign.title,
        "panels": [_panel(seat, len({each.panel.track for each in seats}) > 1) for seat in seats],
        "markings": list(judge.markings.values("id", "name")),
    }


def _panel(seat: Seat, name_track: bool) -> dict[str, Any]:
    panel, kind = seat.panel, seat.panel.track.rules
    return {
        "panel": panel_name(panel),
        "title": f"{panel.track}: {panel}" if name_track else panel.title,
        "noun": kind.units[panel.unit_key].noun,
        "language": panel.track.score_options.language,
        "target_language": panel.track.score_options.target_language,
        "display": static(kind.display_script),
        "guidelines": markdown(panel.guidelines.get(version=panel.guidelines_version).text),
        "criteria": [
            {
                "name": criterion.name,
                "question": criterion.question,
                "points": [
                    {"label": point["label"], "description": point["description"]}
                    for point in criterion.points
                ],
            }
            for criterion in queries.criteria_of(panel)
        ],
        "progress": progress.for_judge(seat, allowance.available(seat)),
    }
