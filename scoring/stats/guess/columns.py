"""Turn what is known of the items into the regression's columns.

A column's scale is the prior standard deviation of its effect on the log odds.
"""

from collections.abc import Iterator, Sequence

import numpy as np
import polars as pl
from scipy.sparse import csr_array, hstack

from scoring.stats.arrays import Floats, Ints, Singles

SYSTEM_SCALE = 1.2
RANK_SCALE = 0.3
NUMBER_SCALE = 0.3
TOKEN_SCALE = 0.4
TOKEN_LIST_SCALE = 1.2
# Reference lists and automatic judges are there because someone expects them to predict well.
OPINION_SCALE = 6.0


def number_columns(
    members: Sequence[Ints], ranked: Sequence[bool], sizes: Floats, features: pl.DataFrame
) -> Singles:
    numeric = [column for column in features if _is_number(column)]
    columns = np.zeros((len(sizes), len(members) + sum(ranked) + 1 + len(numeric)), np.float32)
    free: Iterator[Singles] = iter(columns.T)
    votes = np.zeros(len(sizes))
    for items, is_ranked in zip(members, ranked, strict=True):
        votes[items] += 1
        next(free)[items] = SYSTEM_SCALE
        if is_ranked:
            height = np.log((len(items) + 10) / (np.arange(len(items)) + 10))
            next(free)[items] = RANK_SCALE * (height - 1)
    next(free)[:] = NUMBER_SCALE * _standardised(np.log1p(votes), sizes)
    for column in numeric:
        values = column.cast(pl.Float64).fill_nan(None).fill_null(0).to_numpy()
        next(free)[:] = NUMBER_SCALE * _standardised(values, sizes)
    return columns


def token_columns(features: pl.DataFrame) -> csr_array:
    """A column for each string that two or more items share in a feature."""
    blocks = [_indicators(column) for column in features if not _is_number(column)]
    joined: csr_array = hstack(blocks, format="csr")
    return joined


def opinion_columns(opinions: Sequence[Floats], items: int) -> Singles:
    """For ratings from 0 to 1, NaN where there is none: the rating, and whether there is one."""
    columns = np.zeros((items, 2 * len(opinions)), np.float32)
    for place, ratings in enumerate(opinions):
        columns[:, 2 * place] = OPINION_SCALE * np.nan_to_num(ratings - 0.5)
        columns[:, 2 * place + 1] = np.isnan(ratings)
    return columns


def _is_number(column: pl.Series) -> bool:
    return column.dtype.is_numeric() or column.dtype == pl.Boolean


def _standardised(values: Floats, sizes: Floats) -> Floats:
    """Weighted by size, so that the scale suits the items that judges will see."""
    if not sizes.any():
        return np.zeros(len(values))
    centred = values - np.average(values, weights=sizes)
    deviation = np.sqrt(np.average(centred**2, weights=sizes))
    standard: Floats = np.clip(centred / max(deviation, 1e-9), -4, 4)
    return standard


def _indicators(column: pl.Series) -> csr_array:
    pairs = column.rename("token").to_frame().with_row_index("row")
    is_list = column.dtype == pl.List
    if is_list:
        pairs = pairs.explode("token")
    pairs = pairs.drop_nulls()
    rows = pairs["row"].to_numpy().astype(np.int32)
    _, codes, counts = np.unique(pairs["token"].hash(), return_inverse=True, return_counts=True)
    # However many tokens an item has in a list, together they weigh the same.
    scales = (TOKEN_LIST_SCALE if is_list else TOKEN_SCALE) / np.sqrt(np.bincount(rows)[rows])
    shared = counts > 1
    kept = shared[codes]
    places = (np.cumsum(shared) - 1).astype(np.int32)[codes[kept]]
    shape = len(column), int(shared.sum())
    return csr_array((scales[kept].astype(np.float32), (rows[kept], places)), shape=shape)
