"""The agreement of each pair of judges."""

from collections.abc import Iterator
from typing import Any, TypedDict

import numpy as np

from scoring.figures import Figure
from scoring.stats.agreement.patterns import pair_patterns
from scoring.stats.agreement.ratings import Column, Ratings, encode
from scoring.stats.agreement.resampling import figures
from scoring.stats.arrays import Ints

PAIR_COEFFICIENTS = ("alpha_ordinal", "cohen_kappa", "cohen_kappa_quadratic", "percent_agreement")


class PairAgreement(TypedDict):
    judges: list[Any]
    items: int
    coefficients: dict[str, Figure]


def pairwise_agreement(items: Column, judges: Column, values: Column) -> list[PairAgreement]:
    """`agreement` on the shared items of each pair of judges who have any, in order of name."""
    ratings = encode(items, judges, values)
    return [
        {
            "judges": names,
            "items": len(rows),
            "coefficients": figures(pair_patterns(rows, ratings.numbers), PAIR_COEFFICIENTS),
        }
        for names, rows in _shared_ratings(ratings)
    ]


def _shared_ratings(ratings: Ratings) -> Iterator[tuple[list[Any], Ints]]:
    """One pair at a time: joining the ratings to themselves would square the memory."""
    by_judge = np.split(np.argsort(ratings.judge), np.cumsum(np.bincount(ratings.judge)))
    work = [
        (name, ratings.item[rows], ratings.category[rows])
        for name, rows in zip(ratings.judge_names, by_judge, strict=False)
    ]
    work.sort(key=lambda judge: judge[0])
    for place, (name, items, categories) in enumerate(work):
        given = np.full(ratings.item.max() + 1, -1)
        given[items] = categories
        for other_name, other_items, other_categories in work[place + 1 :]:
            own = given[other_items]
            if (shared := own >= 0).any():
                yield [name, other_name], np.column_stack([own[shared], other_categories[shared]])
