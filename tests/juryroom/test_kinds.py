"""Every kind on the shared machinery, through the example campaign."""

import json

import pytest

from tests.support.cast import Cast, as_file
from tests.support.material import EXAMPLE

RELATIONS = "tracks/bread-relations/"


def results_of(cast, track):
    return {
        (row["system"], row["reference"]): row
        for row in cast.call("get", f"{track}scores/")["results"]
    }


def test_every_panel_can_be_judged_blind_to_the_end_and_reported(example):
    sent = json.dumps([judge.borrow(200) for judge in example.judges]).lower()
    giveaways = ("patterns", "aligner", "clusters", "keywords", "has_kind", '"isa"', "professional")
    assert [giveaway for giveaway in giveaways if giveaway in sent] == []
    for judge in example.judges:
        judge.rate(lambda text: 4)
    for track in example.report()["tracks"]:
        assert track["results"]
        for panel in track["panels"]:
            assert panel["items_judged"] == panel["pool"] > 0
            means = [row["mean"]["value"] for each in panel["criteria"] for row in each["systems"]]
            assert means == pytest.approx([4] * len(means))
        for page in ("", "scores/", "compare/", "settings/", "new-panel/"):
            example.page(f"tracks/{track['slug']}/{page}")
    assert "Matching lists hardly measures indexing" in example.page("report.html")


def test_loading_the_example_again_makes_no_new_version(example):
    before = example.call("get", "tracks/")
    assert Cast(EXAMPLE).call("get", "tracks/") == before


def test_types_are_mapped_by_the_form_and_the_scores_follow(example):
    def found():
        result = results_of(example, RELATIONS)["patterns", "thesaurus"]
        return {name: own["found"] for name, own in result["by_type"].items() if own["found"]}

    assert found() == {"broader": 6, "related": 1}
    form = example.browser.get(f"{example.root}{RELATIONS}types/").context["form"]
    sent = {field.name: field.value() for field in form if field.value()}
    (reversal,) = (
        row["inverse"].name for _, rows in form.tables for row in rows if row["own"] == "HAS_KIND"
    )
    del sent[reversal]
    example.browser.post(f"{example.root}{RELATIONS}types/", sent)
    assert found() == {"broader": 4, "related": 1}


def test_changing_the_mapping_orphans_no_judgment(example):
    def judged():
        (criterion,) = example.call("get", f"{RELATIONS}panels/terminology/results/")["criteria"]
        return [(row["items"], row["judged"], row["mean"]["value"]) for row in criterion["systems"]]

    example.named["baker"].rate(lambda text: 1 + len(text) % 5, panel="bread-relations/terminology")
    before = judged()
    system = example.call("get", RELATIONS)["systems"][0]["id"]
    example.call("patch", f"{RELATIONS}systems/{system}/", {"type_map": {"ISA": "sort of"}})
    example.call("patch", RELATIONS, {"options": {"symmetric": ["broader"], "untyped": True}})
    assert judged() == before
    assert example.named["baker"].borrow(panel="bread-relations/terminology") == []


def test_a_track_with_no_corpus_or_reference_words_its_own_relation(cast):
    fields = {"slug": "kinds", "kind": "relations", "options": {"untyped_wording": "is a kind of"}}
    cast.call("post", "tracks/", fields)
    cast.upload("tracks/kinds/submissions/", "run.tsv", "oak\ttree\n")
    cast.call("post", "tracks/kinds/panels/", {"slug": "kinds"})
    (lent,) = cast.judge.borrow(panel="kinds")
    assert [lent["item"][name] for name in ("text", "source", "target", "type")] == [
        "oak is a kind of tree",
        "oak",
        "tree",
        None,
    ]
    assert "silence is unknown" in cast.page("report.html")


def test_an_option_that_the_kind_lacks_is_refused(cast):
    refusal = cast.call(
        "post",
        "tracks/",
        {"slug": "r", "kind": "relations", "options": {"typed": True}},
        expect=400,
    )
    assert "untyped, undirected" in refusal["detail"]


def test_a_file_for_each_document_makes_one_list(example):
    files = [
        as_file("1-dough.txt", "- flour\n- gluten\n"),
        as_file("3-baking.txt", "1. crust\n2. oven\n"),
    ]
    root = f"{example.root}tracks/bread-index/"
    example.browser.post(f"{root}upload/", {"role": "submission", "file": files, "together": "on"})
    example.page("tracks/bread-index/uploads/")
    prefix = f"upload-{example.campaign.tracks.get(kind='indexing').uploads.last().pk}"
    example.browser.post(
        f"{root}uploads/", {f"{prefix}-name": "prompt", f"{prefix}-scope": "corpus"}
    )
    metrics = results_of(example, "tracks/bread-index/")["prompt", "bread-index"]["metrics"]
    assert (metrics["submitted"], metrics["found"]) == (4, 3)


def test_types_that_would_tell_systems_apart_are_pointed_out_until_mapped(example):
    assert not [note for note in example.notes if "types" in note]
    added = example.upload(f"{RELATIONS}submissions/", "late.tsv", "boule\tloaf\tACME_ISA\n")
    assert "Map types" in example.page(RELATIONS)
    assert "name their types differently" in Cast(EXAMPLE).notes[-1]
    example.call(
        "patch", f"{RELATIONS}systems/{added['id']}/", {"type_map": {"ACME_ISA": "broader"}}
    )
    assert "Map types" not in example.page(RELATIONS)
