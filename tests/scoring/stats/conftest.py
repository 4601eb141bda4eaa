import numpy as np
import polars as pl
import pytest

from scoring.simulation import World


def listing(numbers):
    keys = [f"item {number}" for number in numbers]
    return pl.DataFrame({"key": keys, "text": keys})


@pytest.fixture(scope="session")
def make_world():
    """Items are numbers, and low ones are more often good: an unweighted mean would be far off."""
    good = np.flatnonzero(np.random.default_rng(1).random(5000) < np.geomspace(0.9, 0.005, 5000))
    usual = {"short": range(300), "middle": range(150, 1000), "long": range(200, 5000)}

    def make(systems=usual, reference=False):
        given = {name: listing(numbers) for name, numbers in systems.items()}
        references = [listing([*good[::2], 9001, 9002])] if reference else []
        return World(given, listing(good)["key"].to_list(), references)

    make.good = good
    return make
