import json
import re
from dataclasses import asdict

import pytest

from scoring.formats.reading import ReadOptions
from scoring.kinds.base import APPLICATIONS, Listing, ScoreOptions, Setup
from scoring.pool import build_pool
from scoring.relations import sets
from tests.scoring.relations.lists import KIND, listing


def pool_of(*listings, unit="relation", options=None):
    return build_pool([KIND.items(each, options or ScoreOptions(), unit) for each in listings])


def show(*listings, unit="relation", index=None, **own):
    options = ScoreOptions(own=own)
    pool = pool_of(*listings, unit=unit, options=options).select("key", "text", "data")
    return KIND.show(pool, Setup(options, unit, index, pool=pool.lazy()))


def test_same_statement_from_two_systems_is_pooled_once():
    other = listing(
        "Rotor Hub HAS", "b a related", type_map={"has": {"type": "In", "inverse": True}}
    )
    pool = pool_of(listing("hub rotor in", "a b related"), other)
    assert pool.select("key", "type", "systems").rows() == [
        ("a\trelated\tb", "related", [0, 1]),
        ("hub\tin\trotor", "in", [0, 1]),
    ]


@pytest.mark.parametrize("unit", KIND.units)
def test_scoring_options_leave_the_pool_as_it_is(unit):
    run = listing("hubs rotor in", "rotor hub in", "hub rotor on")
    options = ScoreOptions("stem", 1, "en", own={"untyped": True, "undirected": True})
    assert pool_of(run, unit=unit, options=options).equals(pool_of(run, unit=unit))


@pytest.mark.parametrize("unit", KIND.units)
def test_nothing_shown_depends_on_who_gave_it(unit, index):
    data = b"source\ttarget\ttype\tsentence\nPlc\tMILL\tPART-OF\tTelltale.\nBLADE\tMill\tPART-OF\t"
    loud = Listing("loud", KIND.read(data, "loud.tsv", ReadOptions(), ranking=True).records)
    quiet = listing("blade mill part-of", "plc mill part-of")
    for corpus in (index, None):
        assert show(loud, unit=unit, index=corpus) == show(quiet, unit=unit, index=corpus)
    assert "PLC is part of mill" in show(loud, unit=unit, index=index)[-1]["text"]


@pytest.mark.parametrize("unit", KIND.units)
@pytest.mark.parametrize("application", APPLICATIONS)
def test_judges_words_give_nothing_away(application, unit, index):
    rubrics = KIND.rubrics(application, unit)
    assert [len(rubrics[name].points) for name in KIND.units[unit].default_criteria] in (
        [5],
        [5, 5],
    )
    shown = show(listing("blade rotor", "blade tower"), unit=unit, index=index)
    sent = json.dumps([KIND.guidelines(application, unit), *map(asdict, rubrics.values()), shown])
    assert re.findall("system|rank|score|reference", sent, re.IGNORECASE) == []


def test_sentences_follow_the_tracks_wording():
    run = listing("a b", "c d partOf", "e f Feeds", "g h odd")
    shown = show(run, wording=["FEEDS = supplies"], untyped_wording="is a kind of")
    assert [(item["text"], item["type"]) for item in shown] == [
        ("a is a kind of b", None),
        ("c is part of d", "partof"),
        ("e supplies f", "feeds"),
        ("g has the relation “odd” to h", "odd"),
    ]
    assert "passages" not in shown[0]


def test_passages_come_nearest_first_and_from_different_documents(index):
    [item] = show(listing("blade rotor"), index=index)
    assert [tuple(each.values())[:4] for each in item["passages"]] == [
        ("a.txt", "Later on, the ", "rotor", " "),
        ("b.txt", "A ", "blade", " that ices up will soon unbalance a large "),
        ("a.txt", "Each ", "blade", " is bolted to the hub of the "),
    ]
    setup = Setup(ScoreOptions(), "relation", index)
    assert KIND.more_context(item, setup, 20, None, 0) == {"lines": item["passages"]}
    assert KIND.more_context(item, setup, 0, 1, 0)["passage"]["after"].endswith("the mill.")
    assert KIND.more_context(item, setup, 0, 9, 0) == {"passage": None}
    assert KIND.more_context(item, setup, 1, None, 2)["lines"][0]["match"] == "rotor"


