"""Short runs of the coverage benchmark. The bounds allow for the noise of so few runs."""

import numpy as np
import pytest

from benchmarks.interval_coverage import (
    PANELS,
    SCENARIOS,
    simulate_agreement,
    simulate_estimates,
)


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario.name)
def test_estimates_are_unbiased_and_their_intervals_cover(scenario):
    members = {
        "short": np.arange(300),
        "middle": np.arange(150, 1000),
        "long": np.arange(200, 5000),
    }
    # Correct items gather where lists are short or overlap, so an unweighted mean would be far off.
    in_gold = np.random.default_rng(1).random(5000) < np.geomspace(0.9, 0.0001, 5000)
    records = simulate_estimates(members, in_gold.astype(int), scenario, 400, runs=150, seed=1)
    assert np.mean([record.coverage for record in records.values()]) >= 0.93
    for record in records.values():
        assert record.coverage >= 0.9
        assert abs(np.mean(record.errors)) < 0.015
        assert np.mean(record.widths) < 8 * np.std(record.errors)


@pytest.mark.parametrize("panel", [PANELS[1], PANELS[4]], ids=lambda panel: panel.name)
def test_agreement_intervals_cover_on_small_samples(panel):
    records = simulate_agreement(panel, items=20, runs=150, seed=1)
    assert np.mean([record.coverage for record in records.values()]) >= 0.93
    for record in records.values():
        assert record.coverage >= 0.9
        assert np.mean(record.widths) < 8 * np.std(record.errors)
