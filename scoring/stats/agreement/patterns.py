"""Items grouped by the ratings they received, in an order that owes nothing to rows or names.

A million items on a five-point scale show a few dozen patterns, so resampling these is cheap.
"""

from dataclasses import dataclass

import numpy as np

from scoring.stats.agreement.ratings import Ratings
from scoring.stats.arrays import Floats, Ints


@dataclass(frozen=True)
class Block:
    """Patterns of one length: each row lists categories, and `counts` says how many items had it.

    In a `seated` block the two columns are the two judges. Elsewhere each row is sorted.
    """

    rows: Ints
    counts: Floats
    seated: bool = False


@dataclass(frozen=True)
class Patterns:
    blocks: list[Block]
    categories: int
    positions: Floats | None
    """Each category's value, from 0 for the lowest seen to 1 for the highest; None for words."""
    judge_variance: float = 0.0
    """The variance of the judges' mean positions, where every judge rated every item."""

    @property
    def shared(self) -> list[Block]:
        return [block for block in self.blocks if block.rows.shape[1] > 1]

    @property
    def shared_items(self) -> int:
        return int(sum(block.counts.sum() for block in self.shared))


def panel_patterns(ratings: Ratings) -> Patterns:
    judges = len(ratings.judge_names)
    categories = int(ratings.category.max(initial=-1)) + 1
    within_item = ratings.judge if judges == 2 else ratings.category
    by_item = ratings.category[np.argsort(ratings.item * max(2, categories) + within_item)]
    lengths = np.bincount(ratings.item)
    starts = np.cumsum(lengths) - lengths
    blocks = []
    for length in np.unique(lengths):
        rows = by_item[starts[lengths == length, None] + np.arange(length)]
        seated = length == judges == 2
        blocks.append(_seated(rows, categories) if seated else _distinct(rows))

    positions = _positions(ratings.numbers)
    if positions is None or judges < 2 or (lengths < judges).any():
        return Patterns(blocks, categories, positions)
    return Patterns(blocks, categories, positions, _judge_variance(ratings, positions))


def pair_patterns(rows: Ints, numbers: Floats | None) -> Patterns:
    """The patterns of two judges' shared items, as if nothing else had been rated."""
    seen, recoded = np.unique(rows, return_inverse=True)
    positions = _positions(None if numbers is None else numbers[seen])
    return Patterns([_seated(recoded.reshape(rows.shape), len(seen))], len(seen), positions)


def _distinct(rows: Ints) -> Block:
    rows = rows[np.lexsort(rows.T)]
    firsts = np.flatnonzero(np.r_[True, (rows[1:] != rows[:-1]).any(axis=1)])
    return Block(rows[firsts], np.diff(firsts, append=len(rows)).astype(float))


def _seated(rows: Ints, categories: int) -> Block:
    # The ratings decide who sits first, so that swapping the judges' names changes nothing.
    one_way, other_way = np.sort(rows @ [categories, 1]), np.sort(rows @ [1, categories])
    first_difference = np.argmax(one_way != other_way)
    cells = one_way if one_way[first_difference] < other_way[first_difference] else other_way
    cells, counts = np.unique(cells, return_counts=True)
    return Block(np.column_stack(np.divmod(cells, categories)), counts.astype(float), seated=True)


def _positions(numbers: Floats | None) -> Floats | None:
    if numbers is None:
        return None
    if len(numbers) < 2:
        return np.zeros(len(numbers))
    positions: Floats = (numbers - numbers[0]) / (numbers[-1] - numbers[0])
    return positions


def _judge_variance(ratings: Ratings, positions: Floats) -> float:
    # Sorted before each sum, so that even the rounding is the same in any row order.
    order = np.argsort(ratings.category)
    totals = np.bincount(ratings.judge[order], positions[ratings.category[order]])
    return float(np.var(np.sort(totals) * len(totals) / len(order), ddof=1))
