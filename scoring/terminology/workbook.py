"""A terminology as an XLSX workbook, with a sheet for each kind of entry that it has."""

from collections.abc import Sequence
from io import BytesIO

from xlsxwriter import Workbook

from scoring.terminology import Terminology

Rows = Sequence[Sequence[str | int]]


def as_workbook(terminology: Terminology, index: Rows) -> bytes:
    concepts = terminology.concepts
    sheets: dict[str, tuple[list[str], Rows]] = {
        "Terms": (["term", "language"], [(each.term, each.language) for each in concepts]),
        "Relations": (
            ["source", "target", "type"],
            [(link.source.term, link.target.term, link.type) for link in terminology.links],
        ),
        "Classes": (
            ["term", "class"],
            [(each.term, group.name) for group in terminology.groups for each in group.members],
        ),
        "Equivalents": (
            ["source", "target", "target language"],
            [
                (each.term, equivalent, language)
                for each in concepts
                for language, equivalents in each.equivalents.items()
                for equivalent in equivalents
            ],
        ),
        "Index": (["term", "corpus", "document", "occurrences"], index),
    }
    buffer = BytesIO()
    stay_text = {"strings_to_formulas": False, "strings_to_urls": False}
    with Workbook(buffer, {"in_memory": True, **stay_text}) as workbook:
        bold = workbook.add_format({"bold": True})
        for name, (header, rows) in sheets.items():
            if rows or name == "Terms":
                sheet = workbook.add_worksheet(name)
                sheet.set_column(0, len(header) - 1, 32)
                sheet.freeze_panes(1, 0)
                sheet.write_row(0, 0, header, bold)
                for number, row in enumerate(rows, 1):
                    for column, cell in enumerate(row):
                        # Not `write`, which would still take "{=…}" for an array formula.
                        write = sheet.write_string if isinstance(cell, str) else sheet.write_number
                        write(number, column, cell)
    return buffer.getvalue()
