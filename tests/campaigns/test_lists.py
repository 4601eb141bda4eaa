import csv
import io

import pytest

from campaigns import jobs
from campaigns.models import Upload
from tests.support.cast import as_file, content_of

SUBMISSIONS = "tracks/terms/submissions/"
ALPHABETICAL = "air\nboiler\ncoil\ncompressor\nduct\nfan\ngas\nheat pump\npipe\nvalve\n"
AWKWARD = ["NA", "007", "=x", "a, b", '"', "<script>alert(1)</script>", "@sum"]


def metrics(cast, system):
    results = cast.call("get", "tracks/terms/scores/")["results"]
    return next(result for result in results if result["system"] == system)["metrics"]


def entries(cast, status, system="zephyrine", **more):
    query = {"system": system, "reference": "goldenrod", "status": status, **more}
    return cast.call("get", "tracks/terms/entries/", query)


def stored_files(settings):
    return {path for path in settings.MEDIA_ROOT.rglob("*") if path.is_file()}


def test_a_system_is_scored_against_the_reference(cast):
    assert metrics(cast, "zephyrine") == {
        "submitted": 5,
        "expected": 5,
        "found": 2,
        "missing": 3,
        "noisy": 3,
        "precision": 0.4,
        "recall": 0.4,
        "f1": 0.4,
        "noise": 0.6,
        "silence": 0.6,
        "average_precision": pytest.approx((1 / 1 + 2 / 4) / 5),
        "precision@100": 0.02,
    }


def test_the_three_lists_can_be_browsed_and_searched(cast):
    def texts(status, **more):
        return [entry["text"] for entry in entries(cast, status, **more)["entries"]]

    assert texts("found") == ["Heat Pump", "compressor"]
    assert texts("missing") == ["refrigerant", "expansion valve", "boiler"]
    assert texts("noisy") == ["valve", "the cold", "house"]
    assert texts("missing", search="VÂLVE") == ["expansion valve"]
    assert "expansion valve" in cast.page("tracks/terms/entries/?status=missing&search=valve")


def test_recall_is_also_given_over_the_terms_in_the_tested_texts(cast):
    def in_texts():
        found = cast.call("get", "tracks/terms/scores/")["in_texts"]
        recall = {row["system"]: (row["found"], row["expected"]) for row in found["results"]}
        return recall, {row["system"]: row["absent_share"] for row in found["systems"]}

    assert in_texts() == (
        {"zephyrine": (2, 4), "quillon": (2, 4)},
        {"zephyrine": 0, "quillon": 0.25},
    )
    cast.call("patch", f"corpora/{cast.track.corpus_id}/", {"sample": ["pipes.txt"]})
    assert in_texts() == (
        {"zephyrine": (1, 2), "quillon": (2, 2)},
        {"zephyrine": 0.6, "quillon": 0.25},
    )


def test_a_refused_upload_names_its_lines_and_changes_nothing(cast, settings):
    before = cast.call("get", "tracks/terms/"), stored_files(settings), Upload.objects.count()
    bad = "term,score\npump,3\nvalve,high\nfan,1\ncoil,0.5\nduct,low\n"
    refusal = cast.upload(SUBMISSIONS, "zephyrine.csv", bad, expect=400)
    assert [problem["line"] for problem in refusal["problems"]] == [3, 6]
    assert (
        cast.call("get", "tracks/terms/"),
        stored_files(settings),
        Upload.objects.count(),
    ) == before


def test_a_preview_says_how_the_file_was_read_and_adds_nothing(cast):
    table = "Our run\n\nterm;score\nvanne à bille;0,9\npompe;0,4\n".encode("cp1252")
    reading = cast.upload(SUBMISSIONS, "run.csv", table, preview=True)["reading"]
    assert [(row["text"], row["score"]) for row in reading["first"]] == [
        ("vanne à bille", 0.9),
        ("pompe", 0.4),
    ]
    assert "semicolon" in str(reading["facts"])
    assert cast.track.systems.count() == 2


def test_an_alphabetical_list_is_asked_about_and_no_depth_cuts_it_if_unranked(load):
    cast = load(track="depth = 2")
    refusal = cast.upload(SUBMISSIONS, "sorted.txt", ALPHABETICAL, expect=400)
    assert refusal["problems"][0]["option"] == "ranked"
    cast.upload(SUBMISSIONS, "sorted.txt", ALPHABETICAL, ranked=False)
    scored = metrics(cast, "sorted")
    assert (scored["submitted"], scored["average_precision"], scored["precision@100"]) == (
        10,
        None,
        None,
    )
    assert metrics(cast, "zephyrine")["submitted"] == 2
    assert "the list is unranked" in cast.page("tracks/terms/scores/")
    assert cast.estimates()["sorted"]["items"] == 10


def test_the_form_adds_nothing_until_its_question_is_answered(cast):
    sent = {"role": "submission", "file": as_file("sorted.txt", ALPHABETICAL)}
    cast.browser.post(cast.root + "tracks/terms/upload/", sent)
    assert "Is it ranked?" in cast.page("tracks/terms/uploads/")
    prefix = f"upload-{Upload.objects.latest('id').pk}"
    details = {f"{prefix}-name": "sorted", f"{prefix}-scope": "corpus"}
    cast.browser.post(cast.root + "tracks/terms/uploads/", details)
    assert not cast.track.systems.filter(name="sorted").exists()
    for _ in range(2):
        cast.browser.post(
            cast.root + "tracks/terms/uploads/", details | {f"{prefix}-ranked": "False"}
        )
    counting = cast.track.systems.get(name="sorted").counting
    assert (counting.version, counting.ranked) == (1, False)


