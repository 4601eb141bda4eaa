"""The headings that tables of relations have, in English and French."""

import re
import unicodedata

from scoring.formats.headings import Vocabulary, heading_key
from scoring.formats.scores import SCORE_HEADINGS
from scoring.relations.known_types import known_type


def bare(heading: str) -> str:
    """The same for `Arg 1`, `arg_1` and `ARG1`, and with or without accents."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFD", heading_key(heading)))


def _all(headings: str) -> tuple[str, ...]:
    return tuple(map(bare, headings.split(",")))


_ARGUMENTS = _all("argument, arg, term, terme, word, mot, entity, entité, concept, node, e")
# Sources and targets by the pair, since "source" beside "subject" and "object" is a provenance.
PAIRS = (
    *map(
        _all,
        (
            "source, target", "source, cible", "source term, target term", "src, tgt", "src, dst",
            "terme source, terme cible", "subject, object", "sujet, objet", "subj, obj",
            "head, tail", "from, to", "left, right", "child, parent", "enfant, parent",
            "hyponym, hypernym", "hyponym, hyperonym", "hyponyme, hyperonyme", "hypo, hyper",
            "narrower, broader", "narrower term, broader term", "spécifique, générique",
            "terme spécifique, terme générique", "meronym, holonym", "méronyme, holonyme",
        ),
    ),
    *((noun + one, noun + other) for noun in _ARGUMENTS for one, other in ("12", "ab")),
)  # fmt: skip
# Either argument: alone it is the source, and of two the first is.
ARGUMENTS = frozenset(_ARGUMENTS) - {"e"}
SOURCES = frozenset(source for source, _ in PAIRS)
TARGETS = frozenset(target for _, target in PAIRS)
# In order of preference.
TYPES = _all(
    "relation type, type de relation, type of relation, rel type, relation, relationship,"
    " predicate, prédicat, rel, type, link, lien, label, étiquette"
)
SENTENCES = _all("sentence, phrase, source sentence, context, contexte, evidence, text, texte")
SCORES = _all(",".join(SCORE_HEADINGS) + ", confiance, probability, probabilité, similarity")
_OTHERS = _all("id, no, number, numéro, index, document, comment, commentaire, note, notes")

_TERMS = ARGUMENTS | SOURCES | TARGETS
_BESIDE = frozenset((*TYPES, *SENTENCES, *SCORES, *_OTHERS))
# "broader" or "hypernym" may head a column of terms, but far more often is a relation's type.
_ONLY_HEADINGS = frozenset(name for name in _TERMS if not known_type(name))
VOCABULARY = Vocabulary(
    lambda cell: bare(cell) in _ONLY_HEADINGS, lambda cell: bare(cell) in _BESIDE
)


def are_all_headings(row: list[str]) -> bool:
    names = [bare(cell) for cell in row if cell]
    return len(names) > 1 and _TERMS.union(_BESIDE).issuperset(names) and bool(_TERMS & {*names})
