"""Figures that take the tested texts into account."""

from typing import Any

from campaigns.document import Cell, Table, count, rate
from campaigns.models import ReferenceVersion, Scope, Track
from campaigns.sections.material import tested_texts

Row = dict[str, Any]


def recall_in_texts(
    track: Track, version: ReferenceVersion, results: list[Row], in_texts: Row
) -> Table:
    findable = [row for row in in_texts["results"] if row["reference"] == version.label]
    note = (
        f"{findable[0]['expected']:,} of the {results[0]['metrics']['expected']:,} reference "
        f"entries occur in {tested_texts(track)}, as whole words or inflected."
    )
    if version.reference.scope == Scope.SAMPLE and track.corpus and not track.corpus.sample:
        note += " This list covers only a sample, and none is marked, so precision is understated."
    return Table(
        "Recall over what the texts hold",
        ["System", "Found there", "Recall in the texts", "Recall in the whole list"],
        [
            [
                Cell(row["system"]),
                count(row["found"]),
                rate(row["recall"], "no reference entry occurs in the texts"),
                rate(whole["metrics"]["recall"], whole["undefined"].get("recall", "")),
            ]
            for row, whole in zip(findable, results, strict=True)
        ],
        note=note,
        signatures=[in_texts["signature"]],
    )


def absent_from_texts(track: Track, in_texts: Row) -> Table:
    return Table(
        "Each system's entries that occur nowhere in the tested texts",
        ["System", "Submitted", "Not in the texts", "Share"],
        [
            [
                Cell(row["system"]),
                count(row["submitted"]),
                count(row["absent"]),
                rate(row["absent_share"], "the system's list is empty"),
            ]
            for row in in_texts["systems"]
        ],
        note=f"Sought in {tested_texts(track)}, as whole words or inflected. A high share means "
        "that the system was given other texts, drops words from its entries, or invents them.",
        signatures=[in_texts["signature"]],
    )
