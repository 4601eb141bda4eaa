"""Set up, change, open and close panels."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.core.exceptions import ValidationError

from campaigns import jobs
from campaigns.models import Member
from campaigns.services.people import free_slug
from campaigns.transactions import writing
from judging.models import Assignment, Criterion, Guidelines, Panel, Seat
from judging.services import closing
from judging.services.loans import take_back
from scoring.kinds.base import APPLICATIONS

# The name of a criterion that the panel has or that its kind ships, or a criterion's fields.
CriterionSpec = str | Mapping[str, Any]

SETTINGS = (
    "title",
    "application",
    "unit",
    "overlap",
    "judges_per_shared_item",
    "quota_items",
    "quota_minutes",
    "target_width",
    "close_when_enough",
    "budget_judgments",
    "budget_minutes",
)


@writing()
def save_panel(
    panel: Panel,
    *,
    criteria: Sequence[CriterionSpec] | None = None,
    guidelines: str | None = None,
    judges: Iterable[Member] | None = None,
) -> Panel:
    """Create a panel or change its settings. What is not given stays, or starts as the kind's."""
    stored = Panel.objects.select_for_update().filter(pk=panel.pk).first()
    panel.slug = panel.slug or free_slug(panel.title, panel.track.panels.all(), "panel")
    panel.full_clean(exclude=["queue"])
    # Only the settings: the queue and the state may have moved on since the panel was read.
    panel.save(update_fields=SETTINGS if stored else None)

    written = stored.guidelines.latest("version").text if stored else None
    if stored and stored.unit_key != panel.unit_key:
        raise ValidationError({"unit": "A panel keeps what it rates. Add another panel instead."})
    repurposed = stored is not None and stored.application != panel.application
    if repurposed and stored:
        _refuse_once_begun(panel, "its application")
        if guidelines in (None, written) and written == stored.default_guidelines:
            guidelines = panel.default_guidelines
    if criteria is None:
        criteria = [each.name for each in panel.criteria.all()] or panel.default_criteria
    _set_criteria(panel, criteria, reword=repurposed)

    if guidelines is None and written is None:
        guidelines = panel.default_guidelines
    if guidelines is not None and (guidelines := guidelines.strip()) != written:
        panel.guidelines_version = (stored.guidelines_version if stored else 0) + 1
        Guidelines.objects.create(panel=panel, version=panel.guidelines_version, text=guidelines)
        panel.save(update_fields=["guidelines_version"])

    if judges is not None:
        _seat(panel, list(judges))
    shared = panel.items.filter(overlap_draw__lt=panel.overlap)
    shared.exclude(wanted=panel.judges_per_shared_item).update(wanted=panel.judges_per_shared_item)
    panel.items.filter(overlap_draw__gte=panel.overlap).exclude(wanted=1).update(wanted=1)
    closing.close_if_spent(panel)
    if panel.close_when_enough and panel.state == Panel.State.OPEN:
        jobs.enqueue(panel.track.campaign_id, "figures", panel)
    return panel


def change_panel(panel: Panel, values: Mapping[str, Any]) -> Panel:
    """Save a panel with these fields, among which judges go by their names."""
    settings = dict(values)
    parts = {name: settings.pop(name, None) for name in ("criteria", "guidelines", "judges")}
    known = {judge.name: judge for judge in panel.track.campaign.judges}
    if parts["judges"] is not None:
        if unknown := [name for name in parts["judges"] if name not in known]:
            listed = ", ".join(known) or "none yet"
            message = f"There is no judge “{unknown[0]}”. The campaign has: {listed}."
            raise ValidationError({"judges": message})
        parts["judges"] = [known[name] for name in parts["judges"]]
    if panel.pk is None:
        parts["judges"] = known.values() if parts["judges"] is None else parts["judges"]
        slug, usual = settings.get("slug"), panel.track.rules.default_application
        settings.setdefault("application", slug if slug in APPLICATIONS else usual)
        settings.setdefault("unit", _unit_asking(panel, parts["criteria"] or []))
    elif settings.get("slug", panel.slug) != panel.slug:
        raise ValidationError({"slug": "A panel keeps its slug."})
    for name, value in settings.items():
        setattr(panel, name, value)
    panel.title = panel.title or (panel.slug or panel.application).replace("-", " ").capitalize()
    return save_panel(panel, **parts)


