"""Which systems differ on the metrics that are means over documents, topics or segments."""

from collections.abc import Mapping, Sequence
from typing import Any

from scoring.kinds.base import Kind, Scores

SEED = 0


def paired_comparisons(
    kind: Kind, scores: Scores, references: int, groups: Mapping[str, Sequence[str]] | None = None
) -> list[dict[str, Any]]:
    """One for each reference and metric whose results have values `by_unit`."""
    comparisons = []
    for position in range(references):
        results = [
            row
            for row in scores.results[position::references]
            if "by_unit" in row and not row.get("derived")
        ]
        for metric in kind.metrics if results else []:
            if metric.name in results[0]["by_unit"]["metrics"]:
                from scoring.stats.comparisons import paired_tests

                values = {row["system"]: row["by_unit"]["metrics"][metric.name] for row in results}
                named = {"reference": results[0]["reference"], "metric": metric.name}
                signature = f"{results[0]['signature']}|test:paired-permutation|seed:{SEED}"
                tested = paired_tests(values, SEED, groups, metric.label)
                comparisons.append(
                    {**named, "label": metric.label, "signature": signature, **tested}
                )
    return comparisons
