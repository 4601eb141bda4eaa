import pytest

from scoring.errors import BadInput
from scoring.formats.reading import ReadOptions
from scoring.kinds import all_kinds


def read(kind, text, name="answer.txt"):
    return all_kinds()[kind].read(text.encode(), name, ReadOptions(), ranking=True)


@pytest.mark.parametrize(
    "text",
    [
        '<think>\nTerms are wanted.\n</think>\n["wind farm", "l\'axe"]',
        "<think>Hm.</think>\n\n- wind farm\n- l'axe\n",
        "['wind farm', \"l'axe\"]\n",
    ],
)
def test_reasoning_is_passed_over_and_a_python_list_is_a_list(text):
    assert read("terms", text).records["text"].to_list() == ["wind farm", "l'axe"]


def test_python_tuples_are_relations():
    assert read("relations", "[('oak', 'tree'), ('ash', 'tree')]").records["source"].to_list() == [
        "oak",
        "ash",
    ]


def test_a_list_on_one_line_gets_a_note():
    assert "one term" in read("terms", "wind farm, rotor, hub").notes[0]


@pytest.mark.parametrize("kind", ["pairs", "indexing"])
def test_a_scored_term_list_is_refused_by_another_kind(kind):
    with pytest.raises(BadInput, match="all numbers"):
        read(kind, "rotor\t0.9\nhub\t0.5\nmast\t0.1\n", "run.tsv")
