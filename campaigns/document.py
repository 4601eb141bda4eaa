"""The document model. Result pages and reports are lists of these blocks, so they cannot differ."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from scoring.figures import Figure


class Block:
    template: ClassVar[str]


@dataclass(frozen=True)
class Heading(Block):
    template = "document/heading.html"
    text: str
    level: int = 2


@dataclass(frozen=True)
class Paragraph(Block):
    template = "document/paragraph.html"
    text: str
    tone: str = ""  # "note", "caution" or "muted"


@dataclass(frozen=True)
class Prose(Block):
    template = "document/prose.html"
    markdown: str


@dataclass(frozen=True)
class Cell:
    text: str
    detail: str = ""  # in smaller type, such as an interval
    link: str = ""
    reason: str = ""  # why the value, or its interval, is undefined


@dataclass(frozen=True)
class Table(Block):
    """The first cell of each row heads it."""

    template = "document/table.html"
    caption: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    note: str = ""
    signatures: Sequence[str] = ()
    numeric: bool = True

    @property
    def reasons(self) -> list[str]:
        return list(dict.fromkeys(cell.reason for row in self.rows for cell in row if cell.reason))


def count(number: int, link: str = "") -> Cell:
    return Cell(f"{number:,}", link=link)


def rate(value: float | None, reason: str = "", digits: int = 3) -> Cell:
    if value is None:
        return Cell("undefined", reason=reason)
    return Cell(f"{value:z,.{digits}f}".replace("-", "−"))


def interval(figure: Figure, digits: int = 3) -> Cell:
    value, low, high = (rate(figure[end], digits=digits).text for end in ("value", "low", "high"))
    bounds = "" if figure["low"] is None else f"{low} to {high}"
    return Cell(value, detail=bounds, reason=figure.get("reason", ""))


def duration(seconds: float) -> str:
    if seconds < 59.5:
        return f"{seconds:.0f} s"
    hours, minutes = divmod(round(seconds / 60), 60)
    return f"{hours} h {minutes:02} min" if hours else f"{minutes} min"
