"""When two strings are the same spelling."""

import unicodedata


def tidy(text: str) -> str:
    """Unicode NFC, a typographic apostrophe as ', and each run of white space as one space."""
    return " ".join(unicodedata.normalize("NFC", text).replace("’", "'").split())


def fold(text: str) -> str:
    """The spelling with case folded too: a term's identity in pools and under `case` matching."""
    return tidy(text).casefold()
