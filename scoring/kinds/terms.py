"""Term extraction: ranked or unranked lists of words and phrases."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from scoring import limits, words
from scoring.formats.reading import Reading, ReadOptions
from scoring.kinds.base import (
    Data,
    Kind,
    Listing,
    Rubric,
    ScoreOptions,
    Scores,
    Setup,
    TestedTexts,
    Unit,
)
from scoring.list_metrics import LIST_METRICS
from scoring.spelling import fold, is_typed_term, tidy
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


class Terms(Kind):
    key = "terms"
    label = "Term extraction"
    noun = "term"
    file_help = "One term a line, a table (CSV, TSV, XLSX, ODS), JSON, SKOS or TBX."
    metrics = LIST_METRICS
    matches = {
        "case": "Spelling, ignoring capitals",
        "exact": "Spelling, exactly as written",
        "stem": "Stems: words cut to their root",
        "lemma": "Lemmas: words in their dictionary form",
    }
    units = {"term": Unit("term", ["relevance"])}
    fields = {"text": "term"}
    can_be_marked = True

    def check(self, options: ScoreOptions) -> None:
        super().check(options)
        can_match = {"stem": words.can_stem, "lemma": words.can_lemmatise}.get(options.match)
        if can_match and not options.language:
            raise ValueError(f"{options.match} matching needs a language; give one, such as fr")
        if can_match and not can_match(options.language):
            raise ValueError(
                f"there is no {options.match} matching for the language '{options.language}'; "
                "check its code, or choose another match rule"
            )

    def read(self, data: bytes, name: str, options: ReadOptions, *, ranking: bool) -> Reading:
        import polars as pl

        from scoring.formats.terms import read_terms

        reading = read_terms(data, name, options, ranking=ranking)
        keys = pl.Series("key", map(fold, reading.records["text"].to_list()), pl.String)
        return replace(reading, records=reading.records.with_columns(keys))

    def score(
        self,
        submissions: Sequence[Listing],
        references: Sequence[Listing],
        options: ScoreOptions,
        texts: TestedTexts | None = None,
    ) -> Scores:
        from scoring.matching import score_lists

        rule = self.match_rule(options)
        settings = [self.key, f"match:{rule}"]
        if rule in ("stem", "lemma"):
            settings.append(f"language:{options.language.lower()}")
        return score_lists(
            submissions,
            references,
            match_keys=lambda records: term_keys(records, rule, options.language),
            depth=options.depth,
            settings=settings,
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
        # A system's own capitals would give it away, so the spelling is the corpus's or lower case.
        plain = [lower_case(text) for text in items["text"]]
        if setup.index is None:
            return [{"text": text} for text in plain]
        return [
            {
                "text": found["spelling"] or text,
                "frequency": found["frequency"],
                "documents": found["documents"],
                "lines": found["lines"],
            }
            for text, found in zip(plain, setup.index.concordances(plain), strict=True)
        ]

    def more_context(
        self, shown: Mapping[str, Any], setup: Setup, lines: int, widen: int | None, part: int
    ) -> dict[str, Any]:
        term, index = lower_case(shown["text"]), setup.index
        if index is None:
            return {}
        if widen is not None:
            return {"passage": index.passage(term, widen)}
        return {"lines": index.concordances([term], lines)[0]["lines"]}

    def clean_correction(self, correction: object, shown: Mapping[str, Any]) -> dict[str, Any]:
        text = correction.get("text") if isinstance(correction, dict) else None
        text = tidy(text) if isinstance(text, str) else ""
        if not is_typed_term(text):
            raise ValueError(
                'a correction is {"text": "the corrected term"}, '
                f"of 1 to {limits.TERM_CHARACTERS:,} characters"
            )
        return {"text": text}

    def contribute(self, terminology: Terminology, data: Data, options: ScoreOptions) -> None:
        terminology.concept(data["text"], options.language)


def lower_case(text: str) -> str:
    # Not the folded key itself, which would misspell "Straße" as "strasse".
    lower = tidy(text).lower()
    return lower if fold(lower) == fold(text) else fold(text)


def term_keys(records: pl.DataFrame, rule: str, language: str) -> pl.Series:
    import polars as pl

    if rule in ("case", "exact"):
        return records["key" if rule == "case" else "text"]
    keys_of = words.stem_keys if rule == "stem" else words.lemma_keys
    return pl.Series(keys_of(records["text"].to_list(), language), dtype=pl.String)
