"""Term lists as language models write them, and zips with a list for each document."""

import io
import zipfile

import pytest

from scoring.errors import BadInput
from scoring.formats.reading import ReadOptions
from scoring.formats.terms import read_terms

CLEAN = ["hub", "3D scan", "yaw drive"]
ARRAY = '["hub", "3D scan", "yaw drive"]'


def read(text, name="a.txt", **options):
    data = text if isinstance(text, bytes) else text.encode()
    return read_terms(data, name, ReadOptions(**options), ranking=True)


def terms(text, name="a.txt", **options):
    return read(text, name, **options).records["text"].to_list()


def problems(text, name="a.txt", **options):
    with pytest.raises(BadInput) as refusal:
        read(text, name, **options)
    return refusal.value.problems


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return file.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        f"```json\n{ARRAY}\n```",
        f"Sure! Here they are:\r\n\r\n```\r\n{ARRAY}\r\n```\r\nAsk if you need more.",
        f"Here are the terms:\n{ARRAY}\nThat is all I found.",
        f'{{"result": {{"count": 3, "terms": {ARRAY}}}}}',
        "- hub\n- 3D scan\n- yaw drive",
        "•hub\n•3D scan\n•yaw drive",
        "1.\thub\n2.\t3D scan\n3.\tyaw drive",
        "Here you are:\n\n1) hub,\n2) 3D scan,\n3) yaw drive\n\nHope this helps",
        "1. **hub**: the centre, of a rotor\n2. **3D scan:** an image\n3. **yaw drive** (a motor)",
        "**1. hub** – centre\n**2. 3D scan** – image\n**3. yaw drive** – motor",
        "* hub - centre\n* `3D scan` - image\n* *yaw drive*",
        '- "hub" (0.9)\n- "3D scan" (0.8)\n- "yaw drive" (0.1)',
        "# Terms\n## Rotor\n1. hub\n2. 3D scan\n\n---\n\nNacelle\n1. yaw drive",
        "1. **Rotor**\n   - hub\n   - 3D scan\n2. Nacelle:\n   - yaw drive",
        "1. **hub**\n   - It holds all the blades.\n2. 3D scan\n   an image\n3. yaw drive",
        "- hub\n  - 3D scan\n- yaw drive",
        "The terms follow:\n```\nhub\n3D scan\nyaw drive\n```\nEnjoy!",
        "Found:\n| # | Term | Note |\n|--|:--|--|\n|1|**hub**|a|\n|2|3D scan||\n|3|yaw drive|c|",
        "Here are the terms:\n\nhub\n3D scan\nyaw drive",
    ],
)
def test_a_models_answer_reads_like_the_clean_list(text, encoding):
    assert terms(text.encode(encoding)) == CLEAN


@pytest.mark.parametrize(
    "lines",
    [
        ["-ase", "-itis", "*nix", "1.5 MW turbine", "2 stroke engine"],
        ["hub", "- the wind", "mast", "2. law"],
        ["1. FC Köln", "1. FC Nürnberg", "1. FSV Mainz"],
        ["ratio: tip speed", "cost - benefit", "**kwargs"],
        ["hub", "|---|---|", "mast"],
    ],
)
def test_plain_lists_are_read_as_written(lines):
    assert terms("\n".join(lines)) == lines


def test_marks_are_kept_in_tables_in_exports_and_on_request():
    assert terms("- a\t2\n- b\t1") == terms("term\n- a\n- b") == ["- a", "- b"]
    assert terms("- a\n- b", separator="none") == ["- a", "- b"]


def test_what_is_left_out_is_counted():
    reading = read("Terms:\n- hub: centre\n- cost - benefit\n- mast\n\nThat is the lot.")
    assert reading.records.select("text", "line").rows() == [
        ("hub", 2),
        ("cost - benefit", 3),
        ("mast", 4),
    ]
    assert reading.notes == [
        "Left out 2 lines of headings and sentences, starting with “Terms:” (lines 1, 6).",
        "Left out the gloss of 1 term, such as “centre” (line 2).",
        "Kept a dash and what follows it as part of 1 term (line 3).",
    ]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("- hub\nmast\n- yaw\n- rotor", 2),
        ('Here:\n```json\n["hub",\n"mast" "yaw"]\n```', 4),
        ('```json\n["hub"]\n```\n```json\n["mast"]\n```', 4),
        ('```json\n["hub",\n"ma', 3),
    ],
)
def test_doubtful_or_broken_answers_are_refused_by_line(text, line):
    assert [problem.line for problem in problems(text)] == [line]


@pytest.mark.parametrize("title", ["Wind", "Terms of the wind corpus\nMay 2020"])
@pytest.mark.parametrize("heading", ["", "Term\n"])
def test_a_title_above_a_single_column_is_asked_about(title, heading):
    text = f"{title}\n\n{heading}hub\nmast\nyaw"
    assert [(problem.line, problem.option) for problem in problems(text)] == [(1, "header")]
    assert terms(text, header="yes") == ["hub", "mast", "yaw"]
    assert terms(text, header="no") == [line for line in text.split("\n") if line]


@pytest.mark.parametrize(
    "text",
    [
        "Wind terms, 2020\n\nhub,noun\nmast,noun\nyaw,verb",
        "Wind terms\n\nhub\t3\nmast\nyaw\t1",
        "Wind terms\n\nhub\nmast\n\nyaw",
    ],
)
def test_a_title_above_uneven_rows_is_asked_about(text):
    name = "a.csv" if "," in text else "a.tsv"
    assert [(each.line, each.option) for each in problems(text, name)] == [(1, "header")]
    assert terms(text, name, header="yes") == ["hub", "mast", "yaw"]


@pytest.mark.parametrize("text", ["hub\n\nmast\n\nyaw\n", "hub\nmast\n\nyaw\nrotor"])
def test_other_empty_lines_raise_no_question(text):
    assert terms(text) == text.split()


def test_a_zip_is_merged_by_the_number_of_documents():
    files = {
        "out/1.txt": "Terms:\n- rotor\n- hub\n- mast\n- rotor",
        "out/2.json": '["yaw", "mast", "hub"]',
        "out/3.txt": "Terms:\n- mast",
        "out/4.txt": "",
        "README.md": "Made in May.",
    }
    reading = read(zipped(files), "a.zip")
    assert reading.records.select("text", "score").rows() == [
        ("mast", 3),
        ("hub", 2),
        ("rotor", 1),
        ("yaw", 1),
    ]
    assert reading.facts["Order"].startswith("by the number of documents")
    assert reading.notes == [
        "Left out 1 file other than lists, such as “README.md”.",
        "Left out 1 file with no entries, such as “out/4.txt”.",
        "In “out/1.txt”: Left out 1 line of headings and sentences, starting with “Terms:”"
        " (line 1). Likewise in 1 other file.",
    ]


def test_every_bad_file_of_a_zip_is_named():
    found = problems(zipped({"1.json": "[hub", "2.txt": "hub", "../3.txt": "hub"}), "a.zip")
    assert {problem.file for problem in found} == {"a.zip/1.json", "a.zip/../3.txt"}
