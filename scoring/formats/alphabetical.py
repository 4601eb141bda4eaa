"""Whether a list is in alphabetical order, and so probably not a ranking."""

from collections.abc import Iterator

import polars as pl

_FEWEST_TERMS = 8
_SAMPLE_TERMS = 2_000
_TERMS_FOR_EACH_STRAY = 12


def looks_alphabetical(terms: pl.Series) -> bool:
    """From A to Z or from Z to A, allowing for a few terms added out of place."""
    sample = terms.gather_every(len(terms) // _SAMPLE_TERMS + 1).unique(maintain_order=True)
    if len(sample) < _FEWEST_TERMS:
        return False
    for keys in _sort_keys(sample):
        before, after = keys.head(-1), keys.tail(-1)
        rises, falls = int((before < after).sum()), int((before > after).sum())
        strays, in_order = sorted((rises, falls))
        # A ranking with its ties in alphabetical order also has few breaks, but runs that overlap.
        if in_order and strays <= len(keys) // _TERMS_FOR_EACH_STRAY and _is_one_run(keys):
            return True
    return False


def _is_one_run(keys: pl.Series) -> bool:
    places = pl.DataFrame({"sorted": keys.rank(), "listed": range(len(keys))})
    # One stray moved from end to end of a dozen terms leaves a correlation of about a half.
    least = 0.5 if len(keys) < 60 else 0.85
    return bool(abs(places.select(pl.corr("sorted", "listed")).item()) >= least)


def _sort_keys(terms: pl.Series) -> Iterator[pl.Series]:
    """As programs sort, then ever more as spreadsheets and dictionaries do."""
    yield terms
    yield (lower := terms.str.to_lowercase())
    plain = lower.str.normalize("NFKD").str.replace_all(r"\p{M}", "")
    yield (plain := plain.str.replace_many({"œ": "oe", "æ": "ae", "ß": "ss"}))
    yield plain.str.replace_all(r"[-'’]", "")
    yield plain.str.replace_all(r"\W", "")
