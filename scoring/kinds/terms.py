"""Term extraction: ranked or unranked lists of words and phrases."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from scoring import limits
from scoring.formats.reading import Reading, ReadOptions
from scoring.kinds import made_of_terms
from scoring.kinds.base import (
    Data,
    Listing,
    Rubric,
    ScoreOptions,
    Scores,
    Setup,
    TestedTexts,
    Unit,
)
from scoring.kinds.made_of_terms import MadeOfTerms
from scoring.list_metrics import LIST_METRICS
from scoring.terminology import Terminology

if TYPE_CHECKING:
    import polars as pl

RELEVANCE = {
    "terminology": Rubric(
        "Is this a term of the field?",
        [
            ("Not a term", "A fragment, a stray word or number, or the name of a person or place."),
            ("General word", "Well formed, but with its everyday meaning: a dictionary has it."),
            ("Borderline", "Used in the field but hardly its own, or a term with a word too many."),
            ("A term", "A notion of the field, or the name of one of its methods or standards."),
            ("A key term", "A central notion: a glossary of the field could not do without it."),
        ],
    ),
    "translation": Rubric(
        "Would a translator of these texts want this in the glossary?",
        [
            ("No use", "A fragment, a stray word or number, or a name that is never translated."),
            ("Not needed", "A general word or free phrase that any translator knows."),
            ("Perhaps", "Handy now and then, or a useful entry with a word too many or too few."),
            ("Useful", "A term, set phrase or official name that must be rendered consistently."),
            ("Essential", "A translator would have to research it, and an error would matter."),
        ],
    ),
    "indexing": Rubric(
        "Would this serve as an index entry for these texts?",
        [
            ("No use", "A fragment, a stray word or number, or a name mentioned in passing."),
            ("Too general", "A general word, or one so widespread here that it selects nothing."),
            ("Marginal", "A minor topic, or a good entry with a word too many or too few."),
            ("Good entry", "A subject, or a name, that a reader of these texts might look up."),
            ("Main entry", "A main subject, which picks out just the texts that deal with it."),
        ],
    ),
}

FORM = Rubric(
    "Is it a whole, well-formed expression?",
    [
        ("Debris", "Numbers, symbols, or words that do not belong together."),
        ("Fragment", "Part of an expression or name, cut where it cannot stand alone."),
        ("Padded", "A whole expression with an article or another extra word."),
        ("Inflected", "A whole term, name or general word, but not in its dictionary form."),
        ("Exact", "A whole term, name or general word, as a dictionary would list it."),
    ],
)

PURPOSES = {
    "terminology": "Picture yourself compiling a glossary of this field.",
    "translation": "Picture yourself preparing a glossary for the translators of these texts.",
    "indexing": "Picture yourself building a subject index to these texts.",
}

GUIDELINES = """\
You will see candidate terms one at a time, with lines from the texts in which they occur. \
{purpose}

- Rate each candidate as it stands. Capitals and plurals do not make it any less relevant.
- **Names**, **fragments** and **general words** each have their place on the scale below.
- Many candidates are poor, and it is right to give many low ratings.
- If one is nearly right, rate it as it stands and propose the corrected term.
- If it lies outside what you know, choose *Cannot judge* rather than guess.
"""


class Terms(MadeOfTerms):
    key = "terms"
    label = "Term extraction"
    noun = "term"
    file_help = "One term a line, a table (CSV, TSV, XLSX, ODS), JSON, SKOS or TBX."
    metrics = LIST_METRICS
    units = {"term": Unit("term", ["relevance"])}
    fields = {"text": "term"}
    can_be_marked = True

    def read(self, data: bytes, name: str, options: ReadOptions, *, ranking: bool) -> Reading:
        from scoring.formats.terms import read_terms
        from scoring.term_keys import folded

        reading = read_terms(data, name, options, ranking=ranking)
        keys = folded(reading.records["text"])
        return replace(reading, records=reading.records.with_columns(key=keys))

    def score(
        self,
        submissions: Sequence[Listing],
        references: Sequence[Listing],
        options: ScoreOptions,
        texts: TestedTexts | None = None,
    ) -> Scores:
        from scoring.matching import match_settings, score_lists
        from scoring.term_keys import match_keys

        rule = self.match_rule(options)

        def keys_of(records: pl.DataFrame) -> pl.Series:
            if rule == "case":
                return records["key"]  # folded when the list was read
            return match_keys(records["text"], rule, options.language)

        return score_lists(
            submissions,
            references,
            match_keys=keys_of,
            depth=options.depth,
            settings=match_settings(self.key, rule, options.language),
            texts=texts,
        )

    def features(
        self, pool: pl.DataFrame, ranked: Sequence[bool], references: Sequence[pl.DataFrame]
    ) -> pl.DataFrame:
        from scoring.term_features import term_features

        return term_features(pool, ranked, references)

    def rubrics(self, application: str, unit: str) -> Mapping[str, Rubric]:
        return {"relevance": RELEVANCE[application], "form": FORM}

    def guidelines(self, application: str, unit: str) -> str:
        return GUIDELINES.format(purpose=PURPOSES[application])

    def show(self, items: pl.DataFrame, setup: Setup) -> list[dict[str, Any]]:
        return made_of_terms.shown_terms(items["text"].to_list(), setup.index)

    def more_context(
        self, shown: Mapping[str, Any], setup: Setup, lines: int, widen: int | None, part: int
    ) -> dict[str, Any]:
        return made_of_terms.term_context(shown["text"], setup.index, lines, widen)

    def clean_correction(self, correction: object, shown: Mapping[str, Any]) -> dict[str, Any]:
        remedy = (
            'a correction is {"text": "the corrected term"}, '
            f"of 1 to {limits.TERM_CHARACTERS:,} characters"
        )
        text = correction.get("text") if isinstance(correction, dict) else None
        return {"text": made_of_terms.typed_term(text, remedy)}

    def contribute(self, terminology: Terminology, data: Data, options: ScoreOptions) -> None:
        terminology.concept(data["text"], options.language)
