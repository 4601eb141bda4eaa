"""Match systems' lists against reference lists, for any kind whose output is a list."""

import hashlib
from collections.abc import Callable, Sequence
from typing import Any

import polars as pl

from scoring.kinds.base import SCORING_VERSION, Listing, Scores, TestedTexts
from scoring.list_metrics import curve_depths, cut_at, equal_depths, list_metrics, ratio

MatchKeys = Callable[[pl.DataFrame], pl.Series]


def counted(records: pl.DataFrame, by: str, depth: int | None, ranked: bool) -> pl.DataFrame:
    """The entries that count: each at its first place, down to the depth if the list is ranked."""
    distinct = records.filter(records[by].is_first_distinct())
    return distinct.head(depth) if depth and ranked else distinct


def score_lists(
    submissions: Sequence[Listing],
    references: Sequence[Listing],
    *,
    match_keys: MatchKeys,
    depth: int | None,
    settings: Sequence[str],
    texts: TestedTexts | None,
) -> Scores:
    def entries(listing: Listing, depth: int | None) -> pl.DataFrame:
        keyed = listing.records.select("text", "key").with_columns(
            match=match_keys(listing.records)
        )
        kept = counted(keyed, "match", depth, listing.ranked)
        if texts:
            occurs = texts.index.occurs(kept["text"].to_list(), texts.documents)
            kept = kept.with_columns(occurs=pl.Series(occurs, dtype=pl.Boolean))
        return kept.with_row_index("rank", 1)

    def signature(*more: str, ranked: bool = True) -> str:
        cut = f"depth:{depth or 'all'}" if ranked else "unranked"
        return signed(settings, cut, *more)

    given = [(listing, entries(listing, depth)) for listing in submissions]
    wanted = [(listing, entries(listing, None)) for listing in references]
    digests = [digest_of(frame["match"]) for _, frame in wanted]
    depths = equal_depths([frame.height for listing, frame in given if listing.ranked])

    scores = Scores(signature(ranked=not given or any(listing.ranked for listing, _ in given)))
    for system, submitted in given:
        for (reference, expected), digest in zip(wanted, digests, strict=True):
            outcome = outcome_of(submitted, expected)
            hits = outcome.filter(status="found")["rank"].to_list()
            cuts = system.ranked and submitted.height > 0
            scores.results.append(
                {
                    "system": system.name,
                    "reference": reference.name,
                    "signature": signature(f"reference:{digest}", ranked=system.ranked),
                    **list_metrics(hits, submitted.height, expected.height, system.ranked),
                    "by_type": {},
                    "at_depth": [cut_at(hits, at, expected.height) for at in depths if cuts],
                    "curve": [
                        cut_at(hits, at, expected.height)
                        for at in curve_depths(submitted.height)
                        if cuts
                    ],
                }
            )
            scores.outcomes.append(
                outcome if system.ranked else outcome.with_columns(rank=pl.lit(None, pl.UInt32))
            )
    if texts:
        tested = "corpus" if texts.documents is None else "sample"
        scores.in_texts = {
            "signature": signature(f"texts:{tested}", "occurs:inflected"),
            "systems": [absent_from_texts(system.name, frame) for system, frame in given],
            "results": [
                found_in_texts(system.name, reference.name, submitted, expected)
                for system, submitted in given
                for reference, expected in wanted
            ],
        }
    return scores


def as_lines(entries: pl.DataFrame) -> str:
    """Entries as written, one a line, even those that a spreadsheet cell held on two."""
    return "".join(entries["text"].str.replace_all(r"\s*[\r\n]\s*", " ") + "\n")


def match_settings(kind: str, rule: str, *languages: str) -> list[str]:
    """The opening of a signature."""
    language = [f"language:{'>'.join(languages).lower()}"] if rule in ("stem", "lemma") else []
    return [kind, f"match:{rule}", *language]


def signed(settings: Sequence[str], *more: str) -> str:
    return "|".join([*settings, *more, f"scoring:{SCORING_VERSION}"])


def digest_of(keys: pl.Series) -> str:
    # Of the entries and not of the file, so that a list saved another way signs the same.
    return hashlib.sha256(keys.sort().str.join("\n").cast(pl.Binary).item()).hexdigest()[:8]


def outcome_of(submitted: pl.DataFrame, expected: pl.DataFrame) -> pl.DataFrame:
    # Only what both lists hold is joined: a join of two long lists takes several times their size.
    is_found = held_by(expected["match"], submitted["match"])
    found = expected.filter(is_found).select("match", matched="text")
    matches = submitted.select("match").join(found, on="match", how="left", maintain_order="left")
    given = submitted.with_columns(matches["matched"]).with_columns(
        status=pl.when(pl.col("matched").is_null()).then(pl.lit("noisy")).otherwise(pl.lit("found"))
    )
    missing = expected.drop("rank", "match").filter(~is_found)
    return pl.concat(
        [given.drop("match"), missing.with_columns(status=pl.lit("missing"))], how="diagonal"
    )


def held_by(keys: pl.Series, others: pl.Series) -> pl.Series:
    """Which of the keys are among the others. Only the shorter list is put in a hash table."""
    if len(others) > len(keys):
        others = others.filter(others.is_in(keys.implode()))
    return keys.is_in(others.implode())


def absent_from_texts(system: str, submitted: pl.DataFrame) -> dict[str, Any]:
    absent = submitted.height - int(submitted["occurs"].sum())
    return {
        "system": system,
        "submitted": submitted.height,
        "absent": absent,
        "absent_share": ratio(absent, submitted.height),
    }


def found_in_texts(
    system: str, reference: str, submitted: pl.DataFrame, expected: pl.DataFrame
) -> dict[str, Any]:
    """Recall over those of the reference's entries that occur in the tested texts."""
    findable = expected.filter("occurs").select("match")
    found = findable.join(submitted, on="match", how="semi").height
    return {
        "system": system,
        "reference": reference,
        "expected": findable.height,
        "found": found,
        "recall": ratio(found, findable.height),
    }
