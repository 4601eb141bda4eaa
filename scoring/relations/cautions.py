"""What would make a low figure misleading, said before anyone reads it."""

from collections.abc import Iterator, Sequence

from scoring.formats.messages import quoted
from scoring.kinds.base import Listing
from scoring.relations.coding import NO_TYPE, Coded
from scoring.relations.records import type_mapping
from scoring.relations.settings import ALWAYS_SYMMETRIC, Rules
from scoring.spelling import fold

_TYPES_NAMED = 5


def about_types(system: Coded, reference: Coded) -> Iterator[str]:
    """For a comparison in which types were meant to count."""
    if not system.spellings or not reference.spellings:
        return
    if system.is_typed != reference.is_typed:
        plain, typed = (reference, system) if system.is_typed else (system, reference)
        yield (
            f"{quoted(plain.name)} has no types and {quoted(typed.name)} has,"
            " so their pairs are compared without types."
        )
        return
    unmatched = sorted(system.spellings.keys() - reference.spellings.keys())
    if own := [quoted(system.spellings[number]) for number in unmatched if number != NO_TYPE]:
        named = ", ".join(own[:_TYPES_NAMED]) + ("…" if len(own) > _TYPES_NAMED else "")
        yield (
            f"{quoted(system.name)} has types that {quoted(reference.name)} lacks ({named}), and"
            " their relations count as noise. Map them, leave them out, or compare without types."
        )
    if NO_TYPE in unmatched:
        yield (
            f"Some relations of {quoted(system.name)} have no type, and count as noise against"
            f" {quoted(reference.name)}. Give them one, or compare without types."
        )


def about_settings(listings: Sequence[Listing], rules: Rules) -> Iterator[str]:
    """A misspelt type name would otherwise change nothing, unnoticed."""
    named = (rules.ignored | rules.symmetric - ALWAYS_SYMMETRIC) | rules.hierarchical
    if not named or not listings:
        return
    used = {fold(mapped.type) for each in listings for mapped in type_mapping(each).values()}
    for name in sorted(named - used):
        yield f"The settings name the type {quoted(name)}, which no list has."
