import numpy as np
import polars as pl
import pytest

from scoring.combination import Recipe
from scoring.similarity import PERSISTENCE, similarity

LISTS = [(pl.Series(list(keys)), True) for keys in ("abcd", "cbe", "bfc")]


@pytest.mark.parametrize(
    ("recipe", "expected"),
    [
        (Recipe("union"), "abcdef"),
        (Recipe("intersection"), "bc"),
        (Recipe("vote"), "bc"),
        (Recipe("vote", 1), "abcdef"),
    ],
)
def test_sets_are_combined_whatever_the_depth(recipe, expected):
    assert "".join(sorted(recipe.apply(LISTS, depth=1))) == expected


def test_rank_fusion_adds_reciprocal_ranks():
    # b: 2, 2, 1; c: 3, 1, 3; then the single votes, by rank.
    assert "".join(Recipe("fusion").apply(LISTS, depth=5)) == "bcafe"


def extrapolated_overlap(short, long, p=PERSISTENCE):
    """Equation 32 of Webber, Moffat and Zobel, term by term."""
    s, n = len(short), len(long)
    x = [len(set(short[:d]) & set(long[:d])) for d in range(n + 1)]
    seen = sum(x[d] / d * p**d for d in range(1, n + 1))
    assumed = sum(x[s] * (d - s) / (s * d) * p**d for d in range(s + 1, n + 1))
    return (1 - p) / p * (seen + assumed) + ((x[n] - x[s]) / n + x[s] / s) * p**n


@pytest.mark.parametrize("seed", range(5))
def test_rank_biased_overlap_follows_its_definition(seed):
    chance = np.random.default_rng(seed)
    short, long = chance.permutation(150)[:60], chance.permutation(150)[: 60 + 20 * seed]
    shared = len(set(short) & set(long))
    assert similarity(long, short, ranked=True) == {
        "shared": shared,
        "overlap": pytest.approx(shared / len({*short, *long})),
        "rank_biased_overlap": pytest.approx(extrapolated_overlap(list(short), list(long))),
    }


def test_equal_lists_overlap_fully_and_unranked_ones_have_no_rank_overlap():
    items = np.arange(30)
    assert similarity(items, items, ranked=True)["rank_biased_overlap"] == pytest.approx(1)
    assert similarity(items, items + 30, ranked=True)["rank_biased_overlap"] == 0
    assert similarity(items, items, ranked=False)["rank_biased_overlap"] is None
