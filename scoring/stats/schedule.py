"""When sizes are revised. Apart from the code that does it, so that asking loads no numpy."""

FIRST_RESIZE = 150


def next_resize(judgments_at_last_resize: int) -> int:
    """The next of 150, 300, 600, ... judgments. Pass 0 if there has been no resizing."""
    return FIRST_RESIZE << (judgments_at_last_resize // FIRST_RESIZE).bit_length()


def resize_due(judgments_now: int, judgments_at_last_resize: int) -> bool:
    return judgments_now >= next_resize(judgments_at_last_resize)
