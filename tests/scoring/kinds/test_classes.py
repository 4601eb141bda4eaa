"""Classes: their files, their metrics and what judges get."""

import json
import random
from itertools import combinations
from statistics import fmean

import pytest
from sklearn import metrics as sklearn

from scoring import class_metrics
from scoring.kinds.base import ScoreOptions
from scoring.kinds.classes import Classes
from tests.scoring.kinds.helpers import index_of, items, listing, problems, read, setup_of

KIND = Classes()
MEMBERS = [["bat", "bird", "owl"], ["bat", "club"]]


def classes(text, name):
    return [json.loads(data) for data in items(KIND, text, name)["data"]]


def as_listing(memberships):
    rows = [f"{term}\t{label}" for term, labels in memberships.items() for label in labels]
    return listing(KIND, "\n".join(["term\tclass", *rows]))


def result_of(given, expected, **options):
    return KIND.score([given], [expected], ScoreOptions(**options)).results[0]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("owl\t0\nbat\t0\nbird\t0\nbat\t1\nclub\t1", "a.tsv"),
        ("0,owl\n0,bat\n0,bird\n1,bat\n1,club", "a.csv"),
        ("1,owl,7\n2,bat,7\n3,bird,7\n4,bat,3\n5,club,3", "a.csv"),
        ("Cluster;Word;Score\nA;owl;1\na;bat;2\nA;bird;1\nB;bat;3\nB;club;1", "a.csv"),
        ('class,terms\nx,"owl, bat, bird"\ny,"club, bat"', "a.csv"),
        ('{"x": ["owl", "bat", "bird"], "y": ["club", "bat"], "z": []}', "a.json"),
        ('{"clusters": [["owl", "bat", "bird"], ["club", "bat"]]}', "a.json"),
        ('Done:\n```json\n[["owl", "bat", "bird"], ["club", "bat"]]\n```', "a.txt"),
        ('{"id": 1, "terms": ["owl", "bat", "bird"]}\n{"terms": ["club", "bat"]}', "a.jsonl"),
        ("Cluster 1: owl, bat, bird\nCluster 2: club, bat", "a.txt"),
        ("## Fliers\n- owl\n- bat: a mammal\n- bird\n\n**Sticks**\n- club\n- bat", "a.md"),
    ],
)
def test_shapes_without_heads(text, name):
    assert classes(text, name) == [{"terms": terms, "head": None} for terms in MEMBERS]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("bird: owl, bat\nclub: bat", "a.txt"),
        ("bird\xa0:\xa0owl,\xa0bat\nclub\xa0:\xa0bat", "a.csv"),
        ("Here are the groups:\n\n1. **bird**: owl; bat\n2. **club**: bat, club.", "a.txt"),
        ("term,head\nowl,bird\nbat,bird\nbat,club", "a.csv"),
        ("term,class,head\nowl,1,bird\nbat,1,\nbird,1,Bird\nbat,2,club", "a.csv"),
        ("term,class,head\nowl,1,\nbat,1,no\nbird,1,yes\nbat,2,\nclub,2,X", "a.csv"),
        ("owl\ta\t0\nbat\ta\t0\nbird\ta\t1\nbat\tb\t0\nclub\tb\t1", "a.tsv"),
        ('[{"head": "bird", "terms": ["owl", "bat"]}, {"head": "club", "terms": ["bat"]}]', "a"),
    ],
)
def test_shapes_with_heads(text, name):
    assert classes(text, name) == [
        {"terms": MEMBERS[0], "head": "bird"},
        {"terms": MEMBERS[1], "head": "club"},
    ]


@pytest.mark.parametrize(
    ("text", "line", "option"),
    [
        ("term\tclass\thead\nowl\t1\tx\nbat\t1\tx\nemu\t1\t", 3, None),
        ("term\tclass\nowl\tbirds\nwren\t\nclub\tsticks\nbat\t", 3, None),
        ("birds\towl\nbirds\twren\nbirds\temu\nsticks\tbat", None, "column"),
        ("word\tgrammar\nowl\tbirds\nwren\tbirds", 1, "header"),
        ("bird: owl, bat\nclub: bat, stick\nwren", 3, None),
    ],
)
def test_doubts_are_refused(text, line, option):
    assert [(each.line, each.option) for each in problems(KIND, text)] == [(line, option)]


@pytest.mark.parametrize(
    "text",
    [
        "owl\nemu",
        "term\tscore\nowl\t2\nemu\t1",
        "- owl\n- emu",
        "90\towl\n40\temu\n7\towl\n2\temu",
        "term\tlemma\tpos\nowl\towl\tN\nemu\temu\tN",
        '[{"term": "owl", "words": ["a"]}, {"term": "emu"}]',
    ],
)
def test_a_plain_list_gives_coverage_alone(text):
    result = result_of(listing(KIND, "Owl\t1\nbat\t1"), listing(KIND, text))
    assert {name: v for name, v in result["metrics"].items() if v is not None} == {"coverage": 0.5}
    assert set(result["undefined"].values()) == {
        "the reference is a plain list of terms, with no classes"
    }
    assert "plain list" in read(KIND, text).notes[-1]


