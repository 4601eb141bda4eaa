"""What is above what in a reference list, which may be deep, tangled or circular."""

from typing import Self

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from scoring.relations.coding import NO_TYPE, Coded
from scoring.relations.settings import Rules

Numbers = NDArray[np.int64]
Flags = NDArray[np.bool_]

# One sweep down the hierarchy holds a bit for each pair of a term and a candidate ancestor.
_BITS_AT_ONCE = 400_000_000


def graph_of(sources: Numbers, targets: Numbers, size: int) -> "csr_array[np.float64]":
    return csr_array((np.ones(len(sources)), (sources, targets)), shape=(size, size))


def numbers_of(column: pl.Series) -> Numbers:
    return column.to_numpy().astype(np.int64)


class Hierarchy:
    """Terms on a cycle are merged into one group, and each of them is above the others."""

    def __init__(self, children: Numbers, parents: Numbers, size: int) -> None:
        self._parents = graph_of(children, parents, size)
        count, labels = connected_components(self._parents, connection="strong")
        self._group = labels.astype(np.int64)
        self._is_parent = np.zeros(count, bool)
        self._is_parent[self._group[parents]] = True
        below, above = self._group[children], self._group[parents]
        self._links = _top_down(below[below != above], above[below != above], count)
        self._width = max(64, _BITS_AT_ONCE // max(1, len(np.union1d(below, above))))

    @classmethod
    def of(cls, reference: Coded, rules: Rules) -> Self | None:
        """All of the list's hierarchical types together, if it has any."""
        numbers = reference.spellings.keys() - ({NO_TYPE} if reference.is_typed else set())
        slopes = {number: rules.slope(reference.types[number]) for number in numbers}
        up, down = (
            reference.rows.select("source", "target", "type").filter(
                pl.col("type").is_in([number for number in numbers if slopes[number] == way]),
                pl.col("source") != pl.col("target"),
            )
            for way in ("up", "down")
        )
        children = np.append(numbers_of(up["source"]), numbers_of(down["target"]))
        parents = np.append(numbers_of(up["target"]), numbers_of(down["source"]))
        return cls(children, parents, len(reference.terms)) if len(children) else None

    def steps_for(self, terms: Numbers) -> int:
        """The work of finding what these terms are above, beyond one sweep."""
        candidates = np.count_nonzero(self._is_parent[np.unique(self._group[terms])])
        return int(candidates) // self._width * len(self._links[0])

    def is_above(self, uppers: Numbers, lowers: Numbers) -> Flags:
        """For pairs of different terms. The closure is never built: a chain's is quadratic."""
        uppers, lowers = self._group[uppers], self._group[lowers]
        answers: Flags = uppers == lowers
        candidates = np.unique(uppers[self._is_parent[uppers]])
        for start in range(0, len(candidates), self._width):
            batch = candidates[start : start + self._width]
            reached = self._sweep(batch)
            rows = np.flatnonzero(np.isin(uppers, batch))
            bits = batch.searchsorted(uppers[rows]).tolist()
            answers[rows] = [
                reached[lower] >> bit & 1
                for lower, bit in zip(lowers[rows].tolist(), bits, strict=True)
            ]
        return answers

    def share_a_parent(self, ones: Numbers, others: Numbers) -> Flags:
        starts, parents = self._parents.indptr, self._parents.indices
        of = {
            term: frozenset(parents[starts[term] : starts[term + 1]].tolist())
            for term in np.union1d(ones, others).tolist()
        }
        pairs = zip(ones.tolist(), others.tolist(), strict=True)
        return np.array([not of[one].isdisjoint(of[other]) for one, other in pairs], bool)

    def _sweep(self, candidates: Numbers) -> list[int]:
        """For each group, a bit for each candidate that it is, or is under."""
        reached = [0] * len(self._is_parent)
        for bit, group in enumerate(candidates.tolist()):
            reached[group] = 1 << bit
        for child, parent in zip(*(side.data for side in self._links), strict=True):
            if inherited := reached[parent]:
                reached[child] = reached[child] | inherited if reached[child] else inherited
        return reached


def _top_down(children: Numbers, parents: Numbers, size: int) -> tuple[Numbers, Numbers]:
    """The links of an acyclic graph, each after every link above its parent (Kahn's order)."""
    down = graph_of(parents, children, size)
    starts, below = down.indptr.data, down.indices.data
    unseen_parents = np.bincount(down.indices, minlength=size)
    order, waiting = np.flatnonzero(unseen_parents == 0).tolist(), unseen_parents.tolist()
    for parent in order:
        for child in below[starts[parent] : starts[parent + 1]]:
            waiting[child] -= 1
            if not waiting[child]:
                order.append(child)
    in_order = np.argsort(np.argsort(order)[parents], kind="stable")
    return children[in_order], parents[in_order]
