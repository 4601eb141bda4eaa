"""What else the pool says of an item's terms, and which types it uses."""

import json
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

import polars as pl

from scoring.relations.records import KEY_SEPARATOR, key_parts

LINKS_PER_TERM = 3
# Neighbours that the two terms share are sought among this many of each term's links.
LINKS_WEIGHED = 40


@dataclass(frozen=True)
class _Link:
    key: str
    other: str
    data: str


class Neighbourhoods:
    """One pass over the pool serves a batch. Nothing here knows who gave a relation."""

    def __init__(self, pool: pl.LazyFrame, keys: Collection[str]) -> None:
        terms = list({term for key in keys for term in key.split(KEY_SEPARATOR)[::2]})
        source, target = pl.col("source"), pl.col("target")
        near = (
            pool.select("key", "data", key_parts())
            .filter(source != target, source.is_in(terms) | target.is_in(terms))
            .collect(engine="streaming")
            .sort("key")
        )
        links = pl.concat(
            near.select("key", "data", term=end, other=other).filter(pl.col("term").is_in(terms))
            for end, other in ((source, target), (target, source))
        )
        self._totals = dict(links["term"].value_counts().iter_rows())
        self._links = _grouped(links, "term")

        asked = pl.DataFrame({"key": list(keys)}, {"key": pl.String}).select(key_parts())
        parallel = links.join(
            asked,
            left_on=("term", "other"),
            right_on=("source", "target"),
            how="semi",
            maintain_order="left",
        ).with_columns(pair=pl.concat_str("term", "other", separator=KEY_SEPARATOR))
        self._parallel_totals = dict(parallel["pair"].value_counts().iter_rows())
        self._parallel = _grouped(parallel, "pair")

    def around(self, key: str) -> tuple[list[dict[str, str]], int]:
        """The fields of a few relations near this one, and how many more there are."""
        source, _, target = key.split(KEY_SEPARATOR)
        pair, terms = source + KEY_SEPARATOR + target, dict.fromkeys((source, target))
        chosen = [link for link in self._parallel[pair] if link.key != key][:LINKS_PER_TERM]
        outward = [
            [link for link in self._links[term] if link.other not in terms] for term in terms
        ]
        shared = {link.other for link in outward[0]} & {link.other for link in outward[-1]}
        for links in outward:
            links.sort(key=lambda link: (link.other not in shared, link.other))
            chosen += links[:LINKS_PER_TERM]
        between = self._parallel_totals.get(pair, 0)
        is_pooled = any(link.key == key for link in self._parallel[pair]) or between > LINKS_WEIGHED
        total = sum(self._totals.get(term, 0) for term in terms) - between - is_pooled
        return [json.loads(link.data) for link in chosen], total - len(chosen)


def commonest_types(pool: pl.LazyFrame, count: int) -> list[str]:
    """Folded, with "" for untyped relations."""
    counts = pool.select(key_parts()).group_by("type").len().collect(engine="streaming")
    return counts.sort("len", "type", descending=[True, False])["type"].head(count).to_list()


def _grouped(links: pl.DataFrame, by: str) -> defaultdict[str, list[_Link]]:
    groups = defaultdict(list)
    first = links.filter(pl.int_range(pl.len()).over(by) < LINKS_WEIGHED)
    for group, key, other, data in first.select(by, "key", "other", "data").iter_rows():
        groups[group].append(_Link(key, other, data))
    return groups
