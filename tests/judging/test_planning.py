"""The model-assisted figures as campaigns use them: comparisons, the plan, automatic judges."""

import json
import zlib

import pytest
from scipy.stats import pearsonr

from judging.models import Queue
from tests.support.material import numbered_terms

TRACK = "tracks/terms/"
PANEL = f"{TRACK}panels/terminology/"


def is_good(text):
    """Four in five of the first 600 terms, and one in five of the rest."""
    share = 0.8 if int(text.split()[-1]) < 600 else 0.2
    return zlib.crc32(text.encode()) % 1000 < 1000 * share


def truthful(text):
    return 5 if is_good(text) else 1


def truth(start, stop):
    return sum(map(is_good, numbered_terms(start, stop).splitlines()))


@pytest.fixture
def large(load):
    def loaded(panel=""):
        lists = {"zephyrine": numbered_terms(0, 800), "quillon": numbered_terms(600, 1400)}
        return load(panel=f"overlap = 0.1\n{panel}", **lists)

    return loaded


def judge_in_turns(cast, each, turns=1):
    for _ in range(turns):
        for judge in cast.judges:
            judge.rate(truthful, count=each)


def covers(figure, value):
    return figure["low"] <= value <= figure["high"]


def test_sizes_follow_the_guess_and_the_estimates_still_cover_the_truth(large):
    cast = large()
    for _ in range(4):
        judge_in_turns(cast, 30)
        criterion = cast.criterion()
    assert list(Queue.objects.values_list("sized_at", flat=True)) == [0, 180, 360]
    zephyrine, quillon = criterion["systems"]
    for row, good in ((zephyrine, truth(0, 800)), (quillon, truth(600, 1400))):
        assert covers(row["precision"], good / 800)
        assert sum(row["spread"][3:]) == pytest.approx(row["precision"]["value"])
        assert covers(row["good_items"], good)
        assert covers(row["recall"], good / truth(0, 1400))
        assert covers(row["f1"], 2 * good / (800 + truth(0, 1400)))
    (pair,) = criterion["comparisons"]["precision"]["pairs"]
    assert (pair["first"], pair["differ"], criterion["winner"]) == ("zephyrine", True, "zephyrine")
    page = cast.page(f"{PANEL}results/")
    assert all(text in page for text in ("is ahead of the rest on F1", "provisional", "by rank"))


def test_a_short_precise_list_is_not_named_the_winner(load):
    good = [term for term in numbered_terms(0, 600).splitlines() if is_good(term)]
    cast = load(zephyrine=numbered_terms(0, 800), quillon="\n".join(good[:60]))
    judge_in_turns(cast, 50)
    criterion = cast.criterion()
    assert (criterion["comparisons"]["precision"]["leader"], criterion["winner"]) == (
        "quillon",
        "zephyrine",
    )


def test_repeat_runs_are_compared_as_one_system_and_derived_ones_only_estimated(large):
    cast = large()
    for run, start in (("run-1", 100), ("run-2", 300)):
        fields = {"run_of": "prompt", "model": "model-x", "cost": "0.42 EUR"}
        cast.upload(
            f"{TRACK}submissions/", f"{run}.txt", numbered_terms(start, start + 500), **fields
        )
    cast.call(
        "post",
        f"{TRACK}combinations/",
        {"method": "intersection", "systems": ["zephyrine", "quillon"]},
    )
    judge_in_turns(cast, 45)
    criterion = cast.criterion()
    ranking = criterion["comparisons"]["f1"]["ranking"]
    assert {each["name"]: each["runs"] for each in ranking} == {
        "prompt": ["run-1", "run-2"],
        "zephyrine": ["zephyrine"],
        "quillon": ["quillon"],
    }
    derived = criterion["systems"][-1]
    assert (derived["system"], derived["derived"], derived["items"]) == ("intersection", True, 200)
    report = cast.page("report.html")
    assert all(text in report for text in ("prompt (2 runs)", "0.42 EUR", "compares single runs"))
    cast.upload(f"{TRACK}submissions/", "prompt.txt", "valve\n", expect=400)


def test_the_plan_forecasts_then_counts_down_and_the_panel_closes_itself(large):
    cast = large("target_width = 0.25\nclose_when_enough = true")
    plan = cast.call("get", f"{PANEL}plan/")
    (wanted,) = (row for row in plan["forecast"] if row["width"] == 0.25)
    assert (plan["criteria"], wanted["hours"]) == (
        [],
        pytest.approx(wanted["judgments"] * 10 / 3600),
    )

    judge_in_turns(cast, 10)
    (early,) = cast.call("get", f"{PANEL}plan/")["criteria"]
    assert (early["enough"], early["width"] > 0.25, early["judgments_left"] > 0) == (
        False,
        True,
        True,
    )
    while not cast.call("get", f"{PANEL}plan/")["enough"]:
        judge_in_turns(cast, 10)
    panel = cast.call("get", PANEL)
    assert (panel["state"], cast.judge.borrow()) == ("closed", [])
    assert panel["progress"]["judgments"] <= wanted["judgments"] + 30
    assert all(
        row["precision"]["high"] - row["precision"]["low"] <= 0.25
        for row in cast.estimates().values()
    )
    assert "Enough." in cast.page(f"{PANEL}plan/")


