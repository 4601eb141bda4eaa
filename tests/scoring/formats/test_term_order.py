"""Scores, the ranking, and lists that look alphabetical."""

import random

import polars as pl
import pytest

from scoring.errors import BadInput
from scoring.formats.numbers import parse_numbers
from scoring.formats.reading import ReadOptions
from scoring.formats.terms import read_terms

UNSORTED = "term\tscore\nhub\t2\nmast\t1\nyaw\t3\nrotor\t\nblade\t2"
A_TO_Z = ["aile", "Betz", "câble", "cap", "éolienne", "Frein", "mât", "nacelle", "Œil", "pale"]


def read(text, *, ranking=True, **options):
    return read_terms(text.encode(), "run.tsv", ReadOptions(**options), ranking=ranking)


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ("file", ["hub", "mast", "yaw", "rotor", "blade"]),
        ("descending", ["yaw", "hub", "blade", "mast", "rotor"]),
        ("ascending", ["mast", "hub", "blade", "yaw", "rotor"]),
    ],
)
def test_the_order_chosen_keeps_ties_in_place_and_unscored_terms_last(order, expected):
    assert read(UNSORTED, order=order).records["text"].to_list() == expected


def test_scores_that_neither_rise_nor_fall_are_asked_about_where_they_turn():
    with pytest.raises(BadInput) as refusal:
        read(UNSORTED)
    [problem] = refusal.value.problems
    assert (problem.line, problem.option) == (4, "order")
    assert problem.choices == ("file", "descending", "ascending")


@pytest.mark.parametrize(
    "text", ["b\t1\na\t2\nc\t3", "b\t3\na\t3\nc\t1", "term\tfreq\nb\t1\na\t3\nc\t2"]
)
def test_file_order_is_the_ranking(text):
    assert read(text).records["text"].to_list() == ["b", "a", "c"]


def test_words_among_scores_are_refused_only_in_a_ranking():
    text = "term\tscore\nhub\thigh\nmast\t2\nyaw\tlow\nrotor\tNA"
    with pytest.raises(BadInput) as refusal:
        read(text)
    assert [problem.line for problem in refusal.value.problems] == [2, 4]
    assert read(text, ranking=False).records["score"].to_list() == [None, 2, None, None]


def test_numbers_under_an_unknown_heading_are_scores_only_when_sorting_is_asked():
    text = "Entry ID\tterm\tmine\n9\thub\t2\n5\tmast\t1\n4\tyaw\t3"
    assert "Score column" not in read(text).facts
    assert read(text, order="descending").records["text"].to_list() == ["yaw", "hub", "mast"]


def test_an_unranked_list_ignores_the_order():
    assert read(UNSORTED, ranking=False, order="ascending").records["text"][0] == "hub"


@pytest.mark.parametrize("thousand", ["1,204", "1.204", "1\u202f204"])
def test_thousands_are_read_as_the_order_shows_them(thousand):
    assert read(f"a\t{thousand}\nb\t980\nc\t7").records["score"].to_list() == [1204, 980, 7]


def test_numbers_as_people_write_them():
    written = {"0,83": 0.83, "1.234,5": 1234.5, "1,234.5": 1234.5, "−2": -2, "3,1E-2": 0.031}
    written |= {"50 %": 0.5, "1,000,000": 1e6, "NaN": None, "1,2,3": None, "": None}
    assert parse_numbers(pl.Series(list(written))).to_list() == list(written.values())


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (A_TO_Z, True),
        (A_TO_Z[::-1], True),
        (sorted(A_TO_Z), True),
        (sorted(A_TO_Z, key=str.casefold), True),
        ([*A_TO_Z, "rotor", "stator", "vent", "girouette"], True),
        ([f"{term}\t1" for term in A_TO_Z], True),
        ([f"{number}\t{term}" for number, term in enumerate(A_TO_Z)], True),
        ([f"{term}\t{number}" for number, term in enumerate(A_TO_Z)], False),
        (A_TO_Z[:5], False),
        (random.Random(1).sample(A_TO_Z, 10), False),
        ([f"{letter}{tier}" for tier in range(4) for letter in "abcdefghijklmnopqrst"], False),
    ],
)
def test_alphabetical_lists_are_flagged(lines, expected):
    assert read("\n".join(lines)).looks_alphabetical is expected
