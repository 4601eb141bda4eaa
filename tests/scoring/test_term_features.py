import numpy as np
import polars as pl
import pytest

from scoring.pool import build_pool
from scoring.stats.guess import build_evidence
from scoring.term_features import term_features


def terms(keys):
    return pl.DataFrame({"key": keys, "text": keys}, {"key": pl.String, "text": pl.String})


def test_a_listed_term_is_no_evidence_for_itself():
    pool = build_pool([terms(["heat pump", "water pump", "of the"])])
    features = term_features(pool, [True], [terms(["heat pump", "fuel pump"])])
    counts = np.expm1(features["last word as last in references"].to_numpy()).round()
    assert dict(zip(pool["key"], counts, strict=True)) == {
        "heat pump": 1,
        "of the": 0,
        "water pump": 2,
    }


@pytest.mark.parametrize("keys", [[], ["'"], ["a"], ["l'été", "熱ポンプ", "1 2", "x" * 300]])
@pytest.mark.parametrize("reference", [[], ["a"]])
def test_odd_terms_and_empty_lists_give_finite_evidence(keys, reference):
    pool, references = build_pool([terms(keys)]), [terms(reference)]
    features = term_features(pool, [True], references)
    evidence = build_evidence(pool, [True], "seed", references, features=features)
    assert features.height == len(evidence.numbers) == len(keys)
    assert np.isfinite(evidence.numbers).all()
