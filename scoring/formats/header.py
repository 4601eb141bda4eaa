"""Finding a grid's header, and setting titles and comments aside."""

import re
from statistics import multimode

import polars as pl

from scoring.errors import BadInput, Problem
from scoring.formats.grid import Grid
from scoring.formats.headings import COMMENT, Vocabulary
from scoring.formats.messages import quoted
from scoring.formats.numbers import MISSING, is_number, share_of_numbers
from scoring.formats.table import SAMPLE_ROWS, Table

_TOP_ROWS = 30
_FULL_TITLE_ROWS = 10
Row = list[str]


def to_table(grid: Grid, header: str, vocabulary: Vocabulary) -> Table:
    """`header` is the user's answer: yes, no, or empty to work it out."""
    table = Table(grid.name, grid.cells.fill_null(""), grid.lines, None, grid.separator, grid.unit)
    table.facts, table.notes = dict(grid.facts), list(grid.notes)
    rows = [list(row) for row in table.cells.head(SAMPLE_ROWS).iter_rows()]
    is_list = table.cells.select((pl.all() != "").any()).row(0).count(True) < 2
    if header == "no" or not rows:
        found = None
    elif is_list:
        found = _header_of_list(rows, header, vocabulary)
    else:
        found = _header_of_table(rows, header, vocabulary)

    table.facts["Header"] = "none" if found is None else f"{grid.unit} {grid.lines[found]}"
    if found is not None:
        table.headings = rows[found]
        _leave_out_top(table, found)
        table.cells, table.lines = table.cells.slice(1), table.lines.slice(1)
        if not is_list:
            table.leave_out(_equal_to(table, rows[found]), "repeated header")
    _leave_out_comments(table)
    if found is None and header != "no":
        _check_top_of_list(table, vocabulary) if is_list else _settle_lone_top_rows(table, grid)

    if grid.separator and not table.cells.is_empty():
        widths = grid.cells.select(pl.sum_horizontal(pl.all().is_not_null())).to_series()
        if found is not None and (is_list or _filled(rows[found]) > 1):
            table.usual_width = widths[found]
        else:
            usual = widths.filter(grid.lines.is_in(table.lines.head(SAMPLE_ROWS).to_list()))
            table.usual_width = min(multimode(width for width in usual if width > 1), default=1)
    return table


def _filled(row: Row) -> int:
    return len(row) - row.count("")


def _first_cell(row: Row) -> str:
    return next(filter(None, row), "")


def _is_comment(row: Row) -> bool:
    return re.match(COMMENT, _first_cell(row)) is not None


def _header_of_list(rows: list[Row], header: str, vocabulary: Vocabulary) -> int | None:
    """Only the first line can head a single column: further down, any word is an entry."""
    first = next((index for index, row in enumerate(rows) if not _is_comment(row)), None)
    if first is None or header == "yes" or vocabulary.heads_plain_list(_first_cell(rows[first])):
        return first
    return None


def _header_of_table(rows: list[Row], header: str, vocabulary: Vocabulary) -> int | None:
    full = [index for index, row in enumerate(rows) if _filled(row) > 1 and not _is_comment(row)]
    guess = None
    for index, row in enumerate(rows[:_TOP_ROWS]):
        if any(map(is_number, row)):
            continue
        below = [other for other in rows[index + 1 :] if other != row and not _is_comment(other)]
        columns = [list(column) for column in zip(*below, strict=True)] or [[] for _ in row]
        headed = [(cell, column) for cell, column in zip(row, columns, strict=True) if cell]
        is_wanted = any(map(vocabulary.names_wanted_column, row))
        if len(headed) < 2:
            # One heading may stand over a table whose other columns have none.
            is_next_to_data = bool(full) and index + 1 == full[0]
            if is_next_to_data and vocabulary.heads_plain_list(_first_cell(row)):
                guess = index
            continue
        known = sum(map(vocabulary.knows, row))
        tops_numbers = any(
            cell.lower() not in MISSING and share_of_numbers(column) > 0.5
            for cell, column in headed
        )
        # In "pilot, noun", the label comes back further down, as a heading would not.
        recurs = any(cell in column for cell, column in headed if not vocabulary.knows(cell))
        above = [_filled(rows[other]) for other in full if other < index]
        is_first = all(filled < len(headed) for filled in above)
        is_near_top = is_first or (len(above) < _FULL_TITLE_ROWS and not recurs)
        if is_wanted and (tops_numbers or known > 1) and is_near_top:
            return index
        if is_first and not recurs and not _is_comment(row):
            is_wide = len(headed) * 2 > max(map(_filled, below), default=0)
            is_wider = guess is None or (len(headed) > _filled(rows[guess]))
            if (is_wanted or tops_numbers or known > 1) and is_wide and is_wider:
                guess = index
    if guess is None and header == "yes":
        first = full[0] if full else 0
        return first - 1 if first and any(map(is_number, rows[first])) else first
    return guess


def _leave_out_top(table: Table, count: int) -> None:
    if count:
        title = quoted(_first_cell(list(table.cells.row(0))))
        top = pl.int_range(len(table.lines), eager=True) < count
        table.leave_out(top, "line", f"above the table, starting with {title}")


def _equal_to(table: Table, row: Row) -> pl.Series:
    same = (
        pl.nth(index).str.to_lowercase() == cell.lower() for index, cell in enumerate(row) if cell
    )
    return table.cells.select(pl.all_horizontal(same)).to_series()


def _leave_out_comments(table: Table) -> None:
    """A remark has nothing beside it, unless its own commas cut it up."""
    marked = table.column(0).str.contains(COMMENT)
    if table.unit == "record" or not marked.any():
        return
    if table.cells.width > 1:
        beside = pl.exclude(table.cells.columns[0])
        is_data = beside.str.contains(r"^[-+]?[0-9.]+$") if table.separator == "," else beside != ""
        marked &= ~table.cells.select(pl.any_horizontal(is_data)).to_series()
    table.leave_out(marked, "comment")


def _check_top_of_list(table: Table, vocabulary: Vocabulary) -> None:
    for line, row in list(zip(table.lines.head(5), table.cells.head(5).rows(), strict=True))[1:]:
        if vocabulary.heads_plain_list(cell := _first_cell(list(row))):
            table.notes.append(
                f"Read {quoted(cell)} ({table.unit} {line}) and what is above it as entries:"
                " a single column can have its heading only on the first line."
            )
            return


def _settle_lone_top_rows(table: Table, grid: Grid) -> None:
    """With no header, a lone cell above full rows is a title or an entry with nothing beside it."""
    filled = table.cells.select(pl.sum_horizontal(pl.all() != "")).to_series()
    full = (filled > 1).arg_true()
    if len(full) < 2 or not 0 < (count := full[0]) <= 5 or count + len(full) < len(filled):
        return
    gaps = table.lines.diff()
    if gaps[count] > 1 and gaps[count + 1] == 1:
        _leave_out_top(table, count)
        return
    first = grid.cells.filter(grid.lines == table.lines[0]).row(0)
    text = quoted(_first_cell(list(table.cells.row(0))))
    if first[1] is None and any(map(is_number, table.cells.row(count))):
        cause = f"{text} stands alone above the table, and may be a title or an entry"
        remedy = "say whether there is a header: yes to leave it out, no to keep it"
        raise BadInput(Problem(table.name, cause, remedy, table.lines[0], "header", ("yes", "no")))
    table.notes.append(
        f"Read {text} ({table.unit} {table.lines[0]}) as an entry; if it is a title, remove it."
    )
