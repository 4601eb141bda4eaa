"""What classes, pairs and indexing have in common."""

import json
import re
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.errors import BadInput
from scoring.kinds.base import APPLICATIONS, ScoreOptions
from scoring.kinds.classes import Classes
from scoring.kinds.indexing import Indexing
from scoring.kinds.pairs import Pairs
from tests.scoring.kinds.helpers import items, listing, read, setup_of

each_kind = pytest.mark.parametrize("kind", [Classes(), Pairs(), Indexing()], ids=lambda k: k.key)
AWKWARD = ["NA", "007", "a, b", "a; b", '12" disk', "- x", "1. y", "a: b", "#tag", "term", "x"]
TABLE = "\n".join(f"{one} {n}\t{one}" for n, one in enumerate(AWKWARD))


def exported(kind, records):
    return records.select(*kind.fields).rename(kind.fields).write_csv(separator="\t")


@each_kind
def test_an_export_reads_back_equal(kind):
    header = "\t".join(list(kind.fields.values())[:2])
    rows = [(one, other) for one in AWKWARD for other in AWKWARD[:4]]
    records = read(kind, "\n".join([header, *map("\t".join, rows)])).records
    assert records.select(list(kind.fields)[:2]).rows() == rows
    assert read(kind, exported(kind, records)).records.equals(records)


@pytest.mark.parametrize("text", ["x: a, b\nCluster 2: c", "owl\nemu", "y: a, b"])
def test_heads_and_plain_lists_read_back_equal(text):
    kind = Classes()
    records = read(kind, text).records.drop("line")
    assert read(kind, exported(kind, records)).records.drop("line").equals(records)


@each_kind
def test_empty_lists_and_no_reference_are_scored(kind):
    lists = [listing(kind, ""), listing(kind, TABLE)]
    assert kind.score(lists, [], ScoreOptions()).results == []
    assert kind.score([], lists, ScoreOptions()).results == []
    scores = kind.score(lists, lists, ScoreOptions())
    json.dumps([scores.results, scores.findings], allow_nan=False)
    assert len(scores.results) == len(scores.outcomes) == 4
    for result in scores.results:
        assert list(result["metrics"]) == [metric.name for metric in kind.metrics]
        assert {m for m, v in result["metrics"].items() if v is None} == set(result["undefined"])
    assert kind.show(items(kind, ""), setup_of(kind)) == []


@each_kind
@pytest.mark.parametrize("application", APPLICATIONS)
def test_judges_get_five_points_and_no_telling_word(kind, application):
    [(unit, about)] = kind.units.items()
    rubrics = kind.rubrics(application, unit)
    assert [len(rubrics[name].points) for name in about.default_criteria] == [5] * len(rubrics)
    sent = [
        rubrics,
        kind.guidelines(application, unit),
        kind.show(items(kind, TABLE), setup_of(kind)),
    ]
    assert not re.search("system|rank|score|reference", str(sent), re.IGNORECASE)


def test_importing_the_kinds_loads_no_numerical_library():
    program = (
        "import sys, scoring.kinds.classes, scoring.kinds.pairs, scoring.kinds.indexing;"
        "print([name for name in ('polars', 'numpy') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"


WORDS = ["term", "terms", "class", "head", "source", "target", "document", "keywords", "en", "fr"]
WORDS += ["score", "id", "hub", "Hub", "x", "1", "0.5", "", " ", '"', "a, b", "**b**", "/", "a:"]
words = st.sampled_from(WORDS)
lines = st.builds(
    lambda rows, mark, opening: "\n".join(
        start + mark.join(row) for start, row in zip(opening, rows, strict=False)
    ),
    st.lists(st.lists(words, max_size=3), max_size=6),
    st.sampled_from([",", "\t", ": ", " → ", "|"]),
    st.just([""] * 6)
    | st.lists(st.sampled_from(["", "- ", "  - ", "1. ", "# ", "|--|\n|", "```\n"])),
)
documents = st.recursive(
    words | st.none(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3),
    max_leaves=8,
).map(json.dumps)


@each_kind
@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(
    file=st.tuples(lines, st.sampled_from(["a.csv", "a.txt"]))
    | st.tuples(documents, st.just("a.json"))
)
def test_any_file_is_read_or_refused_with_a_remedy(kind, file):
    try:
        said = [each["text"] for each in kind.show(items(kind, *file), setup_of(kind))]
    except BadInput as refusal:
        said = [problem.remedy for problem in refusal.problems] or [""]
    assert all(text and "\n" not in text for text in said)
