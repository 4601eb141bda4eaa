"""Each further kind judged by keyboard, and what an organiser makes of the ratings."""

import csv
import io

import pytest
from playwright.sync_api import expect

from tests.support.material import EXAMPLE
from tests.support.server import Installation

CAMPAIGN = "campaigns/arc-a3/"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("kinds")) as installation:
        loaded = installation.json("load", EXAMPLE)
        installation.start()
        installation.token = loaded["organiser"]["token"]
        yield installation


def call(server, method, path, data=None):
    return server.client(server.token).call(method, CAMPAIGN + path, data)


def sit(server, track, name, **panel):
    judge = call(server, "POST", "judges/", {"name": name})
    call(server, "POST", f"tracks/{track}/panels/", {"slug": name, "judges": [name], **panel})
    return judge


def start(server, visit, track, name, **panel):
    page = visit(sit(server, track, name, **panel)["link"])
    expect(page.get_by_role("button", name="Start")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.locator("#item h1")).to_be_visible()
    return page


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def stored(server, page, name):
    expect(page.get_by_text("All saved", exact=True)).to_be_visible()
    table = call(server, "GET", "judgments.csv").decode("utf-8-sig")
    rows = csv.DictReader(io.StringIO(table))
    return [(r["criterion"], r["value"], r["correction"]) for r in rows if r["judge"] == name]


def organiser(server, visit):
    page = visit(server.json("link")["link"])
    expect(page.get_by_role("heading", name="Campaigns")).to_be_visible()
    return page


def test_a_relation_is_rated_and_reversed(server, visit, inspect):
    page = start(server, visit, "bread-relations", "relation")
    while page.locator("#item h1").inner_text() != "baguette is a kind of loaf":
        press(page, "l")
    expect(page.locator("#item mark").first).to_be_visible()
    expect(page.locator("#item svg")).to_be_visible()
    inspect(page, "judge-relation")
    press(page, "e", "Tab", "Space", "Escape", "2")
    ((criterion, value, correction),) = stored(server, page, "relation")
    assert (criterion, value, "other way" in correction or "revers" in correction) == (
        "validity",
        "2",
        True,
    )


def test_a_terms_relations_are_rated_as_a_whole(server, visit, inspect):
    page = start(server, visit, "bread-relations", "whole", unit="term")
    inspect(page, "judge-relation-set")
    press(page, "4", "2")
    assert stored(server, page, "whole") == [("coherence", "4", ""), ("comprehensiveness", "2", "")]


def test_a_class_is_rated_with_an_intruder_struck_out_and_a_member_added(server, visit, inspect):
    page = start(server, visit, "bicycle-classes", "class")
    press(page, "e", "ArrowRight", "x", "e")
    page.keyboard.type("saddle")
    inspect(page, "judge-class")
    intruder = page.locator(".term-set .word").nth(1).inner_text()
    press(page, "Enter", "4", "3", "5")
    rows = stored(server, page, "class")
    assert [row[:2] for row in rows] == [
        ("validity", "4"),
        ("coherence", "3"),
        ("comprehensiveness", "5"),
    ]
    assert all(term in rows[0][2] for term in (intruder, "saddle"))


def test_a_pair_is_rated_with_a_concordance_in_each_language(server, visit, inspect):
    page = start(server, visit, "bread-pairs", "pair")
    while "levain" not in page.locator("#item h1").inner_text():
        press(page, "l")
    expect(page.locator('[lang="en"] mark').first).to_have_text("yeast")
    expect(page.locator('[lang="fr"] mark').first).to_have_text("levain")
    inspect(page, "judge-pair")
    press(page, "e", "Control+a")
    page.keyboard.type("levure")
    press(page, "Enter", "2")
    assert stored(server, page, "pair") == [("equivalence", "2", "levure")]

    page = organiser(server, visit)
    page.goto(f"{server.url}/{CAMPAIGN}terminology/?track=bread-pairs")
    page.get_by_role("link", name="yeast → levain").click()
    inspect(page, "entry")
    page.get_by_role("button", name="Apply and validate").click()
    expect(page.get_by_role("row", name="yeast → levure")).to_contain_text("validated")


def test_a_documents_descriptors_are_rated_beside_its_text(server, visit, inspect):
    page = start(server, visit, "bread-index", "document")
    expect(page.locator("#item")).to_contain_text("baker")
    inspect(page, "judge-indexing")
    press(page, "5", "1")
    assert stored(server, page, "document") == [
        ("selectivity", "5", ""),
        ("exhaustiveness", "1", ""),
    ]