@pytest.mark.parametrize(
    ("pair", "lines"),
    [
        ("wind_turbine turbine", [1, 1]),
        ("turbine gearbox", [1, 1]),
        ("gearbox tower", [1, 1]),
        ("hub ocean", [1, 0]),
        ("rotor rotor", [1, 1]),
    ],
    ids=["nested", "far apart", "next document", "absent", "itself"],
)
def test_terms_that_never_meet_get_a_line_each(index, pair, lines):
    [item] = show(listing(pair), index=index)
    assert (item["together"], item["passages"]) == (0, [])
    assert [len(term["lines"]) for term in item["apart"]] == lines


def test_graph_is_bounded_and_puts_shared_neighbours_first():
    spokes = [f"n{n} b" for n in range(10, 40)]
    item = show(listing("a b", "b a", "a n39", "x y", *spokes))[0]
    links = [(link["source"], link["target"]) for link in item["graph"]["links"]]
    assert links == [("b", "a"), ("a", "n39"), ("n39", "b"), ("n10", "b"), ("n11", "b")]
    assert item["graph"]["more"] == 27


def test_identical_sets_are_pooled_once_whatever_their_order():
    runs = listing("a b x", "a c x", "d d x"), listing("A c x", "a b X"), listing("a b x")
    pool = pool_of(*runs, unit="term")
    terms = [key.split("\t")[0] for key in pool["key"]]
    assert sorted(zip(terms, pool["systems"].to_list(), strict=True)) == [
        ("a", [0, 1]),
        ("a", [2]),
        ("b", [0, 1, 2]),
        ("c", [0, 1]),
        ("d", [0]),
    ]
    assert show(runs[0], unit="term")[-1]["total"] == 1


def test_large_set_is_cut_and_says_so(monkeypatch):
    run = listing(*(f"n{n} hub" for n in range(100)), "hub rotor")
    whole = show(run, unit="term")
    assert (whole[0]["total"], len(whole[0]["relations"])) == (101, sets.RELATIONS_KEPT)
    assert whole[0]["relations"][0]["target"] == "rotor"
    monkeypatch.setattr(sets, "_RELATIONS_AT_ONCE", 7)
    assert show(run, unit="term") == whole


@pytest.mark.parametrize("unit", KIND.units)
def test_empty_list_shows_nothing(unit, index):
    assert show(listing(), unit=unit, index=index) == []


@pytest.fixture
def shown():
    return show(listing("a b Broader", "c d related"), wording=["part = is in"])[0]


@pytest.mark.parametrize(
    ("correction", "text", "fields"),
    [
        ({"reverse": True}, "type “broader”, reversed", ("b", "A", "Broader")),
        ({"type": "PART", "reverse": False}, "type “part”", ("A", "b", "part")),
        ({"type": "related", "reverse": True}, "type “related”", ("A", "b", "related")),
    ],
)
def test_corrections(shown, correction, text, fields):
    cleaned = KIND.clean_correction(correction, shown)
    data = {"source": "A", "target": "b", "type": "Broader"}
    assert KIND.correction_text(cleaned) == text
    assert KIND.corrected(data, cleaned) == dict(zip(KIND.fields, fields, strict=True))


@pytest.mark.parametrize(
    "correction",
    ["part", {}, {"text": "x"}, {"type": "new"}, {"type": 1}, {"reverse": "yes"}, {"type": ""}],
)
def test_corrections_that_are_malformed_or_change_nothing_are_refused(shown, correction):
    with pytest.raises(ValueError, match=r"correction|reverse"):
        KIND.clean_correction(correction, shown)