def test_a_budget_in_judgments_is_never_passed_and_closes_the_panel(large):
    cast = large("budget_judgments = 25")
    assert [len(judge.borrow(20)) for judge in cast.judges] == [20, 5, 0]
    assert [len(judge.rate(truthful)) for judge in cast.judges] == [20, 5, 0]
    assert cast.call("get", PANEL)["closed_because"] == "its budget is spent"
    assert "Raise it" in cast.call("patch", PANEL, {"state": "open"}, expect=400)["detail"]
    cast.call("patch", PANEL, {"state": "open", "budget_judgments": 27})
    assert len(cast.judge.borrow(20)) == 2


def test_a_budget_in_minutes_closes_the_panel(large):
    cast = large("budget_minutes = 1")
    for judge in cast.judges[:2]:
        judge.put(judge.borrow(1)[0], 3, seconds=31)
    assert cast.call("get", PANEL)["state"] == "closed"


def import_model(cast, name, rating_of):
    pool = map(json.loads, cast.call("get", f"{PANEL}pool.jsonl").splitlines())
    table = "item;value\n" + "".join(f"{item['item']};{rating_of(item['text'])}\n" for item in pool)
    return cast.upload(f"{PANEL}automatic/", "model.csv", table, name=name)


def test_a_good_model_narrows_the_intervals_and_a_flattering_one_moves_nothing(large):
    cast = large()
    judge_in_turns(cast, 45)

    def precision():
        return cast.estimates()["quillon"]["precision"]

    alone = precision()
    flatterer = import_model(cast, "flatterer", lambda text: 5)
    assert precision()["value"] == pytest.approx(alone["value"], abs=0.01)
    cast.call("delete", f"{PANEL}automatic/{flatterer['id']}/")
    assert (
        import_model(cast, "sharp-model", lambda text: "4,6" if is_good(text) else 1)["items"]
        == 1400
    )
    helped = precision()
    assert covers(helped, truth(600, 1400) / 800)
    assert helped["high"] - helped["low"] < 0.7 * (alone["high"] - alone["low"])

    automatic = cast.criterion()["automatic"]
    assert automatic["judges"][0]["agreement"]["coefficients"]["alpha_ordinal"]["value"] == 1
    assert automatic["judgments_saved"] > 100
    assert "They saved about" in cast.page("report.html")
    assert "sharp-model" not in json.dumps(
        [cast.judge.borrow(), cast.judge.api.get("/api/v1/judge/").json()]
    )


def test_a_models_table_is_refused_by_line_and_may_name_items_by_text(cast):
    refusal = cast.upload(
        f"{PANEL}automatic/", "m.csv", "item,value\nvalve,4\nhouse,7\n", 400, name="m"
    )
    assert [problem["line"] for problem in refusal["problems"]] == [3]
    assert (
        "none of the pool"
        in cast.upload(f"{PANEL}automatic/", "m.csv", "item,value\nx,4\n", 400, name="m")["detail"]
    )
    added = cast.upload(f"{PANEL}automatic/", "m.csv", "Item,Value\nHeat Pump,4\nx,1\n", name="m")
    assert (added["items"], added["unknown"]) == (1, 1)


def test_each_metric_is_correlated_with_the_panels_figures(load):
    gold = [term for term in numbered_terms(0, 1400).splitlines() if is_good(term)]
    cast = load(
        zephyrine=numbered_terms(0, 800),
        quillon=numbered_terms(600, 1400),
        goldenrod="\n".join(gold[::2]),
    )
    for start in (200, 400):
        cast.upload(f"{TRACK}submissions/", f"from-{start}.txt", numbered_terms(start, start + 800))
    judge_in_turns(cast, 45)
    (track,) = cast.report()["tracks"]
    (criterion,) = track["panels"][0]["criteria"]
    rows = {(row["metric"], row["figure"]): row for row in criterion["correlations"]}
    assert {metric for metric, _ in rows} == {
        "precision",
        "recall",
        "f1",
        "average_precision",
        "precision@100",
    }
    matched = [row["metrics"]["recall"] for row in track["results"]]
    judged = [row["precision"]["value"] for row in criterion["systems"]]
    assert rows["recall", "precision"]["pearson"]["value"] == pytest.approx(
        pearsonr(matched, judged).statistic
    )


def test_means_over_documents_get_paired_tests(example):
    comparisons = example.call("get", "tracks/bread-index/scores/")["comparisons"]
    assert [each["metric"] for each in comparisons] == [
        "macro_precision",
        "macro_recall",
        "macro_f1",
    ]
    # Three documents can show no difference: the smallest possible p is 1/4.
    assert [pair["differ"] for each in comparisons for pair in each["pairs"]] == [False] * 3
    assert "cannot be told apart yet" in example.page("tracks/bread-index/scores/")


def test_a_new_version_with_one_more_term_does_not_suspend_the_figures(large):
    cast = large()
    judge_in_turns(cast, 30)
    before = cast.estimates()
    cast.upload(f"{TRACK}submissions/", "quillon.txt", "new 1\n" + numbered_terms(600, 1400))
    for system, row in cast.estimates().items():
        for name in ("precision", "f1"):
            assert row[name]["value"] == pytest.approx(before[system][name]["value"], abs=0.05)
