"""All that the statistics need to know of a panel: its pool, its sample and how it was drawn."""

from dataclasses import replace
from functools import cached_property

import numpy as np
import polars as pl

from campaigns import queries as campaign_queries
from judging import queries
from judging.models import Assignment, Criterion, Panel, Pool
from scoring.pool import members_of
from scoring.stats.arrays import Floats, Ints
from scoring.stats.estimates import Sample, Scale
from scoring.stats.guess import Evidence, build_evidence
from scoring.stats.queue import inclusion

RATINGS = {"key": pl.String, "seat": pl.Int64, "judge": pl.String, "value": pl.Int64}


def scale_of(criterion: Criterion) -> Scale:
    weights = [point["weight"] for point in criterion.points]
    return Scale(list(range(1, len(weights) + 1)), weights, criterion.threshold)


class Survey:
    def __init__(self, panel: Panel, pool: Pool) -> None:
        self.panel, self.track = panel, panel.track
        self.items = pl.read_parquet(pool.file, glob=False).drop("data")
        by_id = {system.pk: system for system in campaign_queries.systems(self.track)}
        self.systems = [by_id[system] for system in pool.systems]
        self.ranked = [bool(s.counting and s.counting.ranked is not False) for s in self.systems]
        names = [system.name for system in self.systems]
        self.members = dict(zip(names, members_of(self.items, len(names)), strict=True))

        # Answers first, then how far the queues went: so every answered item counts as offered.
        sampled = queries.current_judgments(panel).filter(
            assignment__purpose=Assignment.Purpose.SAMPLE
        )
        columns = "assignment__item__key", "assignment__seat", "ratings"
        self.answers = list(sampled.order_by("id").values_list(*columns))
        self.chances, self._offered_in, self._entered_in = self._design()

    def ratings(self, criterion: Criterion) -> pl.DataFrame:
        """Every rating, those of items that have left the pool included."""
        judges = dict(self.panel.seats.values_list("pk", "judge__name"))
        rows = [
            (key, seat, judges[seat], given[criterion.name])
            for key, seat, given in self.answers
            if given
        ]
        return pl.DataFrame(rows, RATINGS, orient="row")

    def sample(self, ratings: pl.DataFrame) -> Sample:
        rows = self.items.select("key").with_row_index("row")
        pooled = ratings.join(rows, on="key", maintain_order="left")
        return Sample(
            offered_in=self._offered_in,
            entered_in=self._entered_in,
            item=pooled["row"].cast(pl.Int64).to_numpy(),
            judge=pooled["seat"].to_numpy(),
            value=pooled["value"].to_numpy(),
        )

    def automatic(self, criterion: Criterion) -> dict[str, pl.DataFrame]:
        """Each automatic judge's ratings on the criterion, as key and value."""
        judges = self.panel.automatic_judges.filter(criterion=criterion.name)
        return {judge.name: pl.read_parquet(judge.file, glob=False) for judge in judges}

    def evidence(self, criterion: Criterion) -> Evidence:
        steps = len(criterion.points) - 1
        automatic = {
            name: (self._by_row(rated, "value").cast(pl.Float64).to_numpy() - 1) / steps
            for name, rated in self.automatic(criterion).items()
        }
        return replace(self._common_evidence, automatic=automatic)

    @cached_property
    def _common_evidence(self) -> Evidence:
        kind, unit = self.track.rules, self.panel.unit_key
        references = [
            kind.items(version.listing(), self.track.score_options, unit)
            for version in campaign_queries.scored_references(self.track)
            # An enriched list holds items because of their ratings, which a guess must not see.
            if kind.is_list and unit == kind.default_unit and not version.provenance
        ]
        features = kind.features(self.items, self.ranked, references)
        return build_evidence(self.items, self.ranked, self.panel.seed, references, None, features)

    def _by_row(self, rows: pl.DataFrame, column: str) -> pl.Series:
        return self.items.select("key").join(rows, on="key", how="left", maintain_order="left")[
            column
        ]

    def _design(self) -> tuple[Floats, Ints, Ints]:
        """Each item's chance of being offered, and the queues that offered and first held it."""
        queues = list(self.panel.queues.all())
        # A queue that was replaced before it lent anything took no part in the draw.
        versions = [queue for queue in queues if queue.offered or queue is queues[-1]]
        keys = self.items["key"]
        chances = np.zeros(len(keys))
        offered_in, entered_in = np.full(len(keys), -1), np.full(len(keys), -1)
        for number, queue in enumerate(versions):
            sizes = self._by_row(pl.read_parquet(queue.sizes_file, glob=False), "size")
            held = sizes.is_not_null().to_numpy()
            head = pl.scan_parquet(queue.file, glob=False).head(queue.offered + 1).collect()
            threshold = head["priority"][queue.offered] if queue.offered < queue.length else np.inf
            chances[held] = np.maximum(chances[held], inclusion(sizes.to_numpy()[held], threshold))
            offered_in[keys.is_in(head["key"].head(queue.offered).implode()).to_numpy()] = number
            entered_in[held & (entered_in < 0)] = number
        return chances, offered_in, entered_in
