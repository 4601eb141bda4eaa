"""The kinds of output that can be evaluated: one module each, found by its entry point."""

from functools import cache
from importlib.metadata import entry_points

from scoring.kinds.base import Kind


@cache
def all_kinds() -> dict[str, Kind]:
    kinds: list[Kind] = [entry.load()() for entry in entry_points(group="juryroom.kinds")]
    # Terms first, as the kind that most campaigns start with.
    kinds.sort(key=lambda kind: (kind.key != "terms", kind.label))
    return {kind.key: kind for kind in kinds}
