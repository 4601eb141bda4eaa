"""Documents' names: safe as relative paths on any system, distinct, and in natural order."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate
from posixpath import splitext

FORBIDDEN_CHARACTERS = re.compile(r'[\x00-\x1f\x7f<>:"|?*\ud800-\udfff]')
WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)
SYSTEM_FILES = {"__macosx", "thumbs.db", "desktop.ini"}
# File systems stop at 255 bytes; this leaves room for a number and another suffix.
PART_BYTES = 200


def path_parts(path: str) -> list[str]:
    return [part for part in re.split(r"[/\\]", path) if part not in ("", ".")]


def leads_outside(path: str) -> bool:
    return bool(re.match(r"[/\\]|[A-Za-z]:", path)) or ".." in path_parts(path)


def is_hidden(path: str) -> bool:
    """Whether a system or an editor left this file, as Word leaves `~$report.docx`."""
    return any(
        part.startswith((".", "~$")) or part.lower() in SYSTEM_FILES for part in path_parts(path)
    )


def safe_name(path: str) -> str:
    return "/".join(map(_safe_part, path_parts(unicodedata.normalize("NFC", path)))) or "_"


def natural_order(name: str) -> tuple[list[str], str]:
    """A sort key that puts `2.txt` before `10.txt`."""
    runs = re.split("([0-9]+)", splitext(name)[0].casefold())
    runs[1::2] = [number.zfill(PART_BYTES) for number in runs[1::2]]
    return runs, name


def distinct_names(names: Iterable[str]) -> Iterator[str]:
    """The names, with `(2)` and so on added to those that a file or a folder already has."""
    names = list(names)
    taken = {
        folder
        for name in names
        for folder in accumulate(name.casefold().split("/")[:-1], "{}/{}".format)
    }
    uses: Counter[str] = Counter()
    for name in names:
        stem, suffix = splitext(name)
        candidate = name
        while candidate.casefold() in taken:
            uses[name.casefold()] += 1
            candidate = f"{stem} ({uses[name.casefold()] + 1}){suffix}"
        taken.add(candidate.casefold())
        yield candidate


def _safe_part(part: str) -> str:
    part = FORBIDDEN_CHARACTERS.sub("_", part)
    if len(part.encode()) > PART_BYTES:
        part = part.encode()[: PART_BYTES - 40].decode(errors="ignore") + splitext(part)[1][:10]
    part = part.rstrip(". ").lstrip()
    return f"_{part}" if not part or WINDOWS_DEVICE.match(part) else part
