"""The lists carry planted giveaways: odd names, telltale scores and each system's own capitals."""

import json
import re

from django.test import Client

GIVEAWAYS = [
    "zephyrine",
    "quillon",
    "goldenrod",
    "9.875",
    "8.125",
    "Heat Pump",
    "VALVE",
    "judge-2",
    "told you",
]


def everything_sent_to(judge):
    lent = judge.borrow(50)
    sent = [lent, judge.sync(panel="terminology", count=50), judge.api.get("/api/v1/judge/").json()]
    for assignment in lent:
        context = f"/api/v1/assignments/{assignment['id']}/context/"
        sent += [judge.api.get(context).json(), judge.api.get(context, {"widen": 0}).json()]
        sent.append(judge.put(assignment, 3).json())
    sent.append(judge.api.get("/api/v1/judgments/").json())
    return json.dumps(sent) + Client().get(judge.link).content.decode()


def test_nothing_sent_to_a_judge_names_a_system_a_list_or_another_judge(load):
    cast = load(panel="overlap = 1")
    for assignment in cast.judges[1].borrow(50):
        cast.judges[1].put(assignment, 1, comment="told you")
    sent = everything_sent_to(cast.judge)
    assert "heat pump" in sent
    assert [giveaway for giveaway in GIVEAWAYS if giveaway in sent] == []
    assert (
        re.findall(r'"\w*(?:system|rank|score|reference|size|priority|shared|position)\w*":', sent)
        == []
    )


def test_an_item_looks_the_same_whoever_gave_it_and_whatever_lists_hold_it(load):
    def items(cast):
        lent = cast.judge.borrow(50)
        assert {tuple(each) for each in lent} == {("id", "panel", "criteria", "item")}
        return sorted((each["item"] for each in lent), key=lambda item: item["text"])

    swapped = load(
        "swapped",
        zephyrine="Wind Turbine\t3\nHOUSE\t2\n",
        quillon="Compressor\nThe  Cold\nvalve\nREFRIGERANT\nheat pump\nhouse\n",
        goldenrod="the cold\n",
    )
    assert items(load()) == items(swapped)


def test_the_order_does_not_follow_a_systems_ranking(load):
    def order(slug, lines):
        cast = load(slug, zephyrine="\n".join(lines), quillon="")
        return [each["item"]["text"] for each in cast.judge.borrow(50)]

    terms = [f"word{number * 7 % 20}" for number in range(20)]
    assert order("forward", terms) == order("backward", terms[::-1]) != terms
