"""Simulated judges, human and automatic: the only ones who see the truth."""

import numpy as np

from scoring.simulation.conditions import Conditions
from scoring.stats.arrays import Flags, Floats, Ints
from scoring.stats.estimates import Scale

SCALE = Scale()
# The chances of the ratings 1 to 5, for an item taken to be bad and for one taken to be good.
FIRM = np.array([[1.0, 0, 0, 0, 0], [0, 0, 0, 0, 1.0]])
WAVERING = np.array([[0.6, 0.25, 0.15, 0, 0], [0, 0, 0, 0.4, 0.6]])


class Judges:
    def __init__(self, conditions: Conditions):
        harshness = conditions.severity * np.linspace(1, -1, conditions.judges)
        passes = np.column_stack([np.maximum(-harshness, 0), 1 - np.maximum(harshness, 0)])
        passes = passes * (1 - conditions.noise) + (1 - passes) * conditions.noise
        bad, good = WAVERING if conditions.noise else FIRM
        self._chances = passes[..., None] * good + (1 - passes[..., None]) * bad

    def rate(self, judge: Ints, is_good: Flags, generator: np.random.Generator) -> Ints:
        bounds = self._chances[judge, is_good.astype(int)].cumsum(axis=1)[:, :-1]
        ratings: Ints = 1 + np.sum(generator.random((len(judge), 1)) >= bounds, axis=1)
        return ratings

    def expected(self, amounts: Floats, is_good: Flags) -> Floats:
        """What the panel would give each item on average, its judges weighing equally."""
        expected: Floats = (self._chances.mean(axis=0) @ amounts)[is_good.astype(int)]
        return expected


def automatic_ratings(
    conditions: Conditions, is_good: Flags, generator: np.random.Generator
) -> Floats | None:
    accuracy = conditions.automatic_accuracy
    if accuracy is None and not conditions.automatic_misses:
        return None
    noticed = is_good & (generator.random(len(is_good)) >= conditions.automatic_misses)
    errs = generator.random(len(is_good)) >= (1 if accuracy is None else accuracy)
    ratings: Floats = (noticed ^ errs).astype(float)
    return ratings
