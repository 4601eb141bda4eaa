"""Gather a panel's sample and its design, and hand them to the statistics."""

from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from campaigns.jobs import Progress
from judging import queries
from judging.models import Assignment, Criterion, Panel, Queue
from scoring.kinds.base import SCORING_VERSION
from scoring.pool import members_of
from scoring.stats.agreement import agreement, pairwise_agreement
from scoring.stats.estimates import ESTIMATE_SIGNATURE, Sample, Scale, estimate_systems
from scoring.stats.queue import inclusion


def panel_figures(panel: Panel, progress: Progress) -> dict[str, Any]:
    # Answers first, then how far the queues went: so every answered item counts as offered.
    sampled = queries.current_judgments(panel).filter(assignment__purpose=Assignment.Purpose.SAMPLE)
    answers = list(
        sampled.order_by("id").values_list("assignment__item__key", "assignment__seat", "ratings")
    )
    *earlier, latest = panel.queues.select_related("pool")
    # A queue that was replaced before it lent anything took no part in the draw.
    versions = [*(queue for queue in earlier if queue.offered), latest]
    judges = dict(panel.seats.values_list("pk", "judge__name"))
    names = dict(panel.track.systems.values_list("pk", "name"))

    current = latest.pool
    pool = pl.read_parquet(current.file, columns=["key", "systems", "ranks"], glob=False)
    systems = [names[system] for system in current.systems]
    members = dict(zip(systems, members_of(pool, len(systems)), strict=True))
    chances, offered_in, entered_in = _design(pool.select("key"), versions)
    rows = pool.select("key").with_row_index("row")

    def figures_of(criterion: Criterion) -> dict[str, Any]:
        ratings = pl.DataFrame(
            [
                (key, seat, judges[seat], given[criterion.name])
                for key, seat, given in answers
                if given
            ],
            schema={"key": pl.String, "seat": pl.Int64, "judge": pl.String, "value": pl.Int64},
            orient="row",
        )
        # A withdrawn system's own items leave the estimates, but still show how judges agree.
        pooled = ratings.join(rows, on="key", maintain_order="left")
        sample = Sample(
            offered_in=offered_in,
            entered_in=entered_in,
            item=pooled["row"].cast(pl.Int64).to_numpy(),
            judge=pooled["seat"].to_numpy(),
            value=pooled["value"].to_numpy(),
        )
        weights = [point["weight"] for point in criterion.points]
        scale = Scale(list(range(1, len(weights) + 1)), weights, criterion.threshold)
        table = ratings["key"], ratings["judge"], ratings["value"]
        settings = [
            ESTIMATE_SIGNATURE,
            f"threshold:{criterion.threshold}",
            "weights:" + ",".join(f"{weight:g}" for weight in weights),
            f"depth:{panel.track.depth or 'all'}",
            f"scoring:{SCORING_VERSION}",
        ]
        return {
            "name": criterion.name,
            "question": criterion.question,
            "points": criterion.points,
            "threshold": criterion.threshold,
            "signature": "|".join(settings),
            "agreement": agreement(*table),
            "pairs": pairwise_agreement(*table),
            "systems": estimate_systems(members, chances, sample, scale),
        }

    criteria = queries.criteria_of(panel)
    computed = []
    for position, criterion in enumerate(criteria):
        progress((position + 1) / (len(criteria) + 1))
        computed.append(figures_of(criterion))
    return {
        "judgments": len(answers),
        "cannot_judge": sum(not given for _, _, given in answers),
        "items_judged": len({key for key, _, given in answers if given}),
        "pool": pool.height,
        "criteria": computed,
    }


def _design(
    keys: pl.DataFrame, versions: list[Queue]
) -> tuple[NDArray[np.float64], NDArray[np.int64], NDArray[np.int64]]:
    """Each item's chance of being offered, and the versions that offered and first held it."""
    chances = np.zeros(keys.height)
    offered_in = np.full(keys.height, -1)
    entered_in = np.full(keys.height, -1)
    for number, queue in enumerate(versions):
        pool = pl.read_parquet(queue.pool.file, columns=["key", "size"], glob=False)
        sizes = keys.join(pool, on="key", how="left", maintain_order="left")["size"]
        held = sizes.is_not_null().to_numpy()
        head = pl.scan_parquet(queue.file, glob=False).head(queue.offered + 1).collect()
        threshold = head["priority"][queue.offered] if queue.offered < queue.length else np.inf
        chances[held] = np.maximum(chances[held], inclusion(sizes.to_numpy()[held], threshold))
        offered_in[keys["key"].is_in(head["key"].head(queue.offered).implode()).to_numpy()] = number
        entered_in[held & (entered_in < 0)] = number
    return chances, offered_in, entered_in