def test_a_table_in_doubt_is_read_again_with_the_chosen_column(cast):
    sent = {"role": "reference", "file": as_file("two.csv", "en,fr\nvalve,vanne\npump,pompe\n")}
    cast.call("patch", "tracks/terms/", {"corpus": None})
    cast.browser.post(cast.root + "tracks/terms/upload/", sent)
    assert "Refused" in cast.page("tracks/terms/uploads/")
    refused = Upload.objects.latest("id").pk
    cast.browser.post(
        f"{cast.root}tracks/terms/uploads/{refused}/again/", {f"again-{refused}-column": "fr"}
    )
    page = cast.page("tracks/terms/uploads/")
    assert "vanne" in page
    assert "Refused" not in page


def test_a_later_upload_is_a_version_and_the_first_is_kept(cast):
    added = cast.upload(SUBMISSIONS, "second.txt", "boiler\n", name="quillon")
    assert (added["version"], metrics(cast, "quillon")["submitted"]) == (2, 1)
    first = cast.track.systems.get(name="quillon").submissions.get(version=1)
    original = cast.browser.get(f"{cast.root}tracks/terms/uploads/{first.upload_id}/original/")
    assert content_of(original).startswith(b"refrigerant\n")


def test_stale_scores_say_so_until_they_are_recomputed(cast):
    cast.call("patch", "tracks/terms/", {"depth": 1})
    assert b"out of date" in cast.browser.get(cast.root + "tracks/terms/scores/").content
    jobs.wait(cast.campaign.jobs.all())
    page = cast.page("tracks/terms/scores/")
    assert "out of date" not in page
    assert "depth:1|" in page


def test_awkward_terms_stay_text_in_pages_and_downloads(cast):
    cast.upload(SUBMISSIONS, "odd.txt", "\n".join(AWKWARD), name="<b>odd</b>")
    assert [entry["text"] for entry in entries(cast, "noisy", "<b>odd</b>")["entries"]] == AWKWARD
    assert entries(cast, "noisy", "<b>odd</b>", download="txt").decode().splitlines() == AWKWARD
    table = entries(cast, "noisy", "<b>odd</b>", download="csv").decode("utf-8-sig")
    assert [row["entry"] for row in csv.DictReader(io.StringIO(table))] == [
        f"'{term}" if term[0] in "=@" else term for term in AWKWARD
    ]
    for path in ("tracks/terms/entries/?system=<b>odd</b>&status=noisy", "report.html"):
        page = cast.page(path)
        assert "&lt;b&gt;odd" in page
        assert "<b>odd" not in page
        assert "<script>alert" not in page


def test_lemma_matching_finds_plurals_and_orphans_no_judgment(cast):
    cast.upload(SUBMISSIONS, "plural.txt", "heat pumps\nboilers\n")
    rated = cast.judge.rate(lambda text: 4, count=3)
    assert metrics(cast, "plural")["found"] == 0
    cast.call("patch", "tracks/terms/", {"match": "lemma"})
    assert metrics(cast, "plural")["found"] == 2
    track = cast.report()["tracks"][0]
    assert "match:lemma|language:en" in track["signature"]
    assert track["panels"][0]["items_judged"] == len(rated)


def test_an_upload_past_the_limit_is_refused_before_it_is_read(cast):
    url = f"/api/v1{cast.root}{SUBMISSIONS}"
    response = cast.api.generic("POST", url, b"x", CONTENT_LENGTH=str(10**10))
    assert (response.status_code, "600 MB" in response.json()["detail"]) == (413, True)


@pytest.mark.parametrize("path", ["", "tracks/terms/", "tracks/terms/scores/", "judges/"])
def test_pages_cost_the_same_at_any_size(cast, path, django_assert_num_queries):
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    cast.page(path)
    with CaptureQueriesContext(connection) as few:
        cast.browser.get(cast.root + path)
    expected = len(few)
    for number in range(4):
        cast.upload(SUBMISSIONS, f"more-{number}.txt", "valve\nfan\n")
        cast.upload("tracks/terms/references/", f"list-{number}.txt", "valve\n")
        cast.call("post", "judges/", {"name": f"more-{number}"})
    cast.page(path)
    with django_assert_num_queries(expected):
        cast.browser.get(cast.root + path)


def test_the_entries_of_an_earlier_version_are_not_served_when_scoring_fails(cast, monkeypatch):
    monkeypatch.setattr("scoring.kinds.terms.Terms.score", None)
    for _ in range(2):
        cast.upload(SUBMISSIONS, "zephyrine.txt", "boiler\n")
        assert cast.call("get", "tracks/terms/scores/")["stale"]
    query = {"system": "zephyrine", "reference": "goldenrod", "status": "found"}
    assert "out of date" in cast.call("get", "tracks/terms/entries/", query, expect=404)["detail"]
    assert cast.campaign.jobs.filter(state="failed").count() == 1
