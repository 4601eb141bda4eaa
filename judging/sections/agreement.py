"""How far the judges agree."""

from collections.abc import Iterator
from typing import Any

from campaigns.document import (
    Block,
    Cell,
    Paragraph,
    Table,
    count,
    interval,
)
from scoring.formats.messages import plural
from scoring.stats.labels import COEFFICIENT_LABELS

Row = dict[str, Any]

# Krippendorff's customary bounds for relying on alpha.
RELIABLE, TENTATIVE = 0.8, 0.667


def agreement_blocks(criterion: Row) -> Iterator[Block]:
    agreement = criterion["agreement"]
    coefficients = agreement["coefficients"]
    yield Paragraph(_headline(agreement), "note")
    if not agreement["shared_items"]:
        return
    yield Table(
        "Agreement between judges, with 95% intervals",
        ["Coefficient", "Value"],
        [
            [Cell(label), interval(coefficients[name])]
            for name, label in COEFFICIENT_LABELS.items()
            if name in coefficients
        ],
        note=f"{plural(agreement['ratings'], 'rating')} of {plural(agreement['items'], 'item')} by "
        f"{plural(agreement['judges'], 'judge')}. Cohen's kappa is given where there are two "
        "judges, and the intraclass correlations where every judge rated every item.",
        signatures=[agreement["signature"]],
    )
    names = [name for name in COEFFICIENT_LABELS if name in criterion["pairs"][0]["coefficients"]]
    yield Table(
        "Each pair of judges",
        ["Judges", "Items in common", *(COEFFICIENT_LABELS[name] for name in names)],
        [
            [
                Cell(" and ".join(pair["judges"])),
                count(pair["items"]),
                *(interval(pair["coefficients"][name]) for name in names),
            ]
            for pair in criterion["pairs"]
        ],
        signatures=[agreement["signature"]],
    )


def _headline(agreement: Row) -> str:
    alpha = agreement["coefficients"]["alpha_ordinal"]
    if alpha["value"] is None:
        return f"Agreement (ordinal alpha) is undefined: {alpha['reason']}."
    cell = interval(alpha)
    low, high = alpha["low"], alpha["high"]
    if low is not None and low >= RELIABLE:
        reading = f"That is above {RELIABLE}, the usual bar for reliable ratings."
    elif low is not None and low >= TENTATIVE:
        reading = f"That is above {TENTATIVE}, the usual bar for tentative conclusions."
    elif high is not None and high < TENTATIVE:
        reading = f"That is below the usual bar of {TENTATIVE}: judges read the scale differently."
    else:
        reading = f"More shared items are needed to tell if it clears the usual bar of {TENTATIVE}."
    return (
        f"Agreement: ordinal alpha is {cell.text} ({cell.detail or 'no interval'}) over "
        f"{plural(agreement['shared_items'], 'shared item')}. {reading}"
    )
