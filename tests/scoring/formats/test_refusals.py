"""Files that are not lists, limits, and the promise that nothing else is ever raised."""

import io
import json
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring import limits
from scoring.errors import BadInput
from scoring.formats.messages import MAX_PROBLEMS
from scoring.formats.ratings import read_ratings
from scoring.formats.reading import ReadOptions
from scoring.formats.terms import read_terms


def zipped(*paths, content=""):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in paths:
            archive.writestr(path, content)
    return file.getvalue()


def problems(data, **options):
    with pytest.raises(BadInput) as refusal:
        read_terms(data, "list.txt", ReadOptions(**options), ranking=False)
    return refusal.value.problems


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"%PDF-1.7\nhub", "PDF"),
        (zipped("word/document.xml"), "word-processor"),
        (zipped("inner.zip", content=zipped("list.txt")), "zip archive"),
        (bytes(range(256)), "not a text file"),
        (b"<!DOCTYPE html><p>hub", "web page"),
        (b"hub\t" * 3_000, "too large"),
    ],
    ids=["pdf", "docx", "zip", "binary", "html", "wide"],
)
def test_what_is_not_a_list_is_named(data, cause):
    [problem] = problems(data)
    assert cause in problem.cause


@pytest.mark.parametrize(
    ("limit", "data"),
    [
        ("UPLOAD_BYTES", b"hub" * 4),
        ("LIST_LINES", b"hub\r" * 11),
        ("TERM_CHARACTERS", b"wind turbine"),
        ("UNPACKED_BYTES", zipped("xl/workbook.xml", content=" " * 11)),
        ("ARCHIVE_FILES", zipped("content.xml", *"abcdefghij")),
    ],
    ids=["bytes", "lines", "term", "unpacked", "parts"],
)
def test_limits(monkeypatch, limit, data):
    monkeypatch.setattr(limits, limit, 10)
    [problem] = problems(data)
    assert "limit" in problem.cause


def test_nul_characters_are_refused_by_line():
    assert [problem.line for problem in problems("a\0\nb\nc\0".encode("utf-16"))] == [1, 3]


def test_the_list_of_problems_is_bounded_and_says_so():
    found = problems((b"x" * 1_001 + b"\n") * 300)
    assert [problem.line for problem in found] == [*range(1, MAX_PROBLEMS + 1), None]


@pytest.mark.parametrize("option", ["order", "separator", "header", "encoding"])
def test_a_meaningless_option_is_refused(option):
    assert [problem.option for problem in problems(b"hub", **{option: "maybe"})] == [option]


WORDS = ["term", "score", "item", "judge", "value", "en", "fr", "lang", "hub", "Hub", "NA", "é"]
WORDS += ["1", "0", "83", "0.5", "inf", '"', '""', "", "", " ", "# x", "a, b", "sep=;", "\u2028"]
words = st.sampled_from(WORDS)
tables = st.builds(
    lambda top, rows, mark: "\n".join(mark.join(row) for row in [top, *rows]),
    st.sampled_from([[], ["term", "score"], ["item", "judge", "value"], ["term", "lang"]]),
    st.lists(st.lists(words, max_size=4), max_size=10),
    st.sampled_from(",;\t|"),
)
documents = st.recursive(
    words | st.none() | st.floats() | st.just("\ud800"),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(words, inner, max_size=4),
    max_leaves=10,
).map(json.dumps)
files = st.one_of(
    st.tuples(tables.map(str.encode), st.sampled_from(["a.csv", "a.txt"])),
    st.tuples(documents.map(str.encode), st.sampled_from(["a.json", "a.jsonl"])),
    st.tuples(st.binary(), st.sampled_from(["a.csv", "a.json", "a.ttl", "a.tbx", "a.xlsx"])),
)
options = st.just(ReadOptions()) | st.builds(
    ReadOptions,
    language=st.sampled_from(["", "fr"]),
    column=st.sampled_from(["", "2", "score"]),
    order=st.sampled_from(["", "descending"]),
    separator=st.sampled_from(["", "comma", "none"]),
    header=st.sampled_from(["", "yes", "no"]),
)


@pytest.mark.parametrize(
    "read",
    [lambda *given: read_terms(*given, ranking=True), read_ratings],
    ids=["terms", "ratings"],
)
@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(file=files, options=options)
def test_any_file_is_read_or_refused_with_a_remedy(read, file, options):
    try:
        said = read(*file, options).records.to_series().to_list()
    except BadInput as refusal:
        said = [problem.remedy for problem in refusal.problems] or [""]
    assert all(text and text == text.strip() for text in said)
