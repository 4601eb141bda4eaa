"""Terms in text files: separators, quoting, headers and columns."""

import csv
import io

import pytest

from scoring.errors import BadInput
from scoring.formats.reading import ReadOptions
from scoring.formats.terms import read_terms

AWKWARD = ["pale", "NA", "null", "007", "1e5", "=x", "#tag", "a, b", '"', "mât", '12" disk', "#"]
CLEAN = [("éolienne", 12.5), ("pale", 3.0), ("mât", 0.83)]


def read(text, name="list.csv", **options):
    data = text if isinstance(text, bytes) else text.encode()
    return read_terms(data, name, ReadOptions(**options), ranking=True)


def terms(text, name="list.csv", **options):
    return read(text, name, **options).records["text"].to_list()


def problems(text, name="list.csv", **options):
    with pytest.raises(BadInput) as refusal:
        read(text, name, **options)
    return refusal.value.problems


@pytest.mark.parametrize(
    "text",
    [
        "term,score\néolienne,12.5\npale,3\nmât,0.83\n",
        "éolienne,12.5\npale,3\nmât,0.83",
        "éolienne, 12.5\npale, 3\nmât, 0.83",
        "éolienne;12,5\npale;3\nmât;0,83",
        "éolienne\t12,5\npale\t3\nmât\t0,83",
        "éolienne,12,5\npale,3\nmât,0,83",
        "éolienne,12,50\npale,3,00\nmât,0,83",
        "term,score\néolienne,12,5\npale,3\nmât,0,83",
        'term,score\néolienne,"12,5"\npale,3\nmât,"0,83"',
        "sep=;\nTerme;Score\néolienne;12,5\npale;3\nmât;0,83",
        "TERM|SCORE\réolienne|12.5\rpale|3\rmât|0.83\r",
        "Wind, a list\nMade by,us\n\nterm,score\néolienne,12.5\npale,3\nmât,0.83",
        "Wind terms\n\néolienne,12.5\npale,3\nmât,0.83",
        "# by hand, in May\nterm,score\néolienne,12.5\n# weak, perhaps\npale,3\nmât,0.83",
        "# term\tscore\néolienne\t12.5\npale\t3\nmât\t0.83",
        ";;;\n;term;;score;\n;éolienne;;12,5;\n;;;\n;pale;;3;\n;mât;;0,83;\n",
        "term,score\néolienne,12.5\n\ufeffTerm,Score\npale,3\nmât,0.83",
        "```csv\néolienne,12.5\npale,3\nmât,0.83\n```",
        "term,score\néolienne,12.5\npale,3\nmât,0.83\nTotal,16.33",
        "forme;force\néolienne;12,5\npale;3\nmât;0,83",
        ",term,score\n0,éolienne,12.5\n1,pale,3\n2,mât,0.83",
        "1\téolienne\t12.5\n2\tpale\t3\n3\tmât\t0.83",
        "12.5\téolienne\n3\tpale\n0.83\tmât",
        '"term", "score"\n"éolienne", 12.5\n" pale\xa0", 3\n"mât", 0.83',
    ],
)
def test_a_table_as_people_save_it_reads_like_the_clean_one(text):
    assert read(text).records.select("text", "score").rows() == CLEAN


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_encodings_and_line_ends_change_neither_terms_nor_lines(encoding, end):
    data = end.join(["cœur d’hélice", "", "mât"]).encode(encoding)
    assert read(data, "a.txt").records.rows() == [("cœur d’hélice", 1, None), ("mât", 3, None)]


def test_only_line_ends_end_a_line():
    expected = ["wind\u2028farm", "tip\x85speed", "yaw\fdrive"]
    assert terms("\n".join(expected), "a.txt") == expected


@pytest.mark.parametrize("name", ["a.txt", "a.tsv", "a.csv"])
def test_awkward_terms_one_a_line(name):
    assert terms("\n".join(AWKWARD * 2), name) == AWKWARD * 2


@pytest.mark.parametrize(("name", "mark"), [("a.tsv", "\t"), ("a.csv", ";")])
@pytest.mark.parametrize("row", ["{term}{mark}1", "1{mark}{term}", "{term}{mark}noun"])
def test_awkward_terms_in_columns_with_no_quoting(name, mark, row):
    text = "\n".join(row.format(term=term, mark=mark) for term in AWKWARD * 2)
    assert terms(text, name) == AWKWARD * 2


