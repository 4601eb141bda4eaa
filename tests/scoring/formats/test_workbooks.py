import datetime
import io

import pytest
import xlsxwriter
from odf import opendocument, table, text

from scoring.errors import BadInput
from scoring.formats.ratings import read_ratings
from scoring.formats.reading import ReadOptions
from scoring.formats.terms import read_terms


def xlsx(fill=None, **sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"strings_to_formulas": False}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for index, row in enumerate(rows):
                sheet.write_row(index, 0, row)
        if fill:
            fill(book, book.worksheets()[0])
    return file.getvalue()


def ods(repeats=1, **sheets):
    document = opendocument.OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        document.spreadsheet.addElement(sheet := table.Table(name=name))
        for values in rows:
            sheet.addElement(row := table.TableRow(numberrowsrepeated=repeats))
            for value in values or [""]:
                if isinstance(value, str):
                    cell = table.TableCell(valuetype="string", numbercolumnsrepeated=repeats)
                    cell.addElement(text.P(text=value))
                else:
                    cell = table.TableCell(valuetype="float", value=value)
                row.addElement(cell)
    file = io.BytesIO()
    document.write(file)
    return file.getvalue()


def read(data, **options):
    return read_terms(data, "book", ReadOptions(**options), ranking=True)


def problem_with(data, **options):
    with pytest.raises(BadInput) as refusal:
        read(data, **options)
    [problem] = refusal.value.problems
    return problem


@pytest.mark.parametrize("save", [xlsx, ods])
def test_cells_are_text_and_keep_their_row(save):
    rows = [[], ["", "Wind"], ["", "Term", "Score"], ["", "007", 2.5], ["", 7.0, 2], ["", "=x", 1]]
    reading = read(save(Empty=[], List=rows))
    assert reading.records.rows() == [("007", 4, 2.5), ("7", 5, 2.0), ("=x", 6, 1.0)]
    assert (reading.facts["Sheet"], reading.facts["Term column"]) == ("List", "“Term” (column 2)")


def test_several_filled_sheets_are_asked_about():
    data = xlsx(Notes=[["Read me"]], Terms=[["hub"]])
    for sheet in ("", "Other"):
        problem = problem_with(data, sheet=sheet)
        assert (problem.option, problem.choices) == ("sheet", ("Notes", "Terms"))
    assert read(data, sheet="terms").records["text"].to_list() == ["hub"]


def test_a_hidden_sheet_is_left_out_with_a_note():
    data = xlsx(lambda book, _: book.worksheets()[1].hide(), Terms=[["hub"]], Old=[["mast"]])
    reading = read(data)
    assert reading.records["text"].to_list() == ["hub"]
    assert reading.notes == ["Left out 1 other sheet: “Old”."]


def test_an_empty_workbook_has_no_terms():
    assert read(xlsx(Empty=[])).records.is_empty()


def test_a_term_lost_to_a_formula_is_refused():
    data = xlsx(lambda _, sheet: sheet.write_formula("A2", "=x", None, "#NAME?"), List=[["hub"]])
    assert problem_with(data).line == 2


def test_a_term_turned_into_a_date_is_noted():
    def fill(book, sheet):
        sheet.write_datetime("A2", datetime.date(2020, 3, 1), book.add_format({"num_format": 14}))

    reading = read(xlsx(fill, List=[["hub"]]))
    assert reading.notes == ["The spreadsheet may have turned 1 term into a date (row 2)."]


def test_a_cell_in_the_far_corner_is_refused():
    data = xlsx(lambda _, sheet: sheet.write("XFD1048576", "x"), List=[["hub"]])
    assert "too large" in problem_with(data).cause


def test_a_cell_repeated_over_a_whole_sheet_is_refused():
    assert "too large" in problem_with(ods(repeats=16_000, List=[["hub"]])).cause


@pytest.mark.parametrize("data", [xlsx(List=[["hub"]])[:900], b"\xd0\xcf\x11\xe0" + bytes(600)])
def test_a_damaged_workbook_is_refused(data):
    assert "damaged" in problem_with(data).cause


def test_ratings_come_from_workbooks_too():
    data = xlsx(Ratings=[["Item", "Judge", "Value"], [1, "Ann", 4.0], [1, "Bob", "3,5"]])
    records = read_ratings(data, "ratings.xlsx", ReadOptions()).records
    assert records.rows() == [("1", "Ann", 4.0), ("1", "Bob", 3.5)]
