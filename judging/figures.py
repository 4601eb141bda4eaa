"""A panel's agreement and its estimates for each system: when they are due."""

from pathlib import Path
from typing import Any

from campaigns import jobs, results, scores
from campaigns.api.shapes import pick
from judging.models import Panel
from judging.services import panels, pools, queues


def _fingerprint(panel: Panel) -> str:
    return results.fingerprint(
        pools.of_panel(panel).fingerprint,
        scores.fingerprint_of(panel.track),
        list(panel.queues.filter(offered__gt=0).values_list("pk", "offered")),
        list(panel.seats.values_list("judge__name", "revision")),
        list(panel.criteria.values_list("name", "question", "points", "threshold")),
    )


def _compute(panel: Panel, folder: Path, progress: jobs.Progress) -> dict[str, Any] | None:
    from judging.estimation import panel_figures

    pool = pools.of_panel(panel).fingerprint
    queues.refresh_queue(panel)
    is_current = Panel.objects.filter(pk=panel.pk, queue__pool__fingerprint=pool).exists()
    return panel_figures(panel, progress) if is_current else None


FIGURES = results.Computation[Panel]("figures", lambda panel: panel.track, _fingerprint, _compute)
NOT_OPENED = results.Figures(None, stale=False)


def latest(panel: Panel) -> results.Figures:
    return NOT_OPENED if panel.state == Panel.State.DRAFT else FIGURES.latest(panel)


def fresh(panel: Panel) -> results.Figures:
    return NOT_OPENED if panel.state == Panel.State.DRAFT else FIGURES.fresh(panel)


def as_json(panel: Panel, figures: results.Figures) -> dict[str, Any]:
    settings = pick(panel, "slug", "state", "simulated", *panels.SETTINGS)
    return settings | {"stale": figures.stale} | (figures.data or {"judgments": 0, "criteria": []})
