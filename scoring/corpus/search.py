"""Finding where terms occur, many at a time."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from scoring.corpus.inflections import families
from scoring.corpus.store import BREAK_FAMILY, Integers, Store, hashes, key_layout
from scoring.corpus.tokens import BREAK, HYPHENS, Pieces, token_of
from scoring.spelling import fold

UNKNOWN = -1
CANDIDATES_AT_ONCE = 1_000_000
ANY_HYPHEN = re.compile(f"( [{HYPHENS}]+ )|[{HYPHENS}]+")


@dataclass(frozen=True)
class Hits:
    """All occurrences of one term, whose tokens have these `forms`."""

    positions: Integers
    documents: Integers
    forms: list[int]


class Search:
    """Terms cut into tokens, each with the range of the index's keys that start as it does."""

    def __init__(self, store: Store, terms: Sequence[str]) -> None:
        self.arrays = store.arrays
        cutter = Pieces()
        text = BREAK.join([term.replace(BREAK, " ") for term in terms])
        pieces = cutter.cut(unicodedata.normalize("NFC", text))
        forms, piece_families = _identify(store, [token_of(piece) for piece in cutter.numbers])
        self.forms, self.families = forms[pieces], piece_families[pieces]
        breaks = np.flatnonzero(self.families == BREAK_FAMILY)[: len(terms)]
        self.lengths = np.diff(breaks, prepend=-1) - 1
        self.starts = breaks - self.lengths
        bits, self.depth = key_layout(len(self.arrays.family_hashes))
        self.low, self.high = self._key_ranges(bits)

    def hits(self, term: int) -> Hits:
        start, length = self.starts.item(term), self.lengths.item(term)
        rows = slice(self.low.item(term), self.high.item(term))
        positions, documents = self.arrays.key_positions[rows], self.arrays.key_documents[rows]
        for ahead in range(self.depth, length):
            same = self._families_at(positions + ahead) == self.families[start + ahead]
            positions, documents = positions[same], documents[same]
        return Hits(positions, documents, self.forms[start : start + length].tolist())

    def found(self, wanted_documents: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Whether each term has a hit. The first candidate nearly always is one, so few are
        tried at first, and ever more for the terms that are left."""
        found = np.zeros(len(self.lengths), bool)
        low, width = self.low.copy(), 1
        while len(pending := np.flatnonzero(~found & (low < self.high))):
            counts = np.minimum(self.high[pending] - low[pending], width)
            terms = np.repeat(pending, counts)
            rows = low[terms] + np.arange(len(terms)) - np.repeat(counts.cumsum() - counts, counts)
            wanted = wanted_documents[self.arrays.key_documents[rows]]
            terms, positions = terms[wanted], self.arrays.key_positions[rows[wanted]]
            ahead = self.depth
            while len(terms):
                whole = self.lengths[terms] <= ahead
                found[terms[whole]] = True
                terms, positions = terms[~whole], positions[~whole]
                same = (
                    self._families_at(positions + ahead)
                    == self.families[self.starts[terms] + ahead]
                )
                terms, positions, ahead = terms[same], positions[same], ahead + 1
            low[pending] += counts
            width = max(1, min(4 * width, CANDIDATES_AT_ONCE // len(pending)))
        return found

    def _families_at(self, positions: Integers) -> Integers:
        # Never past the corpus's end, since a break comes last and stops every match.
        return self.arrays.piece_families[self.arrays.pieces[positions]]

    def _key_ranges(self, bits: int) -> tuple[Integers, Integers]:
        first = np.zeros(len(self.lengths), np.int64)
        for ahead in range(self.depth):
            family = self.families[self.starts + np.minimum(ahead, self.lengths)]
            first = first << bits | np.maximum(family, 0)
        beyond = first + (1 << bits * np.maximum(self.depth - self.lengths, 0))
        unknown = np.append(0, np.cumsum(self.families == UNKNOWN))
        known = (self.lengths > 0) & (unknown[self.starts + self.lengths] == unknown[self.starts])
        # Sought in order, the keys are read from the cache.
        order = np.flatnonzero(known)[np.argsort(first[known])]
        low, high = np.zeros((2, len(first)), np.int64)
        low[order] = self.arrays.keys.searchsorted(first[order])
        high[order] = self.arrays.keys.searchsorted(beyond[order])
        return low, high


def other_hyphenation(term: str) -> str:
    """`a-b` for `a - b` and the reverse, since some tokenisers put spaces around hyphens."""
    return ANY_HYPHEN.sub(lambda hyphen: "-" if hyphen[1] else " - ", term)


def _identify(store: Store, tokens: list[str]) -> tuple[Integers, Integers]:
    """Each token's form and family. Only a form that the corpus lacks needs the dictionary."""
    arrays = store.arrays
    folded = [fold(token) for token in tokens]
    forms = _rank(arrays.form_hashes, hashes(folded))
    found = arrays.form_families[forms]
    absent = np.flatnonzero(forms == UNKNOWN)
    names = families([folded[token] for token in absent], store.language)
    ranks = _rank(arrays.family_hashes, hashes(names))
    found[absent] = np.where(ranks == UNKNOWN, UNKNOWN, ranks + 1)
    return forms, found


def _rank(vocabulary: Integers, sought: Integers) -> Integers:
    ranks = np.minimum(vocabulary.searchsorted(sought), len(vocabulary) - 1)
    return np.where(vocabulary[ranks] == sought, ranks, UNKNOWN)
