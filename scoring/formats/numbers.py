"""Numbers as people write them in cells."""

import re

import polars as pl

MISSING = ("", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "—")

_SPACES = " \u00a0\u202f'’"
_GROUPED = rf"[1-9][0-9]{{0,2}}(?:[{_SPACES}.,][0-9]{{3}})+"
_NUMBER = rf"[-+−]?(?:(?:[0-9]+|{_GROUPED})(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?\s?%?"
_NUMBER_PATTERN = re.compile(_NUMBER)
_SPOILED = re.compile(r"^[-+]?(?:inf|infinity|∞)$|^#.+[!?]$|\d[.,]\d|^\W*\d|\s\d\d", re.IGNORECASE)


def is_number(cell: str) -> bool:
    return _NUMBER_PATTERN.fullmatch(cell) is not None


def is_spoiled_number(cell: str) -> bool:
    """What may stand in for a number in a row of data: NA, inf, #DIV/0! or "about 12"."""
    return cell.lower() in MISSING or _SPOILED.search(cell) is not None


def is_missing(cells: pl.Series) -> pl.Series:
    return cells.str.to_lowercase().is_in(MISSING)


def share_of_numbers(cells: list[str]) -> float:
    """Among the cells that hold a value; 0 where none does."""
    values = [cell for cell in cells if cell.lower() not in MISSING]
    return sum(map(is_number, values)) / len(values) if values else 0.0


def parse_numbers(cells: pl.Series) -> pl.Series:
    """Float64, null for anything else. A single comma or point is the decimal mark."""
    plain = cells.cast(pl.Float64, strict=False).fill_nan(None)
    if plain.null_count() == (cells == "").sum():
        return plain
    bare = cells.str.replace_all(f"[{_SPACES}%]", "").str.replace("−", "-", literal=True)
    commas_group = bare.str.contains(r",.*\.|,.*,")
    bare = bare.str.replace_all(",", "", literal=True).zip_with(commas_group, bare)
    points_group = bare.str.contains(r"\..*,|\..*\.")
    bare = bare.str.replace_all(".", "", literal=True).zip_with(points_group, bare)
    written = bare.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
    written = (written / 100).zip_with(cells.str.ends_with("%"), written)
    return written.zip_with(cells.str.contains(f"^{_NUMBER}$"), plain)


def parse_as_thousands(cells: pl.Series, mark: str) -> pl.Series | None:
    """The other reading of 1,234 or 1.234, where every cell with that mark allows it."""
    marked = cells.filter(cells.str.contains(mark, literal=True))
    grouped = rf"^-?[1-9][0-9]{{0,2}}(?:[{mark}][0-9]{{3}})+(?:[^{mark}0-9][0-9]+)?$"
    if marked.is_empty() or not marked.str.contains(grouped).all():
        return None
    return parse_numbers(cells.str.replace_all(mark, "", literal=True))
