"""Which words the concordance takes for inflections of each other: those of one family."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache

from scoring.words import can_lemmatise, can_stem, language_code, lemmatiser, stemmer

# (plural ending, singular ending), likeliest first, for words that the dictionary lacks.
REGULAR_PLURALS = {
    "en": [("ies", "y"), ("sses", "ss"), ("uses", "us"), ("xes", "x"), ("ches", "ch"),
           ("shes", "sh"), ("ae", "a"), ("s", "")],
    "fr": [("eaux", "eau"), ("aux", "al"), ("eux", "eu"), ("s", "")],
    "es": [("ces", "z"), ("iones", "ión"), ("ores", "or"), ("ales", "al"), ("s", ""), ("es", "")],
    "pt": [("ões", "ão"), ("ais", "al"), ("ores", "or"), ("ns", "m"), ("s", "")],
    "nl": [("s", ""), ("en", "")],
    "de": [("en", ""), ("e", ""), ("s", ""), ("n", "")],
}  # fmt: skip
# Shorter words are mostly symbols: the `d` of `vitamine D` is not `de`, nor is `US` `we`.
INFLECTED_LENGTHS = range(3, 65)
# Soft hyphens, joiners, and the vowel points that Arabic and Hebrew may write or leave out.
OPTIONAL_MARKS = re.compile("[\u00ad\u200c\u200d\u0640\u064b-\u0652\u05b0-\u05bd]")


def families(forms: Sequence[str], language: str) -> list[str]:
    """A name for each folded token's family, which depends on that token alone."""
    plain = [form if form.isascii() else _plain(form) for form in forms]
    inflected = {word for word in plain if len(word) in INFLECTED_LENGTHS and not word.isdigit()}
    if not inflected or not can_lemmatise(language):
        return plain
    family = _family_finder(language, len(inflected))
    return [family(word) if word in inflected else word for word in plain]


def _plain(form: str) -> str:
    """`co2` for `co₂`."""
    return unicodedata.normalize("NFKC", OPTIONAL_MARKS.sub("", form)).casefold() or form


def _family_finder(language: str, words: int) -> Callable[[str], str]:
    lemma = cache(lemmatiser(language, words))
    plurals = REGULAR_PLURALS.get(language_code(language), [])
    plurals_look_like_verbs = language_code(language) in ("fr", "es", "pt", "ca", "gl")
    stem = stemmer(language) if not plurals and can_stem(language) else str

    def singular(word: str) -> str:
        guesses = [
            word.removesuffix(plural) + ending
            for plural, ending in plurals
            if word.endswith(plural) and not word.endswith("ss")
        ]
        guesses = [guess for guess in guesses if len(guess) in INFLECTED_LENGTHS]
        return next(filter(lemma, guesses), guesses[0]) if guesses else stem(word)

    def step(word: str) -> str:
        found = lemma(word)
        if found is None:
            return singular(word)
        # The dictionary gives `turbine` as a noun, but `turbines` as a form of `turbiner`.
        if found != word and plurals_look_like_verbs and word.endswith("s") and lemma(word[:-1]):
            return word[:-1] if len(word) - 1 in INFLECTED_LENGTHS else found
        # `bearing` has a plural of its own, so it is a noun and not a form of `bear`.
        return word if found != word and plurals and lemma(word + "s") == word else found

    def family(word: str) -> str:
        # A lemma may have another lemma in turn, and a few dictionary entries form a circle.
        seen: list[str] = []
        while word not in seen and len(seen) < 8:
            seen.append(word)
            word = step(word)
        return min(seen[seen.index(word) :]) if word in seen else word

    return family
