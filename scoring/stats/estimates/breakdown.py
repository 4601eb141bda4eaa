"""Precision in parts of a system's list: by rank band and by type."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TypedDict

from scoring.figures import Figure
from scoring.stats.arrays import Ints
from scoring.stats.estimates.fit import Fit
from scoring.stats.estimates.means import Means

BAND_ENDS = (100, 300, 1_000, 3_000, 10_000, 100_000)


class Part(TypedDict):
    items: int
    judged: int
    precision: Figure


class Band(Part):
    first: int
    last: int


class OfType(Part):
    type: str


def by_rank(fit: Fit, items: Ints) -> list[Band]:
    if not len(items):
        return []
    bands = list(pairwise([0, *(end for end in BAND_ENDS if end < len(items)), len(items)]))
    parts = _parts(fit, [items[start:end] for start, end in bands])
    return [
        {"first": start + 1, "last": end, **part}
        for (start, end), part in zip(bands, parts, strict=True)
    ]


def by_type(fit: Fit, items: Ints) -> list[OfType]:
    types = fit.evidence.types if fit.evidence else {}
    sets = {name: own for name, flags in types.items() if len(own := items[flags[items]])}
    parts = _parts(fit, list(sets.values()))
    return [{"type": name, **part} for name, part in zip(sets, parts, strict=True)]


def _parts(fit: Fit, sets: Sequence[Ints]) -> Iterator[Part]:
    if not sets:
        return
    weights = fit.weights_of(sets)
    figures = Means(weights, fit.precision.measure, is_share=True).figures()
    for items, judged, figure in zip(sets, weights.judged, figures, strict=True):
        yield {"items": len(items), "judged": int(judged), "precision": figure}
