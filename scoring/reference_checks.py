"""Whether a reference list is fit to measure with."""

from collections.abc import Iterator
from math import sqrt

from scoring.kinds.base import Scores

# Below this, chance alone moves a recall by more than 0.07 either way.
FEWEST_ENTRIES = 200
LEAST_SHARE_IN_TEXTS = 0.5


def reference_cautions(scores: Scores) -> Iterator[str]:
    sizes = {row["reference"]: row["metrics"].get("expected") for row in scores.results}
    in_texts = scores.in_texts["results"] if scores.in_texts else []
    occurring = {row["reference"]: row["expected"] for row in in_texts}
    for name, size in sizes.items():
        if not size:
            continue
        findable = occurring.get(name, size)
        if findable < LEAST_SHARE_IN_TEXTS * size:
            yield (
                f"“{name}” is too far from the texts to measure recall with: only {findable:,} of "
                f"its {size:,} entries occur in them."
                + (" Use the recall over what the texts hold." if findable else "")
            )
        if 0 < findable < FEWEST_ENTRIES:
            margin = min(1, 1.96 * sqrt(0.25 / findable))
            yield (
                f"“{name}” is too small to tell close systems apart: with {findable:,} entries to "
                f"find, another such list could move a recall by {margin:.2f} either way."
            )
