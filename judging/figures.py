"""A panel's agreement and its estimates for each system: when they are due, and where kept."""

from typing import Any

from django.utils import timezone

from campaigns import jobs, results
from campaigns.api.shapes import pick
from judging.models import Panel
from judging.services import panels, queues


def latest(panel: Panel) -> results.Figures:
    """The stored figures. If they are stale, fresh ones are on their way."""
    if panel.state == Panel.State.DRAFT:
        return results.Figures(None, stale=False)
    figures = results.latest(panel.track, _subject(panel), _fingerprint(panel))
    if figures.stale:
        jobs.ensure(panel.track.campaign_id, "figures", panel)
    return figures


def fresh(panel: Panel) -> results.Figures:
    """Figures that hold every answer stored before this call, waiting for them if need be."""
    if not (figures := latest(panel)).stale:
        return figures
    # A run that is already under way may have missed the last answers.
    jobs.enqueue(panel.track.campaign_id, "figures", panel)
    jobs.wait(jobs.of("figures", panel))
    return results.latest(panel.track, _subject(panel), _fingerprint(panel))


def as_json(panel: Panel, figures: results.Figures) -> dict[str, Any]:
    settings = pick(panel, "slug", "state", "simulated", *panels.SETTINGS)
    return settings | {"stale": figures.stale} | (figures.data or {"judgments": 0, "criteria": []})


def compute(panel: Panel, progress: jobs.Progress) -> None:
    from judging.estimation import panel_figures

    as_of = timezone.now()
    pool = queues.pool_fingerprint(panel)
    queues.refresh_queue(panel)
    panel.refresh_from_db()
    if panel.queue is None or panel.queue.pool.fingerprint != pool:
        return  # the track changed meanwhile, and that change has its own jobs
    inputs = _fingerprint(panel)
    if results.latest(panel.track, _subject(panel), inputs).stale:
        results.store(panel.track, _subject(panel), inputs, panel_figures(panel, progress), as_of)


def _subject(panel: Panel) -> str:
    return f"panel {panel.pk}"


def _fingerprint(panel: Panel) -> str:
    return results.fingerprint(
        queues.pool_fingerprint(panel),
        list(panel.track.systems.values_list("pk", "name")),
        list(panel.queues.values_list("pk", "offered")),
        list(panel.seats.values_list("judge__name", "revision")),
        list(panel.criteria.values_list("name", "question", "points", "threshold")),
    )
