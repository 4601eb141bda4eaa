import json

import numpy as np
import pytest

from scoring.stats.estimates import Fit, Sample, Scale, system_estimates

FIGURES = ("mean", "score", "precision")
FIVE_POINTS = Scale()


def estimate(ratings, chances, *, offered=None, entered=None, items=None, scale=FIVE_POINTS):
    """One system's estimate. `ratings` maps items to lists of ratings, `offered` to versions."""
    pool = len(chances)
    offered_in = np.full(pool, -1)
    for item, version in (dict.fromkeys(ratings, 0) | (offered or {})).items():
        offered_in[item] = version
    rows = [(i, judge, value) for i, given in ratings.items() for judge, value in enumerate(given)]
    item, judge, value = np.array(rows, dtype=int).reshape(-1, 3).T
    sample = Sample(offered_in, np.array(entered or [0] * pool), item, judge, value)
    members = {"system": np.arange(pool) if items is None else np.array(items)}
    [result] = system_estimates(Fit(members, np.array(chances, dtype=float), sample, scale))
    assert json.loads(json.dumps(result, allow_nan=False)) == result
    return result


def width(figure):
    return figure["high"] - figure["low"]


def test_a_fully_judged_system_gets_exactly_the_plain_mean():
    result = estimate({0: [5], 1: [1], 2: [4, 2], 3: [4]}, [1, 0.5, 1, 0.2])
    assert [result.pop(name)["value"] for name in FIGURES] == [3.25, 0.5625, 0.625]
    assert result["good_items"]["value"] == 2.5
    expected = {
        "system": "system",
        "items": 4,
        "offered": 4,
        "judged": 4,
        "missing_share": 0,
        "spread": [0.25, 0.125, 0, 0.375, 0.25],
        "ratings": [1, 1, 0, 2, 1],
    }
    assert {name: result[name] for name in expected} == expected


def test_items_less_likely_to_be_offered_weigh_more():
    result = estimate({0: [5], 1: [1]}, [0.6, 0.2, 0.2, 0.2])
    assert [result[name]["value"] for name in FIGURES] == pytest.approx([2, 0.25, 0.25])
    assert result["spread"] == pytest.approx([0.75, 0, 0, 0, 0.25])


def test_a_uniform_sample_of_a_long_list_gets_the_textbook_intervals():
    ratings = {item: [5 if item < 30 else 2] for item in range(100)}
    result = estimate(ratings, [0.001] * 100_000)
    # Wilson's interval for 30 of 100, and Student's of 1.984 standard errors.
    assert result["precision"] == pytest.approx(
        {"value": 0.3, "low": 0.2189, "high": 0.3958}, abs=1e-4
    )
    margin = 1.984 * 3 * np.sqrt(0.3 * 0.7 / 100)
    assert result["mean"] == pytest.approx(
        {"value": 2.9, "low": 2.9 - margin, "high": 2.9 + margin}, abs=2e-3
    )


def test_the_scale_sets_the_worth_of_points_and_the_threshold():
    scale = Scale(values=(0, 1, 2), weights=(0, 0.8, 1), threshold=2)
    result = estimate({0: [0], 1: [1], 2: [1], 3: [2]}, [1] * 4, scale=scale)
    assert [result[name]["value"] for name in FIGURES] == pytest.approx([1, 0.65, 0.25])


def test_unanswered_items_pass_their_weight_to_items_offered_with_them():
    ratings = {0: [1], 1: [1], 2: [5]}
    result = estimate(ratings, [0.5] * 10, offered={2: 1, 3: 1, 4: 1})
    assert result["precision"]["value"] == pytest.approx(3 / 5)
    assert (result["offered"], result["judged"], result["missing_share"]) == (5, 3, 0.4)


def test_lending_more_items_does_not_narrow_the_interval():
    ratings = {item: [1 + item % 5] for item in range(20)}
    before = estimate(ratings, [0.2] * 100)
    after = estimate(ratings, [0.6] * 100, offered=dict.fromkeys(range(20, 60), 0))
    assert [after[name] for name in FIGURES] == [pytest.approx(before[name]) for name in FIGURES]


def test_judges_who_disagree_widen_the_interval_of_a_fully_judged_system():
    agreeing = estimate({item: [3, 3] for item in range(30)}, [1] * 30)
    disagreeing = estimate({item: [1, 5] if item % 2 else [5, 1] for item in range(30)}, [1] * 30)
    assert width(disagreeing["mean"]) > 3 * width(agreeing["mean"]) > 0


@pytest.mark.parametrize("rating", [1, 3, 5])
@pytest.mark.parametrize("pool", [5, 500])
def test_identical_ratings_leave_room_for_doubt_within_the_scale(rating, pool):
    result = estimate({item: [rating] for item in range(5)}, [5 / pool] * pool)
    assert 1 <= result["mean"]["low"] <= rating <= result["mean"]["high"] <= 5
    for name in ("score", "precision"):
        assert 0 <= result[name]["low"] < result[name]["high"] <= 1
        assert width(result[name]) > 0.3


def test_one_judged_item_gives_a_value_and_no_interval():
    figure = estimate({0: [4]}, [0.1] * 10)["mean"]
    assert (figure["value"], figure["low"], figure["high"]) == (4, None, None)
    assert "only one" in figure["reason"]


@pytest.mark.parametrize(
    ("items", "reason"),
    [([], "the system has no items"), ([1, 2], "none of its items has been judged yet")],
)
@pytest.mark.parametrize("ratings", [{}, {0: [4]}])
def test_no_estimate_before_an_item_is_judged(ratings, items, reason):
    result = estimate(ratings, [0.3] * 3, items=items)
    assert [result[name]["reason"] for name in FIGURES] == [reason] * 3
    assert (result["spread"], result["missing_share"], result["ratings"]) == (None, None, [0] * 5)


@pytest.mark.parametrize(
    ("new", "judged", "ready"), [(30, 9, False), (30, 10, True), (3, 2, False), (3, 3, True)]
)
def test_a_late_system_waits_for_ten_of_its_new_items_or_all(new, judged, ready):
    result = estimate(
        {item: [4] for item in range(20 + judged)},
        [0.5] * (20 + new),
        offered=dict.fromkeys(range(20, 20 + judged), 1),
        entered=[0] * 20 + [1] * new,
    )
    assert result["mean"]["value"] == (4 if ready else None)


def test_a_system_added_before_judging_began_is_not_late():
    result = estimate({0: [4], 1: [2]}, [0.5] * 4, offered={0: 1, 1: 1}, entered=[0, 0, 1, 1])
    assert result["mean"]["value"] == 3


def test_ratings_of_items_outside_the_sample_are_ignored():
    ratings = {0: [4], 1: [2]}
    assert estimate(ratings | {2: [5]}, [0.5] * 4, offered={2: -1}) == estimate(ratings, [0.5] * 4)


def test_a_rating_off_the_scale_is_refused():
    with pytest.raises(ValueError, match="6 is not on the scale"):
        estimate({0: [6]}, [1])


@pytest.mark.parametrize(
    "options", [{"values": (1,)}, {"values": (1, 1)}, {"weights": (0, 1)}, {"weights": range(5)}]
)
def test_a_malformed_scale_is_refused(options):
    with pytest.raises(ValueError, match="a scale needs"):
        Scale(**options)
