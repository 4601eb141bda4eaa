"""A corpus's documents, once their text is extracted."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Document:
    """`name` is a safe relative path, unique in its corpus even where case is ignored."""

    name: str
    text: str
    words: int = 0
    scanned: bool = False
    warning: str = ""


@dataclass(frozen=True)
class Extraction:
    """The documents in natural name order, and a note for each file that was skipped."""

    documents: list[Document]
    notes: list[str]
