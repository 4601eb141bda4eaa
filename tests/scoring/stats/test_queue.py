import numpy as np
import pytest

from scoring.stats.queue import draws, inclusion, item_sizes

KEYS = [f"term {number}" for number in range(20_000)]


def test_shared_items_and_short_lists_are_larger():
    sizes = item_sizes([np.array([0, 1]), np.array([1, 2, 3, 4]), np.array([])], 6)
    assert sizes == pytest.approx([1 / 2, np.hypot(1 / 2, 1 / 4), 1 / 4, 1 / 4, 1 / 4, 0])


def test_draws_never_change():
    # Pinned on purpose: other numbers would invalidate the sample of every open panel.
    u, overlap = draws(["heat pump", "éolienne"], "panel")
    assert (u.tolist(), overlap.tolist()) == (
        [0.051005812813207485, 0.2660265201817301],
        [0.7958796160593885, 0.4898420333999892],
    )


def test_a_draw_does_not_depend_on_the_other_keys():
    assert draws(KEYS[:50], "panel")[0][7] == draws([KEYS[7]], "panel")[0][0]


def test_draws_are_uniform_and_independent_of_each_other_and_across_seeds():
    numbers = np.array([*draws(KEYS, "one"), *draws(KEYS, "two")])
    assert 0 < numbers.min() < numbers.max() < 1
    assert np.abs(np.sort(numbers) - np.linspace(0, 1, len(KEYS))).max() < 0.015
    assert np.corrcoef(numbers) == pytest.approx(np.eye(4), abs=0.03)


@pytest.mark.parametrize(
    ("threshold", "expected"), [(0, [0, 0, 0]), (4, [0, 0.4, 1]), (np.inf, [0, 1, 1])]
)
def test_inclusion_is_capped_and_leaves_out_items_of_no_size(threshold, expected):
    assert inclusion(np.array([0, 0.1, 0.5]), threshold).tolist() == expected


def test_a_prefix_weighted_by_inclusion_counts_each_item_once_on_average():
    sizes = item_sizes([np.arange(4), np.arange(2, 20)], 20)
    totals = np.zeros(20)
    for seed in range(3000):
        priorities = draws(KEYS[:20], str(seed))[0] / sizes
        order = np.argsort(priorities)
        totals[order[:8]] += 1 / inclusion(sizes, priorities[order[8]])[order[:8]]
    assert totals / 3000 == pytest.approx(np.ones(20), abs=0.12)
