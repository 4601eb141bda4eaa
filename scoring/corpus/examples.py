"""Which occurrences of a term make the best examples."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from scoring.corpus.search import UNKNOWN, Hits
from scoring.corpus.store import Arrays, Integers

# Of a frequent term's hits only a shortlist is weighed, so that `de` costs little more than `pale`.
SHORTLIST = 96
SPREAD = 24
# In points of quality: a new document and the term's own words count, but running text counts more.
OWN_WORDS_BONUS = 8
SAME_DOCUMENT_PENALTY = 21
# A sentence gives one line, or one for each run of this many tokens.
LINE_TOKENS = 60


@dataclass(frozen=True)
class Example:
    position: int
    document: int
    sentence: int


class Examples:
    """A term's hits, best first, in an order that does not depend on how many are asked for."""

    def __init__(self, arrays: Arrays, hits: Hits) -> None:
        self.arrays, self.hits = arrays, hits
        count = len(hits.positions)
        if count <= SHORTLIST:
            self.document_count = len(set(hits.documents.tolist()))
            self.shortlist: Integers = np.arange(count)
        else:
            one_each = np.full(len(arrays.document_starts), -1)
            one_each[hits.documents] = np.arange(count)
            one_each = one_each[one_each >= 0]
            self.document_count = len(one_each)
            spread = np.arange(SHORTLIST) * count // SHORTLIST
            self.shortlist = np.concatenate([spread, _evenly(one_each, SPREAD)])
        self.own_words = self.has_own_words(hits.positions[self.shortlist])
        if count > SHORTLIST and np.count_nonzero(self.own_words) < SPREAD // 4:
            rare = _evenly(np.flatnonzero(self.has_own_words(hits.positions)), SPREAD)
            self.shortlist = np.append(self.shortlist, rare)
            self.own_words = np.append(self.own_words, np.ones(len(rare), bool))

    def has_own_words(self, positions: Integers) -> NDArray[np.bool_]:
        """Which of these hits are the term's very words, not inflections of them."""
        same = np.full(len(positions), UNKNOWN not in self.hits.forms)
        for ahead, form in enumerate(self.hits.forms):
            same &= self.arrays.piece_forms[self.arrays.pieces[positions + ahead]] == form
        return same

    def __iter__(self) -> Iterator[Example]:
        shown: set[int] = set()
        yield from self._best_first(self.shortlist, self.own_words, shown)
        if (count := len(self.hits.positions)) > SHORTLIST:
            own_words = self.has_own_words(self.hits.positions)
            yield from self._best_first(np.arange(count), own_words, shown)

    def _best_first(
        self, rows: Integers, own_words: NDArray[np.bool_], shown: set[int]
    ) -> Iterator[Example]:
        arrays = self.arrays
        positions = self.hits.positions[rows].astype(np.int64)
        scores = arrays.quality[positions] + OWN_WORDS_BONUS * own_words
        order = np.lexsort((positions, -scores))
        positions = positions[order]
        sentences = arrays.sentence_starts.searchsorted(positions, "right") - 1
        parts = (positions - arrays.sentence_starts[sentences]) // LINE_TOKENS
        lines = (arrays.sentence_hashes[sentences] + parts).tolist()
        documents = self.hits.documents[rows[order]].tolist()

        uses: dict[int, int] = {}
        ranked = []
        for rank, score in enumerate(scores[order].tolist()):
            if lines[rank] not in shown:
                shown.add(lines[rank])
                used = uses.get(documents[rank], 0)
                uses[documents[rank]] = used + 1
                # Bounded, so that another document's debris never beats a good sentence.
                ranked.append((SAME_DOCUMENT_PENALTY * used / (used + 1) - score, rank))
        for _, rank in sorted(ranked):
            yield Example(positions.item(rank), documents[rank], sentences.item(rank))


def _evenly(values: Integers, count: int) -> Integers:
    return values[:: len(values) // count + 1]
