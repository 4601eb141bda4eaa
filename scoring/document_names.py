"""Which names mean the same document: `Docs/Wind.PDF`, `wind.txt` and `wind`."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import partial

from scoring.corpus.names import path_parts
from scoring.spelling import fold

# Only known ones: the end of `report.v2` or `smith.jones` tells documents apart.
_EXTENSIONS = re.compile(
    r"(?<=[^/])(?:\.(?:txt|text|md|pdf|docx?|odt|rtf|html?|xml|tex|abstr|csv|tsv|tab|jsonl?|xlsx?"
    r"|ods|keys?|kw|kwd|terms|uncontr|contr|lst|list|out))+$"
)
_DEEPEST = 8


def plain_name(name: str) -> str:
    """A name with its case folded and its folders between plain slashes."""
    return "/".join(path_parts(fold(name))) or fold(name)


def _ending(name: str, parts: int, with_extension: bool) -> str:
    ending = "/".join(name.split("/")[-parts:])
    return ending if with_extension else _EXTENSIONS.sub("", ending)


def _forms(fewest_parts: int = 1) -> list[Callable[[str], str]]:
    """Ways to write a plain name, from the whole of it down to its bare stem."""
    return [
        str,
        *(
            partial(_ending, parts=parts, with_extension=with_extension)
            for parts in range(_DEEPEST, fewest_parts - 1, -1)
            for with_extension in (True, False)
        ),
    ]


def short_names(names: Iterable[str]) -> dict[str, str]:
    """Each plain name in the shortest form that tells it from the others."""
    distinct, short = set(names), dict[str, str]()
    for form in reversed(_forms()):
        uses = Counter(map(form, distinct))
        short |= {name: form(name) for name in distinct - short.keys() if uses[form(name)] == 1}
        if len(short) == len(distinct):
            break
    return short


class DocumentNames:
    """The documents of a corpus or a reference list, to be found by other names."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = [plain_name(name) for name in names]
        self._places: dict[int, dict[str, list[int]]] = {}

    def find(self, names: Iterable[str], fewest_parts: int = 1) -> dict[str, int]:
        """The place of each plain name that means one document, which no other name means."""
        distinct, found = set(names), dict[str, int]()
        for step, form in enumerate(_forms(fewest_parts)):
            if len(found) == len(distinct):
                break
            uses, taken = Counter(map(form, distinct)), set(found.values())
            for name in distinct - found.keys():
                places = self._by_form(step, form).get(form(name), [])
                if len(places) == 1 == uses[form(name)] and places[0] not in taken:
                    found[name] = places[0]
        return found

    def _by_form(self, step: int, form: Callable[[str], str]) -> dict[str, list[int]]:
        if step not in self._places:
            self._places[step] = defaultdict(list)
            for place, name in enumerate(self._names):
                self._places[step][form(name)].append(place)
        return self._places[step]