@pytest.mark.parametrize(("name", "mark"), [("a.txt", "\t"), ("a.csv", ";"), ("a.csv", ",")])
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("beside", [[], [1]])
def test_a_spreadsheets_quoting_is_undone(name, mark, quoting, beside):
    file = io.StringIO()
    csv.writer(file, delimiter=mark, quoting=quoting).writerows([t, *beside] for t in AWKWARD)
    assert terms(file.getvalue(), name) == AWKWARD


@pytest.mark.parametrize("mark", [",", "\t"])
@pytest.mark.parametrize("expected", [['"', "hub", '"'], ['"big', "hub", 'blade"'], ['"', '"']])
def test_stray_quotation_marks_swallow_no_rows(mark, expected):
    assert terms("".join(f"{term}{mark}1\n" for term in expected)) == expected
    assert terms("".join(f"1{mark}{term}\n" for term in expected)) == expected


def test_quotation_marks_that_no_spreadsheet_would_add_are_kept():
    assert terms('"smart grid"\nhub\nrotor', "a.txt") == ['"smart grid"', "hub", "rotor"]


def test_cells_may_hold_line_breaks():
    text = 'term,definition,note\nhub,"centre,\n\nof a ""rotor""","two\nlines"\nmast,tower,\n'
    assert read(text).records.select("text", "line").rows() == [("hub", 2), ("mast", 6)]


@pytest.mark.parametrize("name", ["a.txt", "a.tsv"])
@pytest.mark.parametrize("lines", [["turbine, wind", "farm, wind"], ["hub,3", "mast,2", "yaw,1"]])
def test_commas_never_split_a_plain_file(name, lines):
    assert terms("\n".join(lines), name) == lines


@pytest.mark.parametrize(
    "lines", [["hub", "a, b", "mast"], ["1,2-dichloroethane", "benzene", "toluene", "2,4-D"]]
)
def test_a_few_commas_in_a_one_column_csv_belong_to_the_terms(lines):
    assert terms("\n".join(lines)) == lines


def test_a_single_heading_shows_that_commas_belong_to_the_terms():
    assert terms("term\nturbine, wind\nfarm, wind") == ["turbine, wind", "farm, wind"]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("turbine, wind\nfarm, wind\nhub", "a.csv"),
        ("1,2-dichloroethane\n2,4-D", "a.csv"),
        ("term,score\nhub,3\nmast,2", "a.txt"),
    ],
)
def test_commas_in_doubt_are_asked_about(text, name):
    [problem] = problems(text, name)
    assert (problem.line, problem.option, problem.choices) == (1, "separator", ("comma", "none"))
    assert terms(text, name, separator="none") == text.split("\n")


@pytest.mark.parametrize("top", ["term,score", "rotor,9"])
def test_unquoted_commas_that_shift_columns_are_refused_by_line(top):
    found = problems(f"{top}\nhub,5\na, b,4\nmast,3\nc, d,2\nyaw,1", order="file")
    assert [problem.line for problem in found] == [3, 5]


def test_row_numbers_with_no_heading_are_not_taken_for_terms():
    [problem] = problems('"term"\t"score"\n"1"\t"hub"\t2\n"2"\t"mast"\t1', "a.tsv", order="file")
    assert "shifted" in problem.cause


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Term\nhub\nterm", ["hub", "term"]),
        ("score\npilot\nterm", ["score", "pilot", "term"]),
        ("pilot\nhub", ["pilot", "hub"]),
        ("# my list\nterme\nhub", ["hub"]),
        ("\thub\n\t\tmast\t\nyaw", ["hub", "mast", "yaw"]),
        ("pilot\tnoun\nhub\tnoun\nterm\tnoun", ["pilot", "hub", "term"]),
        ("hub\tnoun\npilot\tverb\nmast\tnoun", ["hub", "pilot", "mast"]),
        ("term\t3\nscore\t2", ["term", "score"]),
        ("hub\tNA\nmast\t2\nyaw\t1", ["hub", "mast", "yaw"]),
        ("French horn\tcor\nflute\tflûte", ["French horn", "flute"]),
        ("3\tNA\n2\t007", ["NA", "007"]),
        ("007\t2\n1e5\t1", ["007", "1e5"]),
        ("#\tlemma\tPilot\n1\tblade\tblades", ["blades"]),
        ("term\tscore\n", []),
        ("", []),
        ("\n \n", []),
    ],
)
def test_headers_are_told_from_terms(text, expected):
    assert terms(text, "a.txt") == expected


