"""Short runs of the coverage benchmark. The bounds allow for the noise of so few runs."""

import numpy as np
import pytest

from benchmarks.interval_coverage import PANELS, simulate_agreement


@pytest.mark.parametrize("panel", [PANELS[1], PANELS[4]], ids=lambda panel: panel.name)
def test_agreement_intervals_cover_on_small_samples(panel):
    records = simulate_agreement(panel, items=20, runs=150, seed=1)
    assert np.mean([record.coverage for record in records.values()]) >= 0.93
    for record in records.values():
        assert record.coverage >= 0.9
        assert np.mean(record.widths) < 8 * np.std(record.errors)
