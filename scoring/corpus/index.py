"""A corpus's index: whether terms occur, and their concordance lines.

A term matches whole words and their inflections, in any case. Hyphens and apostrophes count as
spaces; other punctuation must be the same, and a match stays within one paragraph.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

from scoring.corpus.build import build_index
from scoring.corpus.examples import Example, Examples
from scoring.corpus.lines import Line, distinctive_wording, passage_line, sentence_line
from scoring.corpus.search import ANY_HYPHEN, Hits, Search, other_hyphenation
from scoring.corpus.store import Store
from scoring.corpus.together import Meetings, Passage, Together, in_text_order
from scoring.corpus.usual_spelling import usual_spelling

__all__ = ["Concordance", "CorpusIndex", "Line", "build_index"]


class Concordance(TypedDict):
    """Counts include inflections. `spelling` is None unless the term itself occurs."""

    frequency: int
    documents: int
    spelling: str | None
    lines: list[Line]


class CorpusIndex:
    """What `build_index` wrote. It only reads, so threads may share it."""

    def __init__(self, folder: Path) -> None:
        self._store = Store(folder)

    @property
    def names(self) -> list[str]:
        return self._store.names

    def text(self, document: int) -> str:
        """The text of a document, numbered from 0 in the order given to `build_index`."""
        number = range(len(self._store.names))[document]
        start, end = self._store.arrays.document_offsets[number : number + 2].tolist()
        return self._store.text(start, end - 1)

    def occurs(
        self, terms: Sequence[str], documents: Collection[int] | None = None
    ) -> NDArray[np.bool_]:
        """Whether each term occurs in those documents, or in any."""
        everywhere = np.ones(len(self._store.names), bool)
        wanted = (
            everywhere if documents is None else np.isin(np.arange(len(everywhere)), [*documents])
        )
        search = Search(self._store, terms)
        found = search.found(wanted)
        anywhere = found if documents is None else search.found(everywhere)
        retried, others = self._second_search(terms, anywhere)
        found[retried] = others.found(wanted)
        return found

    def concordances(self, terms: Sequence[str], lines: int = 5) -> list[Concordance]:
        """Each term's counts and best lines. Asking for more lines extends the same list."""
        return [
            self._concordance(term, hits, lines)
            for term, hits in zip(terms, self._hits(terms), strict=True)
        ]

    def documents_of(self, terms: Sequence[str]) -> Iterator[list[tuple[str, int]]]:
        """For each term, the documents that hold it and how often, fullest first."""
        for hits in self._hits(terms):
            counts = Counter(sorted(hits.documents.tolist()))
            yield [(self.names[document], count) for document, count in counts.most_common()]

    def passage(self, term: str, line: int) -> Line | None:
        """The term's concordance line of that number, from 0, with more text around it."""
        hits = next(self._hits([term]))
        if not 0 <= line < len(hits.positions):
            return None
        for example, _ in islice(self._lines(Examples(self._store.arrays, hits)), line, None):
            return passage_line(self._store, example, len(hits.forms))
        return None

    def together(self, pairs: Sequence[tuple[str, str]], passages: int = 3) -> list[Together]:
        """The passages that hold both terms of each pair. Asking for more extends the same list."""
        return [
            {
                "count": len(meetings),
                "passages": [
                    meetings.passage(number, sentence_line)
                    for number in range(min(passages, len(meetings)))
                ],
            }
            for meetings in self._meetings(pairs)
        ]

    def passage_together(self, pair: tuple[str, str], number: int) -> Passage | None:
        """The pair's passage of that number, from 0, with more text around it."""
        meetings = next(self._meetings([pair]))
        return meetings.passage(number, passage_line) if 0 <= number < len(meetings) else None

    def _meetings(self, pairs: Sequence[tuple[str, str]]) -> Iterator[Meetings]:
        terms = list({term for pair in pairs for term in pair})
        hits = dict(zip(terms, map(in_text_order, self._hits(terms)), strict=True))
        return (Meetings(self._store, hits[one], hits[other]) for one, other in pairs)

    def _hits(self, terms: Sequence[str]) -> Iterator[Hits]:
        search = Search(self._store, terms)
        found = search.found(np.ones(len(self._store.names), bool))
        retried, others = self._second_search(terms, found)
        places = {term: place for place, term in enumerate(retried)}
        for term in range(len(terms)):
            yield others.hits(places[term]) if term in places else search.hits(term)

    def _second_search(
        self, terms: Sequence[str], found: NDArray[np.bool_]
    ) -> tuple[list[int], Search]:
        """The hyphenated terms that are nowhere as written, and a search for them respaced."""
        retried = [
            term for term in np.flatnonzero(~found).tolist() if ANY_HYPHEN.search(terms[term])
        ]
        return retried, Search(self._store, [other_hyphenation(terms[term]) for term in retried])

    def _concordance(self, term: str, hits: Hits, lines: int) -> Concordance:
        if not len(hits.positions):
            return {"frequency": 0, "documents": 0, "spelling": None, "lines": []}
        examples = Examples(self._store.arrays, hits)
        return {
            "frequency": len(hits.positions),
            "documents": examples.document_count,
            "spelling": usual_spelling(self._store, term, examples),
            "lines": [line for _, line in islice(self._lines(examples), max(lines, 0))],
        }

    def _lines(self, examples: Examples) -> Iterator[tuple[Example, Line]]:
        shown: set[str] = set()
        for example in examples:
            line = sentence_line(self._store, example, len(examples.hits.forms))
            if shown.isdisjoint(wording := distinctive_wording(line)):
                shown.update(wording)
                yield example, line
