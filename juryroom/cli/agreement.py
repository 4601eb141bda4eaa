"""`juryroom agreement`: a table of ratings, with no server and no database."""

from pathlib import Path
from typing import Any

import click

from juryroom.cli.common import (
    any_path,
    emit,
    json_option,
    number,
    read_options,
    table,
    table_options,
    warn,
)
from scoring.local_files import read_file


@click.command()
@click.argument("ratings", type=any_path)
@click.option("--item", default="item", show_default=True, help="The column of the items.")
@click.option("--judge", default="judge", show_default=True, help="The column of the judges.")
@click.option("--value", default="value", show_default=True, help="The column of the ratings.")
@table_options
@json_option
def agreement(
    ratings: Path, item: str, judge: str, value: str, as_json: bool, **reading: str | None
) -> None:
    """Agreement between judges, from a table with a row for each rating."""
    from scoring.formats.ratings import read_ratings
    from scoring.stats import agreement as statistics

    options = read_options(reading)
    read = read_ratings(
        read_file(ratings), str(ratings), options, item=item, judge=judge, value=value
    )
    for note in read.notes:
        warn(f"{ratings}: {note}")
    figures = statistics.agreement(
        read.records["item"], read.records["judge"], read.records["value"]
    )
    emit(as_json, dict(figures), _describe_agreement)


def _describe_agreement(figures: dict[str, Any]) -> str:
    from scoring.stats.labels import COEFFICIENT_LABELS

    rows = [["Coefficient", "Value", "95% from", "to"]]
    reasons = []
    for name, figure in figures["coefficients"].items():
        label = COEFFICIENT_LABELS[name]
        rows.append([label, *(number(figure[end]) for end in ("value", "low", "high"))])
        reasons += [f"{label}: {figure['reason']}"] if "reason" in figure else []
    counts = "{ratings} ratings of {items} items by {judges} judges".format_map(figures)
    return "\n".join([counts, table(rows), *reasons, figures["signature"]])
