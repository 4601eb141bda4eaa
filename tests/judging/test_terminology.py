import csv
import io
import json

import openpyxl
import pytest
from rdflib import RDF, SKOS, Graph
from translate.storage.tbx import tbxfile

from scoring.formats.reading import ReadOptions
from scoring.kinds import all_kinds
from tests.support.cast import Cast

TRACK = "tracks/terms/"
GOOD = {"heat pump", "valve", "compressor", "wind turbine"}


def statuses(cast, **filters):
    return {
        row["text"]: row["status"] for row in cast.call("get", "terminology/", filters)["entries"]
    }


def decide(cast, status, *keys, track=TRACK, expect=None, **changes):
    fields = {"keys": keys, "status": status, "changes": changes}
    return cast.call("post", f"{track}decisions/", fields, expect=expect)


@pytest.fixture
def judged(cast):
    cast.judge.rate(lambda text: 5 if text in GOOD else 2)
    return cast


def test_the_browser_lists_every_item_and_pages_across_rated_and_unrated(cast):
    rated = cast.judge.rate(lambda text: 4, count=3)
    everything = statuses(cast)
    assert list(everything.values()) == ["accepted"] * 3 + ["unjudged"] * 4
    assert list(everything)[:3] == sorted(rated)
    paged = [text for offset in (0, 2, 4, 6) for text in statuses(cast, offset=offset, limit=2)]
    assert paged == list(everything)
    assert [text.lower() for text in statuses(cast, search="VALV")] == ["valve"]
    assert set(statuses(cast, min_rating=4)) == set(rated)


def test_an_organiser_overrules_and_corrects_without_touching_the_figures(judged):
    before = judged.estimates()
    decide(judged, "rejected", "wind turbine")
    decide(judged, "validated", "the cold", text="cold  air")
    assert statuses(judged, status="validated") == {"cold air": "validated"}
    assert set(statuses(judged, status="accepted")) == GOOD - {"wind turbine"}
    assert judged.estimates() == before
    decide(judged, "undecided", "wind turbine")
    assert statuses(judged)["wind turbine"] == "accepted"
    decide(judged, "validated", "absent", expect=400)
    decide(judged, "validated", "house", text="", expect=400)


def test_enrichment_makes_a_version_with_provenance_and_the_old_scores_stay(judged):
    path = f"{TRACK}references/{judged.track.references.get().pk}/enrichment/"
    before = judged.call("get", f"{TRACK}scores/")["results"]
    assert [row["text"] for row in judged.call("get", path)["entries"]] == ["valve", "wind turbine"]
    judged.call("post", path, {"keys": ["house"]}, expect=400)
    provenance = judged.call("post", path, {"keys": ["valve"]})["provenance"]
    verdict = {"panel": "Terminology", "rating": 5, "judges": 1, "accepted": True}
    assert provenance["added"] == [{"text": "valve", "status": "accepted", "verdicts": [verdict]}]
    assert [row["text"] for row in judged.call("get", path)["entries"]] == ["wind turbine"]

    # Loading the campaign file again must not undo it.
    after = Cast(judged.file).call("get", f"{TRACK}scores/")["results"]
    assert after[::2] == before
    assert [(row["reference"], row["metrics"]["found"]) for row in after[1::2]] == [
        ("goldenrod (enriched, version 2)", 3)
    ] * 2
    assert "favours the systems that were pooled" in judged.page("report.html")


@pytest.mark.parametrize("track", ["bread-relations", "bread-pairs"])
def test_a_list_enriched_with_all_the_noise_leaves_none(example, track):
    for judge in example.judges:
        judge.rate(lambda text: 5)
    (reference,) = example.call("get", f"tracks/{track}/")["references"]
    path = f"tracks/{track}/references/{reference['id']}/enrichment/"
    keys = [row["key"] for row in example.call("get", path)["entries"]]
    example.call("post", path, {"keys": keys})
    old, new, *_ = (
        row["metrics"] for row in example.call("get", f"tracks/{track}/scores/")["results"]
    )
    assert (old["noisy"] > 0, new["noisy"], new["expected"]) == (
        True,
        0,
        old["expected"] + len(keys),
    )


def test_the_index_gives_each_kept_term_its_documents(judged):
    table = judged.call("get", "terminology.csv").decode("utf-8-sig")
    assert [
        (row["term"], row["document"], int(row["occurrences"]))
        for row in csv.DictReader(io.StringIO(table))
    ] == [
        ("compressor", "pumps.txt", 2),
        ("heat pump", "pumps.txt", 2),
        ("heat pump", "pipes.txt", 1),
        ("valve", "pipes.txt", 2),
        ("valve", "pumps.txt", 1),
    ]


