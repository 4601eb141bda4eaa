"""Telling a line that was merely wrapped from one that ends its paragraph."""

import re
from itertools import pairwise
from math import inf
from statistics import median_low

USUAL_WIDTHS = range(30, 141)
# A text is wrapped if at least this share of its lines stop in mid-sentence.
WRAPPED_SHARE = 0.2
CLOSED_LINE = re.compile(r"[.!?:。！？।؟][\"”»)\s]*$|\.{4}[\s\d]*$")
LIST_ITEM = re.compile(r"[-–•▪*]\s|\(?[a-z]\)\s|[a-z]\.\s|\[\d+\]\s|\d+(\.\d+)*[.)]\s")


def unwrap(text: str) -> str:
    """The text with a space for each line break inside a paragraph, so offsets are kept."""
    lines = text.split("\n")
    trimmed = [line.strip() for line in lines]
    full = _full_line(trimmed)
    ends = [
        " " if _runs_on(line, following, full) else "\n" for line, following in pairwise(trimmed)
    ]
    return "".join(map(str.__add__, lines, [*ends, ""]))


def _full_line(lines: list[str]) -> float:
    """The length from which a line reaches the margin; infinite if the text is not wrapped."""
    continued = [
        len(line)
        for line, following in pairwise(lines)
        if line and following[:1].isalpha() and not following[0].isupper() and not _is_closed(line)
    ]
    if not continued or len(continued) < WRAPPED_SHARE * sum(map(bool, lines)):
        return inf
    width = median_low(continued)
    return 0.8 * width if width in USUAL_WIDTHS else inf


def _is_closed(line: str) -> bool:
    return bool(CLOSED_LINE.search(line[-12:]))


def _runs_on(line: str, following: str, full: float) -> bool:
    if not line or not following or LIST_ITEM.match(following):
        return False
    return following[0].islower() or (len(line) >= full and not _is_closed(line))
