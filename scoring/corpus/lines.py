"""An occurrence with the text around it."""

from typing import TypedDict

from scoring.corpus.examples import Example
from scoring.corpus.store import Store

LINE_CHARACTERS = 110
PASSAGE_CHARACTERS = 700
# Enough for the widest characters, or for Latin text with much white space to collapse.
BYTES_PER_CHARACTER = 4
LONGEST_WORD = 30
DISTINCTIVE_CHARACTERS = 80


class Line(TypedDict):
    """`before + match + after` reads as the text does, with white space collapsed."""

    document: str
    before: str
    match: str
    after: str


def sentence_line(store: Store, example: Example, tokens: int) -> Line:
    arrays = store.arrays
    first = arrays.sentence_starts.item(example.sentence)
    # A term with a full stop of its own may reach into a later sentence.
    following = example.sentence + 1
    while (beyond := arrays.sentence_starts.item(following)) < example.position + tokens:
        following += 1
    bounds = arrays.ends.item(first - 1) if first else 0, arrays.ends.item(beyond - 1)
    return _line(store, example, tokens, bounds, LINE_CHARACTERS)


def passage_line(store: Store, example: Example, tokens: int) -> Line:
    offsets = store.arrays.document_offsets
    bounds = offsets.item(example.document), offsets.item(example.document + 1)
    return _line(store, example, tokens, bounds, PASSAGE_CHARACTERS)


def distinctive_wording(line: Line) -> list[str]:
    """What another line must not share: abstracts and conclusions retouch the same sentences."""
    sides = [side for side in (line["before"], line["after"]) if len(side) > DISTINCTIVE_CHARACTERS]
    return [line["before"] + line["match"] + line["after"], *sides]


def _line(store: Store, example: Example, tokens: int, bounds: tuple[int, int], width: int) -> Line:
    start, end = store.span(example.position, tokens)
    left = max(bounds[0], start - BYTES_PER_CHARACTER * width)
    right = min(bounds[1], end + BYTES_PER_CHARACTER * width)
    before = store.text(left, start)[::-1]
    return {
        "document": store.names[example.document],
        "before": _shorten(before, width, left > bounds[0])[::-1],
        "match": " ".join(store.text(start, end).split()),
        "after": _shorten(store.text(end, right), width, right < bounds[1]),
    }


def _shorten(text: str, width: int, goes_on: bool) -> str:
    """Context that reads away from the match, cut between words where the script has spaces."""
    words = " ".join(text.split())
    text = " " + words if words and text[0].isspace() else words
    if len(text) <= width and not goes_on:
        return text
    space = text.rfind(" ", max(0, min(width, len(text)) - LONGEST_WORD), width + 1)
    return text[: space if space >= 0 else width] + "…"