@writing()
def delete_panel(panel: Panel) -> None:
    if panel.state != Panel.State.DRAFT:
        raise ValidationError("A panel that has been open is kept. Close it instead.")
    panel.delete()


@writing()
def set_quota(seat: Seat, items: int | None, minutes: int | None) -> None:
    seat.quota_items, seat.quota_minutes = items, minutes
    seat.full_clean()
    seat.save(update_fields=["quota_items", "quota_minutes"])


def _unit_asking(panel: Panel, criteria: Sequence[CriterionSpec]) -> str:
    """The kind's unit that these criteria ship with, so that naming them is enough."""
    kind = panel.track.rules
    names = {spec if isinstance(spec, str) else spec["name"] for spec in criteria}
    fitting = (unit for unit in kind.units if names & kind.rubrics(panel.application, unit).keys())
    return next(fitting, panel.unit_key)


def _seat(panel: Panel, judges: list[Member]) -> None:
    Seat.objects.bulk_create(
        [Seat(panel=panel, judge=judge) for judge in judges], ignore_conflicts=True
    )
    panel.seats.filter(judge__in=judges).update(active=True)
    panel.seats.exclude(judge__in=judges).update(active=False)
    take_back(Assignment.objects.filter(seat__panel=panel, seat__active=False))


def _set_criteria(panel: Panel, specs: Sequence[CriterionSpec], reword: bool) -> None:
    existing = {criterion.name: criterion for criterion in panel.criteria.all()}
    scales = {name: len(criterion.points) for name, criterion in existing.items()}
    criteria = [_criterion(panel, spec, existing, reword) for spec in specs]
    if not criteria or len({criterion.name for criterion in criteria}) < len(criteria):
        raise ValidationError({"criteria": "Give at least one criterion, and each of them once."})
    if {criterion.name: len(criterion.points) for criterion in criteria} != scales:
        _refuse_once_begun(panel, "its criteria and the lengths of their scales")
    panel.criteria.exclude(name__in=[criterion.name for criterion in criteria]).delete()
    for position, criterion in enumerate(criteria):
        criterion.position = position
        try:
            criterion.full_clean()
        except ValidationError as error:
            raise ValidationError({"criteria": error.messages}) from None
        criterion.save()


def _criterion(
    panel: Panel, spec: CriterionSpec, existing: Mapping[str, Criterion], reword: bool
) -> Criterion:
    fields: dict[str, Any] = {"name": spec} if isinstance(spec, str) else dict(spec)
    name = fields["name"]
    shipped = panel.rubrics
    criterion = existing.get(name) or Criterion(panel=panel, name=name)
    if name in shipped and (reword or name not in existing):
        rubric = shipped[name]
        points = [{"label": label, "description": text} for label, text in rubric.points]
        fields = {"question": rubric.question, "points": points} | fields
    if name not in existing and not {"question", "points"} <= fields.keys():
        message = (
            f"There is no criterion “{name}”. Choose from {', '.join(shipped)}, "
            "or give its question and the points of its scale."
        )
        raise ValidationError({"criteria": message})
    if "points" in fields:
        steps = max(1, len(fields["points"]) - 1)
        fields["points"] = [
            {"description": "", "weight": step / steps} | dict(point)
            for step, point in enumerate(fields["points"])
        ]
        criterion.threshold = min(criterion.threshold, steps + 1)
    for field, value in fields.items():
        setattr(criterion, field, value)
    return criterion


def _refuse_once_begun(panel: Panel, what: str) -> None:
    # Once lent, and not once answered: answers may be waiting in a browser that is offline.
    if panel.queues.filter(offered__gt=0).exists():
        raise ValidationError(
            f"Judges have begun on this panel, so it keeps {what}. Add another panel instead."
        )
