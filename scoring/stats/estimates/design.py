"""How one system's judged items came to be judged, and so how much each of them weighs."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from scoring.stats.arrays import Floats, Ints

# Keeps 1 / chance finite for an item that the queue has had no occasion to offer.
SMALLEST_CHANCE = 1e-12


@dataclass(frozen=True)
class Design:
    items: int
    chances: Floats
    """For each judged item, its chance of being both offered and answered."""
    variance_factor: float
    """The sampling variance of a mean whose items vary by 1: about 1 / judged - 1 / items."""

    @property
    def weights(self) -> Floats:
        """Each judged item's share in the estimate."""
        inverse = 1 / self.chances
        return inverse / float(inverse.sum())

    @property
    def effective_size(self) -> float:
        return 1 / float(np.sum(self.weights**2))


def design_of(inclusion: Floats, offered_in: Ints, judged: NDArray[np.bool_]) -> Design:
    """The arrays run over the system's items, of which at least one is judged."""
    items = len(judged)
    if judged.all():
        return Design(items, np.ones(items), 0.0)
    offered = offered_in >= 0
    # Unanswered items gather at the end of the newest queue, so the share answered is taken for
    # each pool version. Items certain to be offered come early in it, and are counted apart.
    groups = 2 * offered_in[offered] + (inclusion[offered] >= 1)
    answered = np.bincount(groups, judged[offered])[groups] / np.bincount(groups)[groups]

    chances = np.maximum(inclusion, SMALLEST_CHANCE)
    overall = np.average(judged[offered], weights=1 / chances[offered])
    shares = np.full(items, overall)
    shares[judged] = answered[judged[offered]]
    chances = chances * shares
    return Design(items, chances[judged], float(np.sum(1 / chances - 1)) / items**2)
