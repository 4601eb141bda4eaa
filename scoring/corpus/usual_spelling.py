"""How a corpus usually writes a term: `figure`, but `ADN` and `Paris`."""

from collections import Counter

from scoring.corpus.examples import SHORTLIST, Examples
from scoring.corpus.sentences import RUNNING_TEXT
from scoring.corpus.store import Integers, Store
from scoring.corpus.tokens import GAP
from scoring.spelling import fold, tidy

# Capitals mean something in the middle of a sentence, and little in a heading or at the start.
MID_SENTENCE_VOTES = 10
LONGEST_ACRONYM = 5
CAPITALISE_NOUNS = ("de", "lb")


def usual_spelling(store: Store, term: str, examples: Examples) -> str | None:
    positions = examples.hits.positions
    tokens = len(examples.hits.forms)
    shortlisted = positions[examples.shortlist[examples.own_words]]
    if not len(shortlisted):
        return None
    spelling = _elect(store, term, shortlisted, tokens)
    if spelling is None and len(positions) > SHORTLIST:
        # The term's own hyphenation may be too rare for the shortlist.
        return _elect(store, term, positions[examples.has_own_words(positions)], tokens)
    return spelling


def _elect(store: Store, term: str, positions: Integers, tokens: int) -> str | None:
    arrays = store.arrays
    sentences = arrays.sentence_starts.searchsorted(positions, "right") - 1
    opening = (arrays.sentence_starts[sentences] == positions).tolist()
    running = (arrays.quality[positions] >= RUNNING_TEXT).tolist()
    pieces = [arrays.pieces[positions + ahead].tolist() for ahead in range(tokens)]
    uses = list(zip(opening, running, *pieces, strict=True))
    places = dict(zip(uses, positions.tolist(), strict=True))

    term, folded = tidy(term), fold(term)
    # A match leaves out the hyphen of `anti-` and the apostrophe of `l'`.
    lead, trail = term[: len(term) - len(term.lstrip(GAP))], term[len(term.rstrip(GAP)) :]
    if lead == term:
        lead = trail = ""
    votes: Counter[str] = Counter()
    in_prose = set()
    for use, count in Counter(uses).items():
        opens, runs, first_piece = use[:3]
        written = lead + " ".join(store.text(*store.span(places[use], tokens)).split()) + trail
        if opens and arrays.form_in_lower_case[arrays.piece_forms[first_piece]]:
            written = _without_opening_capital(written)
        if fold(written) == folded:
            votes[written] += count * (MID_SENTENCE_VOTES if runs and not opens else 1)
            if runs and written.islower():
                in_prose.add(written)
    if not votes:
        return None
    winner = max(votes, key=lambda written: (votes[written], written))
    if all(opening) and not store.language.lower().startswith(CAPITALISE_NOUNS):
        return _without_opening_capital(winner)
    has_acronym = any(map(_is_acronym, winner.split()))
    return winner.lower() if winner.lower() in in_prose and not has_acronym else winner


def _is_acronym(word: str) -> bool:
    """True of `ACE` and `NT-proBNP`, but not of the heading `METHODS`."""
    return word[1:] != word[1:].lower() and (len(word) <= LONGEST_ACRONYM or not word.isupper())


def _without_opening_capital(written: str) -> str:
    return written.lower() if written[1:] == written[1:].lower() else written
