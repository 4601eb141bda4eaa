"""Refusals of input that is too large to hold, and of options that mean nothing."""

from scoring import limits
from scoring.errors import BadInput, Problem
from scoring.formats.messages import quoted, refuse_if_any
from scoring.formats.reading import ReadOptions

# A table is held as a rectangle, so one far-off cell costs as much as a full sheet.
TABLE_CELLS = 50_000_000
TABLE_COLUMNS = 2_000

SEPARATORS = {"tab": "\t", "semicolon": ";", "pipe": "|", "comma": ",", "none": ""}
ORDERS = ("file", "descending", "ascending")


def check_options(name: str, options: ReadOptions) -> None:
    allowed = {"order": ORDERS, "separator": tuple(SEPARATORS), "header": ("yes", "no")}
    refuse_if_any(
        Problem(
            name,
            f"{quoted(value)} is not a choice of {option}",
            f"choose among {', '.join(choices)}",
            option=option,
            choices=choices,
        )
        for option, choices in allowed.items()
        if (value := getattr(options, option)) and value not in choices
    )


def check_bytes(name: str, size: int) -> None:
    if size > limits.UPLOAD_BYTES:
        cause = f"it is larger than the limit of {limits.UPLOAD_BYTES // limits.MEGABYTE:,} MB"
        raise BadInput(Problem(name, cause, "keep only the rows and columns that are needed"))


def check_shape(name: str, rows: int, columns: int = 1) -> None:
    if rows > limits.LIST_LINES:
        cause = f"it has {rows:,} lines, and the limit is {limits.LIST_LINES:,}"
        raise BadInput(Problem(name, cause, "keep only the top of the list"))
    if columns > TABLE_COLUMNS or rows * columns > TABLE_CELLS:
        cause = f"a table of {rows:,} by {columns:,} cells is too large to read"
        remedy = "put one entry on each line, and keep only the columns that are needed"
        raise BadInput(Problem(name, cause, remedy))
