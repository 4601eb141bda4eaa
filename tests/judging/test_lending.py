from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from judging.models import Assignment, Seat
from scoring.stats.queue import draws
from tests.support.material import numbered_terms

PANEL = "tracks/terms/panels/terminology/"


def texts(assignments):
    return [assignment["item"]["text"] for assignment in assignments]


def go_away(judge):
    Seat.objects.filter(judge__name=judge.name).update(
        last_seen_at=timezone.now() - timedelta(hours=1)
    )


def test_items_are_served_in_rising_order_of_draw_over_size(cast):
    long, short = (
        {"heat pump", "valve", "the cold", "compressor", "house"},
        {"refrigerant", "heat pump", "valve", "wind turbine"},
    )
    keys = sorted(long | short)
    sizes = [(((key in long) / 5) ** 2 + ((key in short) / 4) ** 2) ** 0.5 for key in keys]
    priorities = dict(zip(keys, draws(keys, cast.panel.seed)[0] / sizes, strict=True))
    assert texts(cast.judge.borrow(20)) == sorted(keys, key=priorities.get)


def test_asking_again_returns_the_unanswered_topped_up(cast):
    first = cast.judge.borrow(3)
    assert cast.judge.borrow(3) == first
    cast.judge.put(first[0], 3)
    again = cast.judge.borrow(3)
    assert (again[:2], len(again), first[0] in again) == (first[1:], 3, False)


@pytest.mark.django_db(transaction=True)
def test_judges_working_at_once_never_get_an_item_too_often(load):
    cast = load(
        panel="overlap = 0.3", zephyrine=numbered_terms(0, 700), quillon=numbered_terms(600, 800)
    )

    def work(judge):
        try:
            return judge.rate(lambda text: 3)
        finally:
            connection.close()

    # Two threads for each judge, as two tabs would be.
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(work, cast.judges * 2))
    lent = list(Assignment.objects.values_list("item__key", "seat"))
    assert len(lent) == len(set(lent))
    assert sum(cast.panel.queues.values_list("offered", flat=True)) == 800
    keys = numbered_terms(0, 800).splitlines()
    shared = draws(keys, cast.panel.seed)[1] < 0.3
    assert Counter(key for key, _ in lent) == dict(zip(keys, 1 + shared, strict=True))


def test_abandoned_items_go_to_another_judge_and_a_late_answer_still_counts(load):
    cast = load(panel="overlap = 0")
    away, other, _ = cast.judges
    held = away.borrow(3)
    assert not set(texts(held)) & set(texts(other.borrow(2)))
    go_away(away)
    assert set(texts(held)) <= set(texts(other.borrow(5)))
    assert away.put(held[0], 2).status_code == 200
    other.rate(lambda text: 4)
    assert cast.report()["tracks"][0]["panels"][0]["judgments"] == 7 + 1
    assert away.borrow() == []


def test_a_judge_who_returns_to_a_free_item_gets_the_same_assignment(load):
    cast = load(panel="overlap = 0")
    held = cast.judge.borrow(3)
    go_away(cast.judge)
    cast.judges[1].borrow(1)
    assert cast.judge.borrow(2) == held[1:]


def test_a_quota_in_items_is_never_passed(load):
    cast = load(panel="quota_items = 3\noverlap = 0")
    assert len(cast.judge.borrow(10)) == 3
    assert len(cast.judge.rate(lambda text: 3)) == 3
    cast.call("put", f"{PANEL}judges/{cast.campaign.judges.first().pk}/", {"quota_items": 4})
    assert len(cast.judge.rate(lambda text: 3)) == 1


def test_a_quota_in_minutes_ends_the_work_and_frees_what_was_in_hand(load):
    cast = load(panel="quota_minutes = 1\noverlap = 0")
    held = cast.judge.borrow(5)
    cast.judge.put(held[0], 3, seconds=35)
    assert cast.judge.borrow(5) == held[1:2]
    cast.judge.put(held[1], 3, seconds=35)
    assert cast.judge.borrow(5) == []
    assert len(cast.judges[1].borrow(5)) == 5
    assert cast.call("get", PANEL)["progress"]["judges"][0]["active_seconds"] == 70


def test_a_judge_draws_from_all_their_panels_or_from_the_one_named(cast):
    cast.call("post", "tracks/terms/panels/", {"slug": "indexing", "judges": ["judge-1"]})
    assert {each["panel"] for each in cast.judge.borrow(2, panel="indexing")} == {"terms/indexing"}
    assert set(Counter(each["panel"] for each in cast.judge.borrow(6)).values()) == {3}
    assert Counter(each["panel"] for each in cast.judge.borrow(50)) == {
        "terms/terminology": 7,
        "terms/indexing": 7,
    }
    elsewhere = cast.judges[1].api.post(
        "/api/v1/assignments/", {"panel": "indexing"}, format="json"
    )
    assert elsewhere.status_code == 404


def test_a_closed_panel_lends_nothing_but_takes_answers_already_in_hand(cast):
    held = cast.judge.borrow(2)
    cast.judge.put(held[0], 3)
    cast.call("patch", PANEL, {"state": "closed"})
    assert cast.judge.borrow() == []
    assert cast.judge.put(held[1], 3).status_code == 200
    assert cast.judge.put(held[0], 5).status_code == 400


def test_a_page_does_not_hoard_the_end_of_the_pool(load):
    cast = load(panel="overlap = 0", zephyrine=numbered_terms(0, 30), quillon=numbered_terms(0, 30))
    assert len(cast.judge.sync(panel="terminology", count=40)["assignments"]) == 10


def test_a_page_is_told_what_the_budget_leaves_it(load):
    cast = load(panel="budget_judgments = 30", zephyrine=numbered_terms(0, 500))
    replies = [judge.sync(panel="terminology", count=40) for judge in cast.judges]
    assert [(each["progress"]["left"], len(each["assignments"])) for each in replies] == [
        (30, 10),
        (20, 6),
        (14, 5),
    ]


def test_items_put_off_do_not_take_the_place_of_fresh_ones(load):
    cast = load(panel="overlap = 0", zephyrine=numbered_terms(0, 12), quillon=numbered_terms(0, 12))
    assert len(cast.judge.sync(panel="terminology", count=40, put_off=5)["assignments"]) == 10


def test_a_judge_is_not_sent_away_while_a_late_system_is_being_pooled(cast):
    cast.judge.rate(lambda text: 3)
    cast.upload("tracks/terms/submissions/", "late.txt", "radiator\n")
    assert texts(cast.judge.borrow()) == ["radiator"]


def test_a_withdrawn_systems_items_are_taken_out_of_judges_hands(cast):
    cast.judge.borrow()
    system = cast.track.systems.get(name="zephyrine").pk
    cast.call("patch", f"tracks/terms/systems/{system}/", {"withdrawn": True})
    assert set(texts(cast.judge.borrow())) == {"refrigerant", "heat pump", "valve", "wind turbine"}
