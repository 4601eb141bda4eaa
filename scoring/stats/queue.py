"""Priority sampling: served in rising order of u / size, every prefix of a pool is a sample."""

from collections.abc import Sequence
from hashlib import blake2b

import numpy as np

from scoring.stats.arrays import Floats, Ints

# Added to every item's doubt, so that one which the guess is wrongly sure of can still come up.
LEAST_DOUBT = 0.01


def item_sizes(members: Sequence[Ints], pool_size: int) -> Floats:
    """How much each item matters to the systems' figures; 0 for an item that no system gives.

    `members[s]` holds the pool indices of the distinct items of system s.
    """
    squared_weights = np.zeros(pool_size)
    # Longest first: rounding then does not depend on the order in which systems were uploaded.
    for items in sorted(members, key=len, reverse=True):
        if len(items):
            squared_weights[items] += 1 / len(items) ** 2
    return np.sqrt(squared_weights)


def doubtful_sizes(sizes: Floats, guesses: Floats) -> Floats:
    """The original sizes, each times the standard deviation that its guess implies."""
    return sizes * np.sqrt(guesses * (1 - guesses) + LEAST_DOUBT)


def draws(keys: Sequence[str], seed: str) -> tuple[Floats, Floats]:
    """Two independent numbers in (0, 1) for each key: its u, and the one that decides overlap.

    Stored judgments are a valid sample only while these stay the same: never change the recipe.
    """
    seeded = blake2b(blake2b(seed.encode()).digest(), digest_size=16)
    digests = bytearray()
    for key in keys:
        state = seeded.copy()
        state.update(key.encode())
        digests += state.digest()
    # 52 bits and a half are exact in a float, so neither 0 nor 1 can come of rounding.
    numbers = ((np.frombuffer(digests, dtype="<u8") >> 12) + 0.5) / 2**52
    return numbers[0::2], numbers[1::2]


def inclusion(sizes: Floats, threshold: float) -> Floats:
    """Each item's chance of having been offered.

    `threshold` is the u / size of the first item not yet offered, or infinity when none is left.
    An item of size 0 is not in the queue, and has no chance whatever the threshold.
    """
    chances = np.multiply(sizes, threshold, out=np.zeros(len(sizes)), where=sizes > 0)
    return np.minimum(1.0, chances)
