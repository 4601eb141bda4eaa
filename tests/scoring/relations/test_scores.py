import json
import random
import subprocess
import sys

import polars as pl
import pytest
from sklearn.metrics import f1_score, precision_recall_fscore_support

from scoring.kinds import base
from scoring.kinds.base import ScoreOptions
from scoring.spelling import fold
from scoring.term_keys import folded
from tests.scoring.relations.lists import KIND, counts, listing, score, table


@pytest.mark.parametrize("seed", range(5))
def test_figures_by_type_and_their_means_agree_with_scikit_learn(seed):
    rng = random.Random(seed)
    truth = rng.choices(["A", "B", "C", "none"], k=120)
    guess = [
        each if each != "C" and rng.random() < 0.5 else rng.choice(["A", "B", "D", "none"])
        for each in truth
    ]
    given, wanted = ([f"s{n} t{n} {x}" for n, x in enumerate(side)] for side in (guess, truth))
    result = score(given, wanted, ignore_type=["NONE"]).results[0]

    labels = ["A", "B", "C", "D"]
    theirs = precision_recall_fscore_support(
        truth, guess, labels=labels, zero_division=float("nan")
    )
    for name, values in zip(("precision", "recall", "f1", "expected"), theirs, strict=True):
        expected = [None if value != value else pytest.approx(value) for value in values]
        assert [result["by_type"][label][name] for label in labels] == expected
    for name, average in (("f1", "micro"), ("macro_f1", "macro"), ("weighted_f1", "weighted")):
        expected = f1_score(truth, guess, labels=labels, average=average)
        assert result["metrics"][name] == pytest.approx(expected)
    assert result["macro"] == {"types": 4, "left_out": 0}
    assert result["undefined_by_type"]["C"].keys() == {"precision", "noise"}


def test_types_match_in_any_case_and_keep_the_references_spelling():
    scores = score(["Hub rotor part", "hub Rotor PART"], ["hub rotor Part"])
    assert counts(scores) == (1, 1, 1)
    assert list(scores.results[0]["by_type"]) == ["Part"]


@pytest.mark.parametrize(("match", "found"), [("exact", 0), ("case", 1), ("stem", 2), ("lemma", 3)])
def test_match_rules(match, found):
    given = ["Hub rotor", "blades rotors", "mice pest"]
    assert counts(score(given, ["hub rotor", "blade rotor", "mouse pest"], match, "en"))[2] == found


@pytest.mark.parametrize(
    ("given", "wanted", "own", "expected"),
    [
        (["b a x"], ["a b x"], {}, (1, 1, 0)),
        (["b a x", "a b x"], ["a b x"], {"undirected": True}, (1, 1, 1)),
        (["b a x", "d c y"], ["a b x", "c d y"], {"symmetric": ["X"]}, (2, 2, 1)),
        (["b a related"], ["a b Related", "b a related"], {}, (1, 1, 1)),
        (["a b x", "a b y"], ["a b z"], {"untyped": True}, (1, 1, 1)),
        (["b a", "a b"], ["a b related"], {}, (1, 1, 1)),
        (["a b related"], ["b a broader"], {"untyped": True}, (1, 1, 1)),
        (["a b related"], ["b a broader", "a b broader"], {"untyped": True}, (1, 2, 1)),
    ],
)
def test_direction_and_types(given, wanted, own, expected):
    assert counts(score(given, wanted, **own)) == expected


@pytest.mark.parametrize("lists", [(["a b"], ["a b x"]), (["a b x"], ["a b"])])
def test_untyped_list_against_a_typed_one_is_compared_untyped_and_says_so(lists):
    scores = score(*lists)
    assert counts(scores) == (1, 1, 1)
    assert "|untyped|" in scores.results[0]["signature"]
    assert "compared without types" in scores.cautions[0]
    assert scores.results[0]["undefined"].keys() == {"macro_f1", "weighted_f1"}


def test_unmapped_types_and_misspelt_settings_are_pointed_out():
    cautions = score(["a b isa"], ["a b broader"], ignore_type=["realted"]).cautions
    assert ["“realted”" in cautions[0], "“isa”" in cautions[1]] == [True, True]


MAP = {"HAS": {"type": "part", "inverse": True}, "near": {"type": "Related", "inverse": False}}


