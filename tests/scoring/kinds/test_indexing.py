"""Descriptors by document: their files, their metrics and what judges get."""

import io
import zipfile

import pytest

from scoring.document_names import DocumentNames, plain_name
from scoring.kinds import base
from scoring.kinds.indexing import Indexing
from tests.scoring.kinds.helpers import index_of, items, listing, problems, read, setup_of

KIND = Indexing()
OPTIONS = base.ScoreOptions()
CLEAN = [("1", "wind"), ("1", "noise"), ("2", "tide")]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("1\twind\n1\tnoise\n2\ttide", "a.tsv"),
        ("1,wind,0.5\n1,noise,0.7\n2,tide,0.1", "a.csv"),
        ("Keyword,Score,File\nwind,1,1\nnoise,2,1\ntide,1,2", "a.csv"),
        ("id\tkeywords\n1\twind; noise\n2\ttide", "a.tsv"),
        ('{"1": ["wind", "noise"], "2": ["tide"]}', "a.json"),
        ('{"run": {"1": {"wind": 0.5, "noise": 0.1}, "2": {"tide": 1}}}', "a.json"),
        ('{"1": [["wind", 0.5], ["noise", 0.1]], "2": [["tide", 1]]}', "a.json"),
        ('{"id": 1, "keywords": ["wind", "noise"]}\n{"id": 2, "keywords": ["tide"]}', "a.jsonl"),
        ("1: wind, noise\n2: tide", "a.txt"),
        ("### 1\n- wind\n- noise\n### 2\n- tide", "a.md"),
    ],
)
def test_shapes(text, name):
    assert read(KIND, text, name).records.select("document", "descriptor").rows() == CLEAN


def test_a_zip_names_each_document_by_its_file():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("out/1.txt.json", '["wind", "noise"]')
        archive.writestr("out/2.key", "- tide")
    given, expected = listing(KIND, file.getvalue()), listing(KIND, "1: wind, noise\n2: tide")
    assert KIND.score([given], [expected], OPTIONS).results[0]["metrics"]["macro_f1"] == 1


@pytest.mark.parametrize("text", ["wind\ntide", "- wind\n- tide", "d1\ta\tb\nd2\tc\td"])
def test_a_list_without_its_two_columns_is_refused(text):
    assert "headings document and descriptor" in problems(KIND, text)[0].remedy


@pytest.mark.parametrize(
    ("names", "known", "places"),
    [
        (["Docs\\Wind.PDF"], ["tide.txt", "wind.txt"], [1]),
        (["out/b/1.json", "1"], ["a/1.txt", "b/1.txt"], [1, None]),
        (["a/1", "b/1"], ["1.txt"], [None, None]),
        (["a/1", "b/1"], ["a/1.txt"], [0, None]),
        (["x/1.pdf", "1"], ["1.txt", "1.pdf"], [1, None]),
        (["report.v1"], ["report.v2"], [None]),
    ],
)
def test_names_match_only_where_that_is_unambiguous(names, known, places):
    found = DocumentNames(known).find(map(plain_name, names))
    assert [found.get(plain_name(name)) for name in names] == places


def test_scores_by_document():
    expected = listing(KIND, "a.txt: wind, noise\nb.txt: tide\nc.txt: sun")
    given = listing(KIND, "A: Wind, wind, tide, sun\nb: tide\nz: sun")
    scores = KIND.score([given], [expected], OPTIONS)
    [result] = scores.results
    assert result["metrics"] == pytest.approx(
        {"submitted": 4, "expected": 4, "found": 2, "missing": 2, "noisy": 2}
        | dict.fromkeys(("precision", "recall", "f1", "noise", "silence"), 0.5)
        | {"macro_precision": 2 / 3, "macro_recall": 0.5, "macro_f1": 1.4 / 3}
    )
    assert result["by_unit"] == {
        "units": ["a.txt", "b.txt", "c.txt"],
        "metrics": {
            "macro_precision": [1 / 3, 1, None],
            "macro_recall": [0.5, 1, 0],
            "macro_f1": [0.4, 1, 0],
        },
    }
    assert result["macro_left_out"] == {"macro_precision": 1, "macro_recall": 0, "macro_f1": 0}
    assert result["unknown_documents"] == ["z"]
    assert ["hardly measures" in scores.cautions[0], "“z”" in scores.cautions[1]] == [True, True]


def test_a_set_looks_the_same_whoever_gave_it(tmp_path):
    setup = setup_of(KIND, index_of(tmp_path, {"texts/Wind.txt": "Turbines near Oslo are loud."}))
    one = items(KIND, "mine/WIND.json: oslo, Noise\nmine/Lost.json: tide")
    other = items(KIND, "wind: noise, OSLO\nlost: Tide")
    assert one["key"].to_list() == other["key"].to_list()
    present, absent = KIND.show(one, setup)
    assert [present, absent] == KIND.show(other, setup)
    assert present["text"] == "texts/Wind.txt: noise, Oslo"
    assert present["opening"] == {"passage": "Turbines near Oslo are loud.", "words_left": 0}
    assert (absent["opening"], KIND.more_context(absent, setup, 5, None, 1)) == (None, {})


def test_a_namesake_in_another_folder_is_not_shown_and_is_reported(tmp_path):
    index, text = index_of(tmp_path, {"a/1.txt": "Wind."}), "a/1\twind\nb/1\twind"
    shown = KIND.show(items(KIND, text), setup_of(KIND, index))
    assert [bool(each["opening"]) for each in shown] == [True, False]
    [caution] = KIND.score([listing(KIND, text)], [], OPTIONS, base.TestedTexts(index)).cautions
    assert "lacks 1 document that a indexes, such as “b/1”" in caution


@pytest.mark.parametrize(
    "text", ["Wind turns the blades. " * 2_000 + "End", "風" * 43_000], ids=["en", "zh"]
)
def test_the_stretches_of_a_document_join_up(tmp_path, text):
    setup = setup_of(KIND, index_of(tmp_path, {"a.txt": text}))
    [shown] = KIND.show(items(KIND, "a\twind"), setup)
    parts = [shown["opening"]]
    while parts[-1]["words_left"]:
        parts.append(KIND.more_context(shown, setup, 20, None, len(parts)))
    assert len(parts) > 2
    assert "".join(part["passage"] for part in parts) == text


def test_a_correction_strikes_out_and_adds():
    data = {"document": "a", "descriptors": ["tide", "wind"]}
    correction = KIND.clean_correction({"intruders": ["tide"], "missing": ["noise"]}, data)
    assert correction == {"intruders": ["tide"], "missing": ["noise"]}