@pytest.fixture
def validated(example):
    """A few validated items of each kind, some of them awkward to write."""

    def validate(track, search, **changes):
        (entry,) = example.call("get", "terminology/", {"track": track, "search": search})[
            "entries"
        ]
        decide(example, "validated", entry["key"], track=f"tracks/{track}/", **changes)

    validate("bread-terms", "cold night", text='=1+1 <&> "é"')
    validate("bread-terms", "half hour", text="{=A1}")
    validate("bread-relations", "boule")
    validate("bread-relations", "crumb")
    validate("bread-relations", "(related)")
    validate("bread-pairs", "miette", target="mie")
    validate("bicycle-classes", "rotor", terms=["rotor", "brake pad"], head="rotor")
    return example


TERMS = {
    '=1+1 <&> "é"',
    "{=A1}",
    "boule",
    "loaf",
    "crumb",
    "yeast",
    "fermentation",
    "rotor",
    "brake pad",
}


def test_skos_reads_back_equal_through_rdflib_and_our_own_reader(validated):
    exported = validated.call("get", "terminology.ttl")
    graph = Graph().parse(data=exported, format="turtle")
    concepts = set(graph.subjects(RDF.type, SKOS.Concept))
    labels = {
        (each, label.language): str(label)
        for each in concepts
        for label in graph.objects(each, SKOS.prefLabel)
    }

    def pairs(verb):
        return {
            (labels[one, "en"], labels[other, "en"]) for one, other in graph.subject_objects(verb)
        }

    assert {labels[each, "en"] for each in concepts} == TERMS
    assert {
        (labels[each, "en"], text) for (each, language), text in labels.items() if language == "fr"
    } == {("crumb", "mie")}
    assert pairs(SKOS.broader) == {("boule", "loaf"), ("crumb", "loaf")}
    assert pairs(SKOS.related) == {("yeast", "fermentation"), ("fermentation", "yeast")}
    assert {labels[each, "en"] for each in graph.objects(None, SKOS.member)} == {
        "rotor",
        "brake pad",
    }
    ours = all_kinds()["terms"].read(
        exported, "terms.ttl", ReadOptions(language="en"), ranking=False
    )
    assert set(ours.records["text"]) == TERMS


def test_tbx_reads_back_equal_through_translate_toolkit(validated):
    units = tbxfile.parsestring(validated.call("get", "terminology.tbx")).units
    assert {unit.source: unit.target or None for unit in units} == dict.fromkeys(TERMS) | {
        "crumb": "mie"
    }


def test_the_workbook_holds_every_kind_as_text(validated):
    book = openpyxl.load_workbook(io.BytesIO(validated.call("get", "terminology.xlsx")))
    assert book.sheetnames == ["Terms", "Relations", "Classes", "Equivalents", "Index"]
    assert {(cell.value, cell.data_type) for cell in book["Terms"]["A"][1:]} == {
        (term, "s") for term in TERMS
    }
    assert ("crumb", "loaf", "part of") in list(book["Relations"].values)


def test_an_experts_marks_become_a_reference_list(cast):
    cast.call("patch", f"corpora/{cast.track.corpus_id}/", {"sample": ["pumps.txt"]})
    asked = cast.call(
        "post", f"{TRACK}markings/", {"judge": "judge-1", "name": "mine", "expertise": "novice"}
    )
    path, api = f"/api/v1/markings/{asked['id']}/", cast.judge.api
    page = api.get(path).json()
    assert (page["document_name"], page["documents"], "goldenrod" in json.dumps(page)) == (
        "pumps.txt",
        1,
        False,
    )
    assert api.post(path).status_code == 400
    cast.upload(f"{TRACK}references/", "mine.txt", "somebody else's\n")
    marks = ["Heat pump", "heat  pump", "house", "- valve", "1. x", "NA"]
    for text in marks:
        api.patch(path, {"text": text}, format="json")
    api.patch(path, {"text": "HOUSE", "marked": False}, format="json")
    assert api.post(path).json()["marks"] == ["Heat pump", "- valve", "1. x", "NA"]
    reference = cast.call("get", TRACK)["references"][-1]
    assert [reference[name] for name in ("name", "entries", "scope", "expertise")] == [
        "mine (marked)",
        4,
        "sample",
        "novice",
    ]
    missing = cast.call(
        "get",
        f"{TRACK}entries/",
        {"system": "quillon", "reference": "mine (marked)", "status": "missing"},
    )
    assert [entry["text"] for entry in missing["entries"]] == ["- valve", "1. x", "NA"]
