import random
from itertools import permutations

import numpy as np
import pytest
from scipy.sparse.csgraph import shortest_path

from scoring.relations import hierarchy, support
from tests.scoring.relations.lists import score, table

TREE = ["pin hub broader", "hub rotor broader", "rotor blade narrower", "rotor mill broader"]


def supports(given, wanted=TREE):
    return table(score(given, wanted), "indirect_support")


def test_noisy_pairs_are_sorted_by_their_support():
    known = ["pin mill", "mill hub", "hub blade", "pin blade"]
    rows = supports([*known, "pin hub", "pin pin", "pin ocean"])
    assert [(row["known"], row["supported"]) for row in rows] == [(4, 1), (4, 1), (4, 1), (4, 3)]


def test_chance_pairs_the_same_terms_in_every_way():
    # Pairings: pin-mill, pin-blade, hub-mill, hub-blade.
    rows = supports(["pin mill", "hub blade"])
    assert [row["chance"] for row in rows] == [0.5, 0, 0.25, 0.75]


def test_hanging_everything_under_the_root_does_not_beat_chance():
    ancestor = supports(["pin mill", "hub mill", "blade mill"])[0]
    assert (ancestor["rate"], ancestor["chance"]) == (1, 1)


def test_support_is_undefined_with_no_known_pair():
    assert {(row["rate"], row["chance"]) for row in supports(["x y"])} == {(None, None)}


def test_long_list_is_sampled_repeatably_and_close_to_the_exact_rates(monkeypatch):
    rng = random.Random(1)
    tree = [f"t{n} t{rng.randrange(n // 2, n)}" for n in range(1, 60)]
    given = [f"t{rng.randrange(60)} t{rng.randrange(60)}" for _ in range(2_000)]
    exact = supports(given, tree)[3]
    monkeypatch.setattr(support, "MOST_PAIRS", 800)
    monkeypatch.setattr(support, "CHANCE_PAIRS", 2_000)
    sampled = supports(given, tree)[3]
    assert sampled == supports(given[::-1], tree)[3]
    assert (sampled["known"], sampled["examined"]) == (exact["examined"], 800)
    for name in ("rate", "chance"):
        assert sampled[name] == pytest.approx(exact[name], abs=0.05)


@pytest.mark.parametrize("links", [100, 200, 300])
def test_ancestors_in_a_tangled_graph_agree_with_shortest_paths(links, monkeypatch):
    monkeypatch.setattr(hierarchy, "_BITS_AT_ONCE", 1)
    children, parents = np.random.default_rng(links).integers(150, size=(2, links))
    lowers, uppers = np.array(list(permutations(range(150), 2))).T
    reachable = np.isfinite(shortest_path(hierarchy.graph_of(children, parents, 150)))
    found = hierarchy.Hierarchy(children, parents, 150).is_above(uppers, lowers)
    assert found.tolist() == reachable[lowers, uppers].tolist()


def test_cycles_are_counted_in_hierarchical_types_only():
    given = ["A b TG", "b A TG", "c d TG", "d e TG", "e c TG", "f f TG", "a b ant", "b a ant"]
    assert [tuple(row.values()) for row in table(score(given, TREE[:1]), "cycles")] == [
        ("run", "system", "TG", 2, 5, 1, "A → b → A"),
        ("gold", "reference", "broader", 0, 0, 0, ""),
    ]


def test_track_can_name_its_own_hierarchical_type():
    [row] = table(score(["a b in", "b a in"], [], hierarchical=["IN"]), "cycles")
    assert row["cycles"] == 1


def test_one_long_cycle_hangs_nothing_and_has_a_short_example():
    ring = [f"t{n} t{(n + 1) % 20_000}" for n in range(20_000)]
    scores = score(["t5 t900"], ring)
    assert table(scores, "cycles")[1]["example"] == "t0 → t1 → t2 → t3 → t4 → t5 → … → t0"
    assert [row["supported"] for row in table(scores, "indirect_support")] == [1, 1, 0, 1]
