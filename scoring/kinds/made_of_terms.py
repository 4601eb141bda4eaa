"""What the kinds whose entries are made of terms take from the terms kind."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from scoring.kinds.base import ScoreOptions, Setup
from scoring.kinds.terms import Terms, lower_case, term_keys
from scoring.spelling import fold

if TYPE_CHECKING:
    import polars as pl

    from scoring.corpus.index import CorpusIndex

TERMS = Terms()


def folded(terms: pl.Series) -> pl.Series:
    import polars as pl

    return pl.Series(terms.name, map(fold, terms.to_list()), pl.String)


def on_one_line(text: pl.Expr) -> pl.Expr:
    return text.str.replace_all(r"\s+", " ")


def match_keys(terms: pl.Series, rule: str, language: str) -> pl.Series:
    records = terms.to_frame("text")
    if rule == "case":
        records = records.with_columns(key=folded(terms))
    return term_keys(records, rule, language)


def match_settings(key: str, rule: str, *languages: str) -> list[str]:
    """The opening of a signature."""
    language = [f"language:{'>'.join(languages).lower()}"] if rule in ("stem", "lemma") else []
    return [key, f"match:{rule}", *language]


def blind_spellings(terms: Sequence[str], index: CorpusIndex | None) -> list[str]:
    """As the corpus writes them, or in lower case: a system's own capitals would give it away."""
    plain = [lower_case(term) for term in terms]
    if index is None:
        return plain
    found = index.concordances(plain, lines=0)
    return [each["spelling"] or term for term, each in zip(plain, found, strict=True)]


def shown_terms(
    terms: Sequence[str], setup: Setup, index: CorpusIndex | None
) -> list[dict[str, Any]]:
    """Each term's blind spelling as `text`, with its concordance if there is a corpus."""
    import polars as pl

    return TERMS.show(
        pl.DataFrame({"text": terms}, {"text": pl.String}), replace(setup, index=index)
    )


def check_match(options: ScoreOptions, language: str) -> None:
    TERMS.check(replace(options, language=language))


def typed_term(text: object, remedy: str) -> str:
    """A term that a judge typed, tidied. Raises ValueError with the remedy."""
    try:
        return str(TERMS.clean_correction({"text": text}, {})["text"])
    except ValueError:
        raise ValueError(remedy) from None