@pytest.mark.parametrize("score", ["#DIV/0!", "about 12.5", "inf"])
def test_a_spoiled_first_score_does_not_make_a_header(score):
    assert terms(f"hub\t{score}\nmast\t2\ntotal\t1", order="file") == ["hub", "mast", "total"]


def test_data_above_a_header_is_not_dropped_unasked():
    text = "hub,3\nterm,score\nmast,1"
    assert [(problem.line, problem.option) for problem in problems(text)] == [(2, "header")]
    assert terms(text, header="yes") == ["mast"]


def test_a_stray_tab_in_a_plain_list_is_noted():
    notes = read("hub\nwind\tfarm\nmast", "a.txt").notes
    assert notes == ["Took only the text before the tab as the term in 1 row (line 2)."]


def test_the_header_option_overrides():
    assert terms("term\nhub", header="no") == ["term", "hub"]
    assert terms("My words\nhub", header="yes") == ["hub"]


def test_a_lone_line_above_a_table_with_no_header_is_asked_about():
    text = "Wind\nhub,2\nmast,1"
    assert [(problem.line, problem.option) for problem in problems(text)] == [(1, "header")]
    assert terms(text, header="yes") == ["hub", "mast"]
    assert terms(text, header="no") == ["Wind", "hub", "mast"]


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("form,root,score\nhubs,hub,2\nmasts,mast,1", ("form", "root", "score")),
        ("T1,hubs\nT2,masts", ("1", "2")),
        ("noun,hubs\nnoun,masts", ("1", "2")),
        ("term,Term\nhub,hubs\nmast,masts", ("1", "2")),
    ],
)
def test_a_term_column_in_doubt_is_asked_for(text, choices):
    [problem] = problems(text)
    assert (problem.option, problem.choices) == ("column", choices)
    assert [terms(text, column=choice) for choice in choices].count(["hubs", "masts"]) == 1


@pytest.mark.parametrize(
    "header",
    ["id,en,fr", "Domain,English_word,French_word", "id,term_en,term_fr", "n,en-GB,Français"],
)
def test_a_glossary_gives_the_language_chosen(header):
    text = f"{header}\nx,hub,moyeu\ny,mast,\nz,blade,pale"
    assert terms(text, language="fr") == ["moyeu", "pale"]
    assert terms(text, language="English") == ["hub", "mast", "blade"]
    for language in ("", "de"):
        [problem] = problems(text, language=language)
        assert (problem.option, problem.choices) == ("language", ("en", "fr"))


def test_a_language_column_selects_rows():
    text = "term,lang\nhub,en\nmoyeu,fr\nmast,en-GB"
    assert terms(text, language="en") == ["hub", "mast"]
    assert problems(text)[0].choices == ("en", "fr")


def test_options_that_a_file_has_no_use_for_are_harmless():
    assert terms("term,score\nhub,1", language="fr") == ["hub"]
    assert terms("hub\nmast", column="pilot", sheet="One", order="descending") == ["hub", "mast"]


def test_facts_and_notes_account_for_the_reading():
    reading = read("Wind\nterme;score\npâle;2\n;1,5\nmât;1".encode("cp1252"))
    assert reading.facts == {
        "Format": "text in columns",
        "Encoding": "Windows-1252",
        "Separator": "semicolon",
        "Header": "line 2",
        "Term column": "“terme” (column 1)",
        "Score column": "“score” (column 2)",
        "Order": "as in the file, where the scores fall",
    }
    assert reading.notes == [
        "Left out 1 line above the table, starting with “Wind” (line 1).",
        "Left out 1 row with no term (line 4).",
    ]
