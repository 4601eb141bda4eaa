import polars as pl
import pytest

from scoring.errors import BadInput
from scoring.formats.ratings import read_ratings
from scoring.formats.reading import ReadOptions

HEADER = "item,judge,value\n"


def read(text, name="ratings.csv", **columns):
    return read_ratings(text.encode(), name, ReadOptions(), **columns)


def problems(text, **columns):
    with pytest.raises(BadInput) as refusal:
        read(text, **columns)
    return refusal.value.problems


@pytest.mark.parametrize(
    "text",
    [
        HEADER + "007,Ann,4\nNA,Bob,3.5",
        "Round 1;;\n\nVALUE;Item;Judge\n4,0;007;Ann\nVALUE;Item;Judge\n3,5; NA ;Bob\n",
        HEADER + "007,Ann,4\n007,Bob,\nNA,Ann,N/A\nNA,Cy,-\nNA,Bob,3.5\n007,Ann,4.0",
        '[{"item": "007", "judge": "Ann", "value": 4}, {"item":"NA", "judge":"Bob", "value":3.5}]',
    ],
)
def test_ratings_as_people_save_them(text):
    assert read(text).records.rows() == [("007", "Ann", 4.0), ("NA", "Bob", 3.5)]


def test_missing_ratings_are_counted():
    notes = read(HEADER + "a,Ann,4\na,Bob,NA\nb,Ann,").notes
    assert notes == ["Left out 2 rows with no rating (lines 3, 4)."]


def test_words_are_categories_even_none():
    values = read(HEADER + "a,Ann,mild\na,Bob,none\nb,Ann,Mild\nb,Bob,").records["value"]
    assert (values.dtype, values.to_list()) == (pl.String, ["mild", "none", "mild"])


def test_columns_are_chosen_by_heading_or_position():
    named = read("who,q,what\nAnn,4,hub", item="WHAT", judge="who", value="q")
    placed = read("Ann,4,hub\nBob,2,hub", item="3", judge="1", value="2")
    assert named.records.row(0) == placed.records.row(0) == ("hub", "Ann", 4.0)


def test_missing_columns_list_those_present():
    found = problems("item,who,mark\nhub,Ann,4")
    assert [(problem.option, problem.choices) for problem in found] == [
        ("judge", ("item", "who", "mark")),
        ("value", ("item", "who", "mark")),
    ]


def test_every_faulty_row_is_listed_by_line():
    found = problems(HEADER + "a,Ann,4\nb,Ann,good\n,Ann,2\na,ann,5\nc,Ann,3,5\nd,Ann,inf")
    assert [(problem.line, problem.cause) for problem in found] == [
        (3, "the rating “good” is not a number, as the others are"),
        (4, "the rating has no item"),
        (5, "“Ann” rates “a” “5” here, but “4” in line 2"),
        (6, "it has more than the table's 3 cells"),
        (7, "the rating “inf” is not a number, as the others are"),
    ]


def test_case_does_not_make_another_judge_or_item():
    reading = read(HEADER + "hub,Ann,4\nHub,Bob,3\nmast,ANN,2")
    assert reading.records.rows() == [("hub", "Ann", 4), ("hub", "Bob", 3), ("mast", "Ann", 2)]
    assert len(reading.notes) == 2


def test_items_stay_apart_where_one_judge_rated_both_spellings():
    reading = read(HEADER + "US,Ann,4\nus,Ann,1\nus,Bob,2")
    assert reading.records["item"].to_list() == ["US", "us", "us"]
    assert reading.notes[0].startswith("Kept apart 2 items")


@pytest.mark.parametrize("text", ["", HEADER, HEADER + "hub,Ann,"])
def test_a_file_with_no_ratings_is_empty(text):
    records = read(text).records
    assert (records.columns, records.height) == (["item", "judge", "value"], 0)
