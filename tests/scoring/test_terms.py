import random

import pytest
import pytrec_eval

from scoring.formats.reading import ReadOptions
from scoring.kinds.base import Listing, ScoreOptions
from scoring.kinds.terms import Terms


def listing(name, terms, ranked=True):
    reading = Terms().read("\n".join(terms).encode(), f"{name}.txt", ReadOptions(), ranking=ranked)
    return Listing(name, reading.records, ranked)


def score(submitted, expected, ranked=True, **options):
    scores = Terms().score(
        [listing("run", submitted, ranked)],
        [listing("gold", expected, False)],
        ScoreOptions(**options),
    )
    return scores.results[0]


@pytest.mark.parametrize("seed", range(5))
def test_metrics_match_trec_eval(seed):
    chance = random.Random(seed)
    words = [f"word{number}" for number in range(400)]
    submitted, expected = chance.sample(words, chance.randint(20, 300)), chance.sample(words, 90)
    measures = {
        "precision": "set_P",
        "recall": "set_recall",
        "f1": "set_F",
        "average_precision": "map",
        "precision@100": "P_100",
    }
    evaluator = pytrec_eval.RelevanceEvaluator(
        {"q": dict.fromkeys(expected, 1)}, {*measures.values(), "P_10"}
    )
    theirs = evaluator.evaluate({"q": {word: -float(rank) for rank, word in enumerate(submitted)}})[
        "q"
    ]
    ours = score(submitted, expected)
    assert {name: ours["metrics"][name] for name in measures} == pytest.approx(
        {name: theirs[measure] for name, measure in measures.items()}
    )
    assert ours["curve"][0] == {
        "depth": 10,
        "precision": theirs["P_10"],
        "recall": pytest.approx(theirs["P_10"] / 9),
        "f1": pytest.approx(theirs["P_10"] / 5),
    }


@pytest.mark.parametrize(("match", "found"), [("exact", 0), ("case", 2), ("lemma", 3), ("stem", 4)])
def test_each_match_rule_is_looser_than_the_last(match, found):
    submitted = ["L’Énergie", "pompe  a\u0300 eau", "pales", "raccordement"]
    result = score(
        submitted, ["l'énergie", "pompe à eau", "pale", "raccorder"], match=match, language="fr"
    )
    assert (result["metrics"]["found"], f"match:{match}" in result["signature"]) == (found, True)


def test_depth_counts_distinct_entries():
    assert score(["a", "A", "a", "b", "c"], ["b", "c"], depth=2)["metrics"]["found"] == 1


def test_an_empty_list_has_no_precision_but_an_f1_of_0():
    result = score([], ["a"])
    assert (result["metrics"]["precision"], result["metrics"]["f1"]) == (None, 0)
    assert set(result["undefined"]) == {"precision", "noise"}


def test_equal_depth_stops_at_the_shortest_ranked_list():
    words = [f"word{number}" for number in range(300)]
    systems = [
        listing("long", words),
        listing("short", words[::-1][:120]),
        listing("bag", words[:5], ranked=False),
    ]
    results = Terms().score(systems, [listing("gold", words[:60], False)], ScoreOptions()).results
    assert [
        [(cut["depth"], cut["precision"]) for cut in result["at_depth"]] for result in results
    ] == [
        [(25, 1), (50, 1), (100, 0.6), (120, 0.5)],
        [(25, 0), (50, 0), (100, 0), (120, 0)],
        [],
    ]


def test_the_signature_follows_the_references_entries_and_not_their_order():
    first, reordered, other = (
        score(["a"], gold)["signature"] for gold in (["a", "b"], ["B", "a"], ["a"])
    )
    assert first == reordered != other