def test_an_expert_marks_terms_and_hands_in_a_list(server, visit, inspect):
    judge = call(server, "POST", "judges/", {"name": "marker"})
    page = organiser(server, visit)
    page.goto(f"{server.url}/{CAMPAIGN}tracks/bicycle-terms/")
    page.get_by_role("link", name="ask an expert").click()
    page.get_by_label("Expert:").select_option(label="marker")
    page.get_by_role("button", name="Ask for the list").click()
    inspect(page, "markings")

    expert = visit(judge["link"])
    expert.get_by_role("link", name="marker's list").click()
    expect(expert.locator("#text")).to_contain_text("drivetrain")
    # A drag that stops short at both ends.
    expert.evaluate(
        """() => {
          const text = document.getElementById("text").firstChild;
          const start = text.data.indexOf("ain gau");
          getSelection().setBaseAndExtent(text, start, text, start + 7);
        }"""
    )
    expect(expert.get_by_label("Term", exact=True)).to_have_value("chain gauge")
    press(expert, "Enter")
    expect(expert.locator("#text mark")).to_have_text(["chain gauge"])
    # The term is added before the next document has arrived.
    expert.evaluate(
        """() => {
          const send = fetch;
          window.fetch = async (url, options) => {
            await new Promise((go) => setTimeout(go, options.method === "PATCH" ? 500 : 0));
            return send(url, options);
          };
          document.getElementById("next").click();
          document.getElementById("term").value = "spoke";
          document.getElementById("add").requestSubmit();
        }"""
    )
    expect(expert.locator("#text mark")).to_have_text(["spoke", "spoke"])
    expect(expert.locator("#place")).to_have_text("2-wheels.txt (2 of 2)")
    expect(expert.locator("#marks li")).to_have_count(2)
    inspect(expert, "judge-marking")
    expert.get_by_role("button", name="Hand in").click()
    expect(expert.get_by_text("the organiser has your list")).to_be_visible()
    reference = call(server, "GET", "tracks/bicycle-terms/")["references"][-1]
    assert (reference["name"], reference["entries"]) == ("marker's list", 2)


def test_accepted_noise_enriches_a_list_and_fills_the_terminology(server, visit, inspect):
    for track in ("bread-terms", "bread-relations"):
        judge = server.client(sit(server, track, f"for-{track}")["token"])
        for lent in judge.call("POST", "assignments/", {"count": 100})["assignments"]:
            rating = 5 if any(word in lent["item"]["text"] for word in ("flour", "oven")) else 2
            answer = {"ratings": dict.fromkeys(lent["criteria"], rating)}
            judge.call("PUT", f"assignments/{lent['id']}/judgment/", answer)

    page = organiser(server, visit)
    page.goto(f"{server.url}/{CAMPAIGN}tracks/bread-terms/")
    page.get_by_role("link", name="professional").click()
    page.get_by_role("link", name="Enrich").click()
    page.get_by_label("Add oven", exact=True).uncheck()
    inspect(page, "enrich")
    page.get_by_role("button", name="Make version 2").click()
    page.get_by_text("Version 2 adds 3 items").click()
    expect(page.locator("details.card td:first-child")).to_have_text(
        ["Dutch oven", "rye flour", "wheat flour"]
    )
    page.get_by_role("link", name="Scores").click()
    for name in ("professional", "professional (enriched, version 2)"):
        expect(page.get_by_role("heading", name=f"Against “{name}”")).to_be_visible()

    page.goto(f"{server.url}/{CAMPAIGN}terminology/?min_rating=4")
    page.get_by_label("Tick oven", exact=True).check()
    page.get_by_role("button", name="Reject").click()
    expect(page.get_by_role("row", name="Tick oven oven")).to_contain_text("rejected")
    expect(page.get_by_text("Around “flour”")).to_be_visible()
    inspect(page, "terminology")
    with page.expect_download() as download:
        page.get_by_role("button", name="SKOS").click()
    assert '"rye flour"@en' in download.value.path().read_text()
    page.get_by_role("button", name="Index of the corpus").click()
    inspect(page, "corpus-index")

    pages = {
        "new-track-relations": "new-track/?kind=relations",
        "types": "tracks/bread-relations/types/",
        "scores-relations": "tracks/bread-relations/scores/",
        "scores-classes": "tracks/bicycle-classes/scores/",
        "scores-indexing": "tracks/bread-index/scores/",
        "compare": "tracks/bread-terms/compare/",
        "changes": "tracks/bread-terms/changes/?system=phrases&version=1&change=alone",
    }
    for name, path in pages.items():
        page.goto(f"{server.url}/{CAMPAIGN}{path}")
        expect(page.locator("[data-reload]")).to_have_count(0)
        inspect(page, name)
