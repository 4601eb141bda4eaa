"""What a panel will cost, in judgments and in experts' time."""

from pathlib import Path
from typing import Any

from campaigns import jobs, results
from judging import queries
from judging.allowance import ASSUMED_PACE_SECONDS
from judging.models import Panel
from judging.services import pools

Row = dict[str, Any]

USUAL_WIDTHS = (0.3, 0.2, 0.15, 0.1, 0.05)


def _fingerprint(panel: Panel) -> str:
    settings = [panel.target_width, panel.overlap, panel.judges_per_shared_item]
    return results.fingerprint(pools.of_panel(panel).fingerprint, settings)


def _compute(panel: Panel, folder: Path, progress: jobs.Progress) -> Row:
    import polars as pl

    from scoring.pool import members_of
    from scoring.stats.planner import plan_before

    pool = pools.of_panel(panel).build()
    items = pl.read_parquet(pool.file, columns=["systems", "ranks", "size"], glob=False)
    members = dict(zip(map(str, pool.systems), members_of(items, len(pool.systems)), strict=True))
    plans = (
        plan_before(
            members,
            items["size"].to_numpy(),
            width,
            overlap=panel.overlap,
            judges_per_shared_item=panel.judges_per_shared_item,
        )
        for width in sorted({*USUAL_WIDTHS, panel.target_width}, reverse=True)
    )
    return {
        "widths": [
            {
                "width": plan["wanted_width"],
                "judgments": plan["judgments_needed"],
                "reason": plan.get("reason"),
            }
            for plan in plans
        ]
    }


FORECAST = results.Computation[Panel]("forecast", lambda panel: panel.track, _fingerprint, _compute)


def is_enough(criteria: list[Row]) -> bool:
    return bool(criteria) and all(criterion["plan"]["enough"] for criterion in criteria)


def plan_of(panel: Panel, forecast: results.Figures, figures: results.Figures) -> Row:
    """The forecast made before judging and, once it has begun, each criterion's plan."""
    answered, seconds = queries.effort_of(panel)
    pace = seconds / answered if answered else ASSUMED_PACE_SECONDS * panel.criteria.count()

    def hours(judgments: int | None) -> float | None:
        return None if judgments is None else judgments * pace / 3600

    begun = figures.data["criteria"] if figures.data and figures.data["judgments"] else []
    return {
        "target_width": panel.target_width,
        "stale": forecast.stale or figures.stale,
        "seconds_a_judgment": pace,
        "pace_is_measured": answered > 0,
        "forecast": [
            row | {"hours": hours(row["judgments"])}
            for row in (forecast.data or {}).get("widths", [])
        ],
        "criteria": [
            {
                "name": each["name"],
                **each["plan"],
                "hours_left": hours(each["plan"]["judgments_left"]),
            }
            for each in begun
        ],
        "enough": is_enough(begun),
    }
