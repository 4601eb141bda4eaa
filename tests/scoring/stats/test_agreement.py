import json

import krippendorff
import numpy as np
import polars as pl
import pytest
from sklearn.metrics import cohen_kappa_score

from scoring.stats.agreement import (
    PAIR_COEFFICIENTS,
    agreement,
    pairwise_agreement,
    resampling,
    tally,
)
from scoring.stats.labels import COEFFICIENT_LABELS

ORDER_BASED = {
    "alpha_ordinal",
    "alpha_interval",
    "gwet_ac2",
    "cohen_kappa_quadratic",
    "icc_2_1",
    "icc_2_k",
}


def columns(table):
    """Items, judges and values from a row for each item, in which None or NaN is no rating."""
    cells = [
        (item, judge, value)
        for item, row in enumerate(table)
        for judge, value in enumerate(row)
        if value is not None and value == value
    ]
    return [list(column) for column in zip(*cells, strict=True)]


def coefficients(table):
    return agreement(*columns(table))["coefficients"]


def values(table):
    return {name: figure["value"] for name, figure in coefficients(table).items()}


def random_table(seed, items, judges, points=5, missing=0.0):
    generator = np.random.default_rng(seed)
    quality = 0.6 * generator.random((items, 1)) + 0.4 * generator.random((items, judges))
    table = np.floor(points * quality ** np.linspace(1, 1.5, judges)) + 1
    return np.where(generator.random(table.shape) < missing, np.nan, table)


@pytest.mark.parametrize("level", ["nominal", "ordinal", "interval"])
@pytest.mark.parametrize(
    ("judges", "points", "missing"), [(2, 5, 0), (2, 3, 0.3), (6, 5, 0.6), (4, 100, 0.2)]
)
def test_alpha_matches_the_krippendorff_package(level, judges, points, missing):
    table = random_table(1, 60, judges, points, missing) ** 2
    expected = krippendorff.alpha(table.T, level_of_measurement=level)
    assert values(table)[f"alpha_{level}"] == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("name", "weights"), [("cohen_kappa", None), ("cohen_kappa_quadratic", "quadratic")]
)
def test_cohen_matches_scikit_learn_on_the_shared_items(seed, name, weights):
    table = random_table(seed, 50, 2, missing=0.15)
    first, second = table[~np.isnan(table).any(axis=1)].astype(int).T
    expected = cohen_kappa_score(first, second, weights=weights, labels=range(1, 6))
    assert values(table)[name] == pytest.approx(expected)


def test_fleiss_and_gwet_match_irrcac_with_gaps_and_uneven_values():
    table = [
        [1, 1, 2, None],
        [2, 2, 2, 2],
        [4, 7, 4, None],
        [7, 7, None, None],
        [None, None, None, 4],
        [1, 4, 2, 2],
        [7, 4, 7, 7],
        [None, 1, 1, None],
        [2, None, None, None],
        [4, 4, 4, 2],
    ]
    # irrCAC 0.4.4: CAC(table).fleiss(), its "pa", .gwet(), and .gwet() with weights="quadratic".
    expected = {
        "fleiss_kappa": 0.464889223,
        "percent_agreement": 0.604166667,
        "gwet_ac1": 0.474622097,
        "gwet_ac2": 0.811818321,
    }
    assert {name: values(table)[name] for name in expected} == pytest.approx(expected, abs=1e-8)


def test_icc_matches_pingouin():
    found = values([[2, 3, 1], [5, 5, 4], [3, 4, 4], [1, 2, 1], [4, 5, 2], [3, 3, 3], [2, 5, 2]])
    # pingouin 0.7.0: intraclass_corr, rows ICC(A,1) and ICC(A,k).
    assert (found["icc_2_1"], found["icc_2_k"]) == pytest.approx((0.498098859, 0.748571429))


def test_counts_include_items_rated_once():
    result = agreement(*columns([[1, 2, None], [None, None, 3], [4, 4, 5]]))
    assert [result[key] for key in ("items", "judges", "ratings", "shared_items")] == [3, 3, 6, 2]


@pytest.mark.parametrize(
    ("table", "absent"),
    [
        ([[1, 2], [3, 3]], ()),
        ([[1, 2], [3, None]], ("icc",)),
        ([[1, 2, 2], [3, 3, 4]], ("cohen",)),
        ([[1, 2, 2], [3, 3, None]], ("cohen", "icc")),
    ],
)
def test_cohen_needs_two_judges_and_icc_a_full_table(table, absent):
    assert list(values(table)) == [n for n in COEFFICIENT_LABELS if not n.startswith(absent)]


def test_words_leave_only_the_order_based_coefficients_undefined():
    words = values([["good", "good"], ["bad", "good"], ["bad", "bad"], ["odd", "odd"]])
    numbers = values([[1, 1], [2, 1], [2, 2], [3, 3]])
    assert words == pytest.approx(numbers | dict.fromkeys(ORDER_BASED))