def test_a_member_may_hold_a_colon():
    assert classes("ratio: 1:1, 2:1", "a.txt")[0]["terms"] == ["1:1", "2:1", "ratio"]


@pytest.mark.parametrize("seed", range(10))
def test_partitions_agree_with_scikit_learn(seed):
    rng = random.Random(seed)
    given, truth = ([rng.randrange(size) for _ in range(60)] for size in (seed + 1, 5))
    ours = result_of(
        *(as_listing({f"t{n}": [c] for n, c in enumerate(side)}) for side in (given, truth))
    )["metrics"]
    table = sklearn.cluster.contingency_matrix(truth, given)
    (_, extra), (missed, both) = sklearn.cluster.pair_confusion_matrix(truth, given)
    expected = {
        "purity": table.max(axis=0).sum() / 60,
        "inverse_purity": table.max(axis=1).sum() / 60,
        "pairwise_f1": 2 * both / (2 * both + extra + missed),
        "adjusted_rand": sklearn.adjusted_rand_score(truth, given),
        "v_measure": sklearn.v_measure_score(truth, given),
    }
    assert {name: ours[name] for name in expected} == pytest.approx(expected)


def bcubed(ours, theirs):
    return fmean(
        fmean(
            min(shared, len(theirs[one] & theirs[other])) / shared
            for other in ours
            if (shared := len(ours[one] & ours[other]))
        )
        for one in ours
    )


@pytest.mark.parametrize("seed", range(10))
def test_overlapping_classes_follow_the_definitions(seed, monkeypatch):
    monkeypatch.setattr(class_metrics, "_COMPARISONS_AT_ONCE", 50)
    rng = random.Random(seed)
    given, truth = (
        {f"t{n}": set(rng.sample(range(6), rng.randint(1, most))) for n in range(40)}
        for most in (3, 1 + seed % 3)
    )
    result = result_of(as_listing(given | {"stranger": {1}}), as_listing(truth))
    ours, theirs = (
        {(a, b) for a, b in combinations(side, 2) if side[a] & side[b]} for side in (given, truth)
    )
    expected = {
        "bcubed_precision": bcubed(given, truth),
        "bcubed_recall": bcubed(truth, given),
        "pairwise_f1": 2 * len(ours & theirs) / (len(ours) + len(theirs)),
    }
    assert {name: result["metrics"][name] for name in expected} == pytest.approx(expected)
    assert set(result["undefined"]) == {"purity", "inverse_purity", "adjusted_rand", "v_measure"}


def test_what_cannot_be_computed_has_a_reason(monkeypatch):
    alone = listing(KIND, "owl\t1\nbat\t2")
    assert set(result_of(alone, alone)["undefined"]) == {"pairwise_f1", "adjusted_rand"}
    apart = result_of(alone, listing(KIND, "emu\t1"))
    assert (apart["metrics"]["coverage"], len(apart["undefined"])) == (0, 8)
    monkeypatch.setattr(class_metrics, "_MOST_COMPARISONS", 1)
    assert result_of(alone, alone)["undefined"]["bcubed_f1"] == class_metrics.TOO_ENTANGLED


def test_the_match_rule_applies_and_class_names_do_not_sign():
    given = listing(KIND, "owls\t1\nbats\t1")
    first, second = (listing(KIND, f"owl\t{name}\nbat\t{name}") for name in "ab")
    assert result_of(given, first, match="stem", language="en")["metrics"]["coverage"] == 1
    assert result_of(given, first)["signature"] == result_of(given, second)["signature"]


def test_a_class_looks_the_same_whoever_gave_it(tmp_path):
    setup = setup_of(KIND, index_of(tmp_path, {"a.txt": "We saw an owl near Oslo at night."}))
    one = items(KIND, "OWL\tc7\noslo\tc7\nÉmu\tc7\nowl\tc8\nOslo\tc8\némU\tc8")
    other = items(KIND, '[["ému", "Owl", "OSLO"]]', "a.json")
    assert one["key"].to_list() == other["key"].to_list()
    [shown] = KIND.show(one, setup)
    assert [shown] == KIND.show(other, setup)
    assert shown["terms"] == ["ému", "Oslo", "owl"]
    assert KIND.more_context(shown, setup, 5, None, 2)["lines"][0]["match"] == "owl"
    assert KIND.more_context(shown, setup, 5, None, 3) == {}


def test_a_correction_strikes_out_and_adds():
    data = {"terms": ["Bat", "Bird", "Owl"], "head": "Bird"}
    sent = {"intruders": ["BIRD", "bat"], "missing": [" wren ", "owl", "Wren"]}
    correction = KIND.clean_correction(sent, {"terms": ["bat", "bird", "owl"]})
    assert KIND.correction_text(correction) == "Strike out: bat; bird. Add: wren."
    assert KIND.corrected(data, correction) == {"terms": ["Owl", "wren"], "head": None}


@pytest.mark.parametrize(
    "sent", [[], {}, {"intruders": ["emu"]}, {"missing": "emu"}, {"missing": [1]}, {"text": "a"}]
)
def test_a_bad_correction_is_refused(sent):
    with pytest.raises(ValueError, match=r"correction is|struck out"):
        KIND.clean_correction(sent, {"terms": ["owl"]})