def test_preparing_maps_turns_and_drops_once():
    own = listing("rotor hub has", "z a near", "a b junk", "c d other", type_map=MAP)
    options = ScoreOptions(own={"ignore_type": ["junk"]})
    once = KIND.prepare(own, options)
    assert once.records.select("text", "key").rows() == [
        ("hub → rotor (part)", "hub\tpart\trotor"),
        ("a ↔ z (Related)", "a\trelated\tz"),
        ("c → d (other)", "c\tother\td"),
    ]
    assert once.type_map == {}
    assert KIND.prepare(once, options).records.equals(once.records)


def test_mapping_counts_in_scores_and_signature():
    runs = [listing("rotor hub has", type_map=MAP), listing("rotor hub has")]
    mapped, plain = KIND.score(runs, [listing("hub rotor part")], ScoreOptions()).results
    assert (mapped["metrics"]["found"], plain["metrics"]["found"]) == (1, 0)
    assert mapped["signature"] != plain["signature"]


def test_signature_follows_the_references_content_and_not_its_order_or_company():
    def signature(given, wanted):
        return score(given, wanted).results[0]["signature"]

    first = signature(["a b x"], ["c d x", "e f related"])
    assert first == signature(["q r a"], ["F E related", "c d x"])
    assert first != signature(["a b x"], ["d c x", "e f related"])


def test_outcomes_list_what_is_found_noisy_and_missing():
    outcome = score(["A b x", "c d x"], ["a b x", "e f x"]).outcomes[0]
    assert outcome.select("status", "text", "rank", "matched").rows() == [
        ("found", "A → b (x)", None, "a → b (x)"),
        ("noisy", "c → d (x)", None, None),
        ("missing", "e → f (x)", None, None),
    ]


@pytest.mark.parametrize(("given", "wanted"), [([], ["a b broader"]), (["a b x"], []), ([], [])])
def test_empty_lists_give_undefined_figures_with_reasons(given, wanted):
    scores = score(given, wanted)
    result = json.loads(json.dumps(scores.results[0], allow_nan=False))
    undefined = {name for name, value in result["metrics"].items() if value is None}
    assert undefined == result["undefined"].keys() != set()
    assert list(result["metrics"]) == [metric.name for metric in KIND.metrics]
    assert scores.cautions == []


def test_type_frequencies_need_no_reference():
    own = listing("a b has", "A b HAS", "c d has", "e f junk", type_map=MAP)
    scores = KIND.score([own], [], ScoreOptions(own={"ignore_type": ["junk"]}))
    assert [tuple(row.values())[2:] for row in table(scores, "type_frequencies")] == [
        ("has", "part, reversed", 2, 2 / 3),
        ("junk", "(left out)", 1, 1 / 3),
    ]


def test_untyped_scores_stand_beside_typed_ones():
    [row] = table(score(["a b x", "c d y"], ["a b x", "c d x"]), "typed_and_untyped")
    assert (row["typed_f1"], row["untyped_f1"]) == (0.5, 1)


def test_relation_occurs_in_the_texts_when_both_terms_do(index):
    given = listing("blade rotor", "blade ocean")
    wanted = listing("blade rotor", "hub rotor", "tower rotor", name="gold")
    found = KIND.score([given], [wanted], ScoreOptions(), base.TestedTexts(index, [0])).in_texts
    assert found["systems"] == [{"system": "run", "submitted": 2, "absent": 1, "absent_share": 0.5}]
    assert found["results"] == [
        {"system": "run", "reference": "gold", "expected": 2, "found": 1, "recall": 0.5}
    ]


def test_folding_a_column_is_folding_each_cell():
    rng = random.Random(1)
    texts = ["".join(rng.choices("aB ~\t\n\x1c’ßİe\u0301\xa0", k=n % 6)) for n in range(2_000)]
    assert folded(pl.Series(texts)).to_list() == list(map(fold, texts))


@pytest.mark.parametrize(
    ("options", "remedy"),
    [(ScoreOptions("stem"), "language"), (ScoreOptions(own={"wording": ["x"]}), "type = phrase")],
)
def test_unusable_options_are_refused(options, remedy):
    with pytest.raises(ValueError, match=remedy):
        KIND.check(options)


def test_importing_the_kind_loads_no_numerical_library():
    code = "import sys, scoring.kinds.relations; print({'polars', 'numpy'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
