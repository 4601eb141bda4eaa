"""A list cut into the relations of each term, for panels that rate them as a whole."""

import hashlib

import polars as pl

from scoring.relations.records import FIELDS, KEY_SEPARATOR, in_batches, key_parts

# The root of a taxonomy may have thousands. The key covers them all; a judge reads this many.
RELATIONS_KEPT = 60


def sets_of(records: pl.DataFrame) -> pl.DataFrame:
    """An item for each term: the relations from it and then those to it, each in order of key."""
    relations = records.select("key", *FIELDS).unique("key", keep="first").sort("key")
    ends = relations.select(key_parts())
    outgoing = relations.with_columns(name=ends["source"], term="source")
    incoming = relations.with_columns(name=ends["target"], term="target")
    members = pl.concat([outgoing, incoming.filter(ends["source"] != ends["target"])])
    sets = members.group_by("name").agg(
        pl.col("term").max(),
        keys=pl.col("key").str.join("\n"),
        relations=pl.struct(*FIELDS).head(RELATIONS_KEPT),
        total=pl.len(),
    )
    return sets.select(
        key=pl.concat_str("name", in_batches(sets["keys"], _digests), separator=KEY_SEPARATOR),
        text=pl.format("the relations of {} ({})", "term", "total"),
        type=pl.lit(None, pl.String),
        data=pl.struct("term", "total", "relations").struct.json_encode(),
    ).sort("key")


def _digests(texts: list[str]) -> list[str]:
    return [hashlib.sha256(text.encode()).hexdigest()[:24] for text in texts]
