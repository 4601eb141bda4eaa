"""The places where two terms occur near each other."""

from collections.abc import Callable
from typing import TypedDict

import numpy as np

from scoring.corpus.examples import Example
from scoring.corpus.lines import Line
from scoring.corpus.search import Hits
from scoring.corpus.store import Integers, Store

# About two sentences: further apart, a passage says nothing of a link between the terms.
MOST_TOKENS_BETWEEN = 50


class Passage(TypedDict):
    """`before + first + between + second + after` reads as the text does."""

    document: str
    before: str
    first: str
    between: str
    second: str
    after: str


class Together(TypedDict):
    """`count` is how many passages there are to ask for."""

    count: int
    passages: list[Passage]


def in_text_order(hits: Hits) -> Hits:
    order = np.argsort(hits.positions)
    return Hits(hits.positions[order].astype(np.int64), hits.documents[order], hits.forms)


class Meetings:
    """One for each sentence, nearest first, and every document's first before any one's second.

    Terms in one sentence are nearer than terms in two, however many words lie between.
    """

    def __init__(self, store: Store, one: Hits, other: Hits) -> None:
        """Both terms' hits are `in_text_order`."""
        self._store, arrays = store, store.arrays
        shorter, longer = sorted((one, other), key=lambda hits: len(hits.forms))
        shorter = _outside(shorter, longer)
        found = np.hstack([_followed(shorter, longer), _followed(longer, shorter)])
        gaps, firsts, lengths = found[:3]
        sentences = arrays.sentence_starts.searchsorted(firsts, "right") - 1
        is_split = firsts + lengths + gaps >= arrays.sentence_starts[sentences + 1]
        order = np.lexsort((firsts, -arrays.quality[firsts].astype(np.int64), gaps, is_split))
        _, best = np.unique(arrays.sentence_hashes[sentences[order]], return_index=True)
        found = found[:, order[np.sort(best)]]
        self._found = found[:, np.argsort(_earlier_uses(found[-1]), kind="stable")]

    def __len__(self) -> int:
        return int(self._found.shape[1])

    def passage(self, number: int, line_of: Callable[[Store, Example, int], Line]) -> Passage:
        """`line_of` says how much text goes on either side."""
        store = self._store
        gap, first, first_tokens, second_tokens, document = self._found[:, number].tolist()
        second = first + first_tokens + gap

        def line(position: int, tokens: int) -> Line:
            sentence = int(store.arrays.sentence_starts.searchsorted(position, "right")) - 1
            return line_of(store, Example(position, document, sentence), tokens)

        left, right = line(first, first_tokens), line(second, second_tokens)
        between = store.text(store.span(first, first_tokens)[1], store.span(second, 1)[0])
        return {
            "document": left["document"],
            "before": left["before"],
            "first": left["match"],
            "between": " ".join(f"|{between}|".split())[1:-1],
            "second": right["match"],
            "after": right["after"],
        }


def _outside(shorter: Hits, longer: Hits) -> Hits:
    """The `algebra` in `linear algebra` is no occurrence of its own."""
    if not len(longer.positions):
        return shorter
    before = longer.positions.searchsorted(shorter.positions, "right") - 1
    reach = longer.positions[before] + len(longer.forms)
    keep = (before < 0) | (shorter.positions + len(shorter.forms) > reach)
    return Hits(shorter.positions[keep], shorter.documents[keep], shorter.forms)


def _followed(first: Hits, second: Hits) -> Integers:
    """A column for each `first` with a `second` soon after: gap, position, lengths, document."""
    ends = first.positions + len(first.forms)
    following = second.positions.searchsorted(ends)
    rows = np.flatnonzero(following < len(second.positions))
    gaps = second.positions[following[rows]] - ends[rows]
    is_near = gaps <= MOST_TOKENS_BETWEEN
    is_near &= second.documents[following[rows]] == first.documents[rows]
    rows, gaps = rows[is_near], gaps[is_near]
    lengths = (np.full(len(rows), len(hits.forms)) for hits in (first, second))
    return np.array([gaps, first.positions[rows], *lengths, first.documents[rows]], np.int64)


def _earlier_uses(documents: Integers) -> Integers:
    """For each place in the list, how often its document has come before."""
    order = np.argsort(documents, kind="stable")
    uses = np.empty(len(documents), np.int64)
    uses[order] = np.arange(len(documents)) - documents[order].searchsorted(documents[order])
    return uses