def test_numbers_written_as_text_are_numbers():
    assert coefficients([["2", "10"], ["9", "9.0"]]) == coefficients([[2, 10], [9, 9]])


def test_empty_values_are_missing_ratings():
    padded = agreement("aabbcd", "xyxyzx", [1, 2, 3, 3, None, float("nan")])
    assert padded == agreement("aabb", "xyxy", [1, 2, 3, 3])


@pytest.mark.parametrize(
    ("ratings", "reason"),
    [
        (([], [], []), "there are no ratings yet"),
        (("ab", "xy", [1, 2]), "no item has been rated by two judges"),
        (("ab", "xx", [1, 2]), "no item has been rated by two judges"),
    ],
)
def test_nothing_to_compare_is_undefined(ratings, reason):
    assert {figure["reason"] for figure in agreement(*ratings)["coefficients"].values()} == {reason}
    assert pairwise_agreement(*ratings) == []


def test_one_rating_throughout_leaves_only_exact_agreement():
    found = coefficients([[4, 4]] * 8)
    exact = found.pop("percent_agreement")
    assert exact == pytest.approx({"value": 1, "low": 0.6306, "high": 1}, abs=1e-4)
    assert {figure["value"] for figure in found.values()} == {None}


def test_one_shared_item_gives_a_value_and_no_interval():
    figure = coefficients([[1, 2], [3, None]])["percent_agreement"]
    assert (figure["value"], figure["low"], figure["high"]) == (0, None, None)
    assert "too few for an interval" in figure["reason"]


def test_eight_items_in_perfect_agreement_leave_room_for_doubt():
    for figure in coefficients([[1 + item % 5] * 3 for item in range(8)]).values():
        assert (figure["value"], figure["high"]) == pytest.approx((1, 1))
        assert figure["low"] < 0.85


def test_any_tiny_table_gives_plain_ordered_numbers_or_a_reason():
    generator = np.random.default_rng(2)
    for _ in range(200):
        table = generator.integers(1, 4, generator.integers(1, 4, 2)).astype(float)
        table.ravel()[1:][generator.random(table.size - 1) < 0.15] = np.nan
        with np.errstate(divide="raise", invalid="raise"):
            result = agreement(*columns(table))
        assert json.loads(json.dumps(result, allow_nan=False)) == result
        for figure in result["coefficients"].values():
            if figure["low"] is None:
                assert figure["reason"]
            else:
                assert -100 < figure["low"] <= figure["value"] <= figure["high"] <= 1
                assert figure["low"] < figure["high"]
                assert {type(number) for number in figure.values()} == {float}


@pytest.mark.parametrize(
    ("judges", "points", "missing"), [(2, 5, 0), (2, 5, 0.2), (5, 7, 0), (5, 10**6, 0.3)]
)
def test_row_order_and_names_change_nothing(judges, points, missing):
    items, raters, ratings = columns(random_table(3, 80, judges, points, missing))
    frame = pl.DataFrame(
        [[f"term {7 * item % 80}" for item in items], [f"j{9 - j}" for j in raters], ratings]
    )
    for reordered in (frame.reverse(), frame.sample(fraction=1, shuffle=True, seed=1)):
        assert agreement(*reordered.get_columns()) == agreement(items, raters, ratings)


def test_sparse_tables_give_the_figures_of_dense_ones(monkeypatch):
    table = random_table(4, 40, 2, points=20)
    dense = coefficients(table)
    monkeypatch.setattr(tally, "DENSE_CELLS", 0)
    assert coefficients(table) == {name: pytest.approx(figure) for name, figure in dense.items()}


def test_the_shortcut_for_large_tables_gives_about_the_same_interval(monkeypatch):
    table = random_table(5, 2000, 3, points=20)
    full = coefficients(table)
    monkeypatch.setattr(resampling, "LARGE_TABLE", 0)
    for name, figure in coefficients(table).items():
        width = full[name]["high"] - full[name]["low"]
        assert figure == pytest.approx(full[name], abs=width / 5)


@pytest.mark.parametrize(
    ("ratings", "message"),
    [(("aa", "xx", [1, 2]), "more than once"), (("ab", "x", [1, 2]), "one entry for each")],
)
def test_malformed_columns_are_refused(ratings, message):
    with pytest.raises(ValueError, match=message):
        agreement(*ratings)


def test_each_pair_has_the_agreement_of_its_shared_items():
    table = random_table(6, 30, 4, points=9, missing=0.4)
    table[:15, 0] = table[15:, 3] = np.nan
    expected = []
    for pair in ([0, 1], [0, 2], [1, 2], [1, 3], [2, 3]):
        shared = table[:, pair][~np.isnan(table[:, pair]).any(axis=1)]
        figures = {name: coefficients(shared)[name] for name in PAIR_COEFFICIENTS}
        expected.append({"judges": pair, "items": len(shared), "coefficients": figures})
    assert pairwise_agreement(*columns(table)) == expected
