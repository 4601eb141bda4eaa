"""Cutting lines into cells when quotation marks may be either quoting or part of a term.

A strict CSV parser lets one stray mark swallow the rows after it. Here a mark quotes only if
it opens a cell, and its partner closes one.
"""

import re
from statistics import mode

import polars as pl

from scoring.formats.numbers import is_number

_INSIDE = r'(?:[^"]|"")*'
_QUOTED_CELL = rf'^ *"{_INSIDE}" *$'
_LONGEST_CELL_LINES = 200
# No line holds a NUL, so it serves as the separator of a file that has none.
_NO_SEPARATOR = "\0"


def _escaped(separator: str) -> str:
    return f"\\x{ord(separator or _NO_SEPARATOR):02x}"


def _cell_pattern(separator: str) -> str:
    mark = _escaped(separator)
    # A lone mark before a tab is a term: spreadsheets do not save cells that start with a tab.
    lone = f'"{mark}|' if separator == "\t" else ""
    return rf'{lone} *"{_INSIDE}" *{mark}|[^{mark}]*{mark}'


def split_line(line: str, separator: str) -> list[str]:
    """One line's cells, still in their quotation marks."""
    if '"' not in line:
        return line.split(separator or _NO_SEPARATOR)
    cells = re.findall(_cell_pattern(separator), line + (separator or _NO_SEPARATOR))
    return [cell[:-1] for cell in cells]


def split_lines(lines: pl.Series, separator: str, *, is_csv: bool) -> pl.Series:
    """Every line's cells, with the quoting undone."""
    mark = separator or _NO_SEPARATOR
    with_marks = lines.filter(lines.str.contains('"', literal=True))
    if with_marks.is_empty():
        return lines.str.split(mark)

    cell = pl.element().str.strip_suffix(mark)
    inside = cell.str.strip_chars(" ").str.strip_prefix('"').str.strip_suffix('"')
    is_quoted = cell.str.contains(_QUOTED_CELL)
    if not is_csv and len(with_marks) * 2 <= (lines != "").sum():
        # Outside CSV a writer quotes all text or only what needs it; other marks are the term's.
        is_quoted &= inside.str.contains('[",;\t\n]|^ | $')
    unquoted = pl.when(is_quoted).then(inside.str.replace_all('""', '"', literal=True))
    return (
        (lines + mark).str.extract_all(_cell_pattern(separator)).list.eval(unquoted.otherwise(cell))
    )


def join_wrapped_cells(lines: pl.Series, separator: str) -> pl.Series:
    """Move the rest of a quoted cell up to its first line, leaving the other lines empty."""
    mark = _escaped(separator)
    closed_cell = rf'(?: *"{_INSIDE}" *|(?: *[^" {mark}][^{mark}]*)?| +)'
    opens = rf'^(?:{closed_cell}{mark})* *"{_INSIDE}$'
    left_open = lines.str.contains(opens)
    if not left_open.any():
        return lines

    text: list[str] = lines.to_list()
    width = mode(len(split_line(line, separator)) for line in lines.filter(lines != "").head(500))
    closes = lines.str.contains(rf'^{_INSIDE}" *(?:{mark}|$)').to_list()
    stays_open = lines.str.contains(rf'^{_INSIDE}" *{mark}{opens[1:]}').to_list()
    passes = lines.str.contains(rf"^{_INSIDE}$").to_list()
    for start in left_open.arg_true():
        if not text[start]:
            continue
        for end in range(start + 1, min(start + _LONGEST_CELL_LINES, len(text))):
            if closes[end] and not stays_open[end]:
                if _is_one_row(text[start : end + 1], separator, width):
                    wrapped = "\n".join(text[start : end + 1])
                    text[start : end + 1] = [wrapped] + [""] * (end - start)
                break
            if not (closes[end] or passes[end]):
                break
    return pl.Series(text, dtype=pl.String)


def _is_one_row(lines: list[str], separator: str, width: int) -> bool:
    """Whether lines between two marks are a wrapped row, and not rows with stray marks."""
    rows = [split_line(line, separator) for line in lines if line]
    if rows[0][0].strip() == '"':
        return False
    if not separator:
        return len(lines) == 2 and lines[1].strip() != '"'
    if separator == "\t":
        return not any("\t" in cell for cell in split_line("\n".join(lines), separator))
    if any(len(row) != width for row in rows):
        return True
    # Each line is a whole row as it stands: only prose in a later column is taken as wrapped.
    shapes = {tuple(is_number(cell.strip()) for cell in row) for row in rows}
    same_numbers = len(shapes) == 1 and any(shapes.pop())
    return not (same_numbers or lines[0].startswith('"') or '"' in rows[0])
