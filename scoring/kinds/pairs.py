"""Bilingual terms: a source term with an equivalent in the target language."""

from __future__ import annotations

import json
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

SIDES = ("source", "target")
ARROW = " → "

EQUIVALENCE = {
    "terminology": Rubric(
        "Do the two terms name the same notion?",
        [
            ("Unrelated", "They have nothing to do with each other, or one is debris."),
            ("Same topic", "They belong to the same subject, but name different things."),
            ("Overlapping", "One is broader or narrower, or has a word too many or too few."),
            ("Equivalent", "The same notion, though the second is not the usual term for it."),
            ("Exact", "The same notion, under the terms that specialists use in each language."),
        ],
    ),
    "translation": Rubric(
        "Could a translator use the second term for the first?",
        [
            ("Wrong", "It has nothing to do with the first, or one of them is debris."),
            ("Misleading", "A related notion or a false friend: the reader would be misled."),
            ("Partly", "Right in some passages only, or with a word too many or too few."),
            ("Acceptable", "Correct, though a specialist might choose another term."),
            ("Just right", "The established equivalent in this field, usable as it is."),
        ],
    ),
    "indexing": Rubric(
        "Would the two terms lead to the same texts, each in its language?",
        [
            ("No", "They have nothing to do with each other, or one is debris."),
            ("Seldom", "Neighbouring subjects, which an index would keep apart."),
            ("In part", "One is broader or narrower, or has a word too many or too few."),
            ("Mostly", "The same subject, though few readers would look it up in these words."),
            ("Yes", "The same subject, in the words that readers of each language would try."),
        ],
    ),
}

PURPOSES = {
    "terminology": "Picture yourself compiling a bilingual termbase of this field.",
    "translation": "Picture yourself checking a glossary before it goes to translators.",
    "indexing": "Picture yourself building one index to texts in two languages.",
}

GUIDELINES = """\
You will see a term and a proposed equivalent in another language, with lines from the texts of \
each language where there are any. {purpose}

- Rate the equivalence **in this field**, not whether the first term is an important one.
- A term may have several good equivalents. Rate each on its own.
- Capitals and plurals do not make an equivalent wrong.
- If you know a better equivalent, rate the pair as it stands and propose yours.
- If it lies outside what you know, choose *Cannot judge* rather than guess.
"""


class Pairs(MadeOfTerms):
    key = "pairs"
    label = "Bilingual terms"
    noun = "pair"
    file_help = "A table of source and target or with a column for each language, TBX, or JSON."
    metrics = LIST_METRICS
    units = {"pair": Unit("pair", ["equivalence"])}
    fields = {"source": "source", "target": "target"}
    default_application = "translation"
    is_bilingual = True

    def check(self, options: ScoreOptions) -> None:
        super().check(options)
        if options.match in ("stem", "lemma") and not options.target_language:
            raise ValueError(f"{options.match} matching needs a target language too, such as en")
        super().check(replace(options, language=options.target_language))

    def read(self, data: bytes, name: str, options: ReadOptions, *, ranking: bool) -> Reading:
        import polars as pl

        from scoring.formats.pairs import read_pairs
        from scoring.term_keys import folded

        reading = read_pairs(data, name, options, ranking=ranking)
        source, target = (folded(reading.records[side]) for side in SIDES)
        text = made_of_terms.on_one_line(pl.concat_str(SIDES, separator=ARROW))
        records = reading.records.with_columns(text=text, key=source + "\t" + target)
        return replace(reading, records=records)

    def score(
        self,
        submissions: Sequence[Listing],
        references: Sequence[Listing],
        options: ScoreOptions,
        texts: TestedTexts | None = None,
    ) -> Scores:
        from scoring.matching import match_settings, score_lists
        from scoring.pair_findings import by_source_term
        from scoring.term_keys import match_keys

        rule, languages = self.match_rule(options), (options.language, options.target_language)

        def keyed(listing: Listing) -> Listing:
            source, target = (
                match_keys(listing.records[side], rule, language)
                for side, language in zip(SIDES, languages, strict=True)
            )
            # No term holds a NUL, whereas one matched exactly may hold a tab.
            records = listing.records.with_columns(
                source_match=source, match=source + "\0" + target
            )
            return replace(listing, records=records)

        given, wanted = list(map(keyed, submissions)), list(map(keyed, references))
        scores = score_lists(
            given,
            wanted,
            match_keys=lambda records: records["match"],
            depth=options.depth,
            settings=match_settings(self.key, rule, *languages),
            texts=None,
        )
        if given:
            scores.findings = [
                by_source_term(given, glossary, options.depth, scores.signature)
                for glossary in wanted
            ]
        return scores

    def rubrics(self, application: str, unit: str) -> Mapping[str, Rubric]:
        return {"equivalence": EQUIVALENCE[application]}

    def guidelines(self, application: str, unit: str) -> str:
        return GUIDELINES.format(purpose=PURPOSES[application])

    def show(self, items: pl.DataFrame, setup: Setup) -> list[dict[str, Any]]:
        pairs = list(map(json.loads, items["data"]))
        sources, targets = (
            made_of_terms.shown_terms([pair[side] for pair in pairs], index)
            for side, index in zip(SIDES, (setup.index, setup.target_index), strict=True)
        )
        return [
            {
                "text": source["text"] + ARROW + target["text"],
                "source": source["text"],
                "target": target["text"],
                "concordances": [side if "lines" in side else None for side in (source, target)],
            }
            for source, target in zip(sources, targets, strict=True)
        ]

    def more_context(
        self, shown: Mapping[str, Any], setup: Setup, lines: int, widen: int | None, part: int
    ) -> dict[str, Any]:
        """`part` is 0 for the source term and 1 for its equivalent."""
        if part not in (0, 1):
            return {}
        index = (setup.index, setup.target_index)[part]
        return made_of_terms.term_context(shown[SIDES[part]], index, lines, widen)

    def clean_correction(self, correction: object, shown: Mapping[str, Any]) -> dict[str, Any]:
        remedy = (
            'a correction is {"target": "the right equivalent"}, '
            f"of 1 to {limits.TERM_CHARACTERS:,} characters"
        )
        target = correction.get("target") if isinstance(correction, dict) else None
        return {"target": made_of_terms.typed_term(target, remedy)}

    def correction_text(self, correction: Mapping[str, Any]) -> str:
        return str(correction["target"])

    def text_of(self, data: Data) -> str:
        return ARROW.join(data[side] for side in SIDES)

    def contribute(self, terminology: Terminology, data: Data, options: ScoreOptions) -> None:
        concept = terminology.concept(data["source"], options.language)
        terminology.add_equivalent(concept, data["target"], options.target_language)
