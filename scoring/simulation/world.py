"""What stays the same from one simulated campaign to the next: systems, lists and the truth."""

from collections.abc import Callable, Collection, Mapping, Sequence

import numpy as np
import polars as pl

from scoring.pool import build_pool, members_of
from scoring.stats.arrays import Flags, Ints
from scoring.stats.guess import Evidence, build_evidence

Features = Callable[[pl.DataFrame, Sequence[bool], Sequence[pl.DataFrame]], pl.DataFrame | None]


class World:
    """`systems` and `references` hold items as `Kind.items` gives them; `truth`, the good keys."""

    def __init__(
        self,
        systems: Mapping[str, pl.DataFrame],
        truth: Collection[str],
        references: Sequence[pl.DataFrame] = (),
        features: Features | None = None,
        ranked: bool = True,
    ):
        self._given, self._references = list(systems.values()), references
        self._features, self._ranked = features, ranked
        self._pool = build_pool(self._given)
        self.members = dict(zip(systems, members_of(self._pool, len(systems)), strict=True))
        self.is_good: Flags = self._pool["key"].is_in(list(truth)).to_numpy()
        self._known: dict[int | None, tuple[Ints, Evidence]] = {}

    def known(self, without: int | None = None) -> tuple[Ints, Evidence]:
        """The rows of the pool, and the evidence on them, while one system has yet to join."""
        if without not in self._known:
            given = [items for place, items in enumerate(self._given) if place != without]
            pool, ranked = build_pool(given), [self._ranked] * len(given)
            features = self._features(pool, ranked, self._references) if self._features else None
            evidence = build_evidence(pool, ranked, "", self._references, features=features)
            rows = np.flatnonzero(self._pool["key"].is_in(pool["key"].implode()).to_numpy())
            self._known[without] = rows, evidence
        return self._known[without]
