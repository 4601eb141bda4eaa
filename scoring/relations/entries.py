"""A list's distinct entries, each with the `match` by which another list finds it."""

import polars as pl

from scoring.matching import counted
from scoring.relations.coding import Coded

TERM_NUMBERS = 1 << 32


def _pair(first: pl.Expr, second: pl.Expr) -> pl.Expr:
    return first.cast(pl.UInt64) * TERM_NUMBERS + second.cast(pl.UInt64)


FORWARD = _pair(pl.col("source"), pl.col("target"))
BACKWARD = _pair(pl.col("target"), pl.col("source"))
UNORDERED = pl.min_horizontal(FORWARD, BACKWARD)
_PAIR = pl.when("symmetric").then(UNORDERED).otherwise(FORWARD)


def typed_entries(coded: Coded) -> pl.DataFrame:
    match = _PAIR.cast(pl.Int128) * TERM_NUMBERS + pl.col("type").cast(pl.Int128)
    return _distinct(coded.rows, match)


def untyped_entries(coded: Coded) -> pl.DataFrame:
    """Two terms that a symmetric type links are one pair, whatever else links them."""
    both_ways = coded.rows.filter("symmetric").select(UNORDERED).to_series()
    return _distinct(coded.rows.with_columns(symmetric=UNORDERED.is_in(both_ways.implode())), _PAIR)


def aligned(submitted: pl.DataFrame, expected: pl.DataFrame) -> pl.DataFrame:
    """Untyped entries, turned round where one of the two lists gives the pair no direction."""
    if not (submitted["symmetric"].any() or expected["symmetric"].any()):
        return submitted
    wanted, both_ways = expected["match"], expected.filter("symmetric")["match"]
    only_backward = BACKWARD.is_in(wanted.implode()) & ~FORWARD.is_in(wanted.implode())
    match = (
        pl.when(UNORDERED.is_in(both_ways.implode()))
        .then(UNORDERED)
        .when(pl.col("symmetric") & only_backward)
        .then(BACKWARD)
        .otherwise(FORWARD)
    )
    return _distinct(submitted, match)


def _distinct(rows: pl.DataFrame, match: pl.Expr) -> pl.DataFrame:
    return counted(rows.with_columns(match=match), "match", depth=None, ranked=False)
