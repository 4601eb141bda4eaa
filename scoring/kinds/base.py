"""What a kind of output must say about itself. Tables, queue, pages and reports do the rest."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from scoring.formats.reading import Reading, ReadOptions
from scoring.terminology import Terminology

if TYPE_CHECKING:
    import polars as pl

    from scoring.corpus.index import CorpusIndex

# Part of every signature and fingerprint. Raise it whenever the same inputs give another figure.
SCORING_VERSION = 1

# An item of the default unit, as a dictionary: a record's `fields`, or the kind's own keys.
Data = Mapping[str, Any]

APPLICATIONS = {
    "terminology": "Terminology",
    "translation": "Translation",
    "indexing": "Indexing",
}


@dataclass(frozen=True)
class Metric:
    name: str
    label: str
    meaning: str
    is_count: bool = False


@dataclass(frozen=True)
class Rubric:
    """A question, and the label and description of each point of its scale from 1 upwards."""

    question: str
    points: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Setting:
    """An option of one kind: a flag of `score`, a field of the track's form, a key of `own`."""

    name: str
    label: str
    help: str
    type: Literal["flag", "text", "list"]
    affects_scores: bool = True  # False for one that only words what judges see
    restates_items: bool = False  # it changes the keys of items, as a type mapping does


@dataclass(frozen=True)
class Unit:
    """What one panel rates at a time, such as a relation, or all the relations of a term."""

    noun: str
    default_criteria: Sequence[str]


@dataclass(frozen=True)
class ScoreOptions:
    match: str = ""  # empty for the kind's default
    depth: int | None = None
    language: str = ""
    target_language: str = ""
    own: Mapping[str, Any] = field(default_factory=dict)  # by the names of the kind's settings


@dataclass(frozen=True)
class Listing:
    """A submission or a reference list: a kind's records, best first."""

    name: str
    records: pl.DataFrame
    ranked: bool = True
    # A typed kind's mapping of this list's own types: {own: {"type": ..., "inverse": bool}}.
    type_map: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)


@dataclass(frozen=True)
class TestedTexts:
    """The documents that the systems were given: a corpus's sample, or (None) all of it."""

    index: CorpusIndex
    documents: Collection[int] | None = None


@dataclass(frozen=True)
class Setup:
    """What a kind may draw on to show an item. It holds nothing about any system."""

    options: ScoreOptions
    unit: str
    index: CorpusIndex | None = None
    target_index: CorpusIndex | None = None
    pool: pl.LazyFrame | None = None  # key, text and data of every pooled item


class Findings(TypedDict):
    """A further table of a kind's own, which pages, reports and `score` draw as it is."""

    name: str
    caption: str
    reference: str | None  # the reference list that it belongs under, if any
    columns: dict[str, str]  # a key of each row, and its heading
    rows: list[dict[str, str | int | float | None]]  # None is undefined
    undefined: str  # the reason for any None
    note: str
    signature: str


@dataclass
class Scores:
    """A kind's figures. `results` run by submission and, within each, by reference."""

    signature: str
    results: list[dict[str, Any]] = field(default_factory=list)
    # For each result, a frame of status (found, missing, noisy), key, text, rank and matched.
    outcomes: list[pl.DataFrame] = field(default_factory=list)
    in_texts: dict[str, Any] | None = None
    findings: list[Findings] = field(default_factory=list)
    cautions: list[str] = field(default_factory=list)  # said above the figures
    comparisons: list[dict[str, Any]] = field(default_factory=list)  # see `paired_comparisons`


class Kind(ABC):
    key: str
    label: str
    noun: str  # one entry of a list
    file_help: str
    metrics: Sequence[Metric]
    matches: Mapping[str, str]  # match rules and their wording; the first is the default
    units: Mapping[str, Unit]  # the first is the default
    # The columns of a record, in the order and under the headings that the reader takes them.
    fields: Mapping[str, str]
    settings: Sequence[Setting] = ()
    default_application = "terminology"
    is_list = True  # its entries match one by one, so lists can be combined and enriched
    is_ranked = True  # file order is a ranking, unless a list is declared unranked
    is_typed = False
    is_bilingual = False
    builds_terminology = True  # its good items are worth keeping: see `contribute`
    can_be_marked = False  # an expert can make a reference list by selecting words in the texts

    @property
    def default_unit(self) -> str:
        return next(iter(self.units))

    @property
    def display_script(self) -> str:
        """The static module that draws this kind's items on the judging page."""
        return f"judging/kinds/{self.key}.js"

    def match_rule(self, options: ScoreOptions) -> str:
        return options.match or next(iter(self.matches))

    def check(self, options: ScoreOptions) -> None:
        """Raise ValueError, with the remedy, if these options cannot be used."""
        if self.match_rule(options) not in self.matches:
            rules = ", ".join(self.matches)
            raise ValueError(f"there is no match rule '{options.match}'; choose one of {rules}")

    @abstractmethod
    def read(self, data: bytes, name: str, options: ReadOptions, *, ranking: bool) -> Reading:
        """Read a file into records that have at least `text` and `key`.

        `key` says which records are one item for the judges. It never depends on a scoring
        option, so that changing one orphans no judgment.
        """

    @abstractmethod
    def score(
        self,
        submissions: Sequence[Listing],
        references: Sequence[Listing],
        options: ScoreOptions,
        texts: TestedTexts | None = None,
    ) -> Scores: ...

    def prepare(self, listing: Listing, options: ScoreOptions) -> Listing:
        """The list in the track's own terms, such as its types. Preparing twice changes nothing."""
        return listing

    def items(self, listing: Listing, options: ScoreOptions, unit: str) -> pl.DataFrame:
        """What a list puts in the pool, best first and each once: key, text and data.

        `data` is JSON text for `show`, or null where `text` says it all. Where the kind is typed
        there is a `type` column too.
        """
        import polars as pl

        from scoring.matching import counted

        records = counted(
            self.prepare(listing, options).records, "key", options.depth, listing.ranked
        )
        several = len(self.fields) > 1
        data = pl.struct(*self.fields).struct.json_encode() if several else pl.lit(None, pl.String)
        return records.select("key", "text", *(["type"] if self.is_typed else []), data=data)

    def features(
        self, pool: pl.DataFrame, ranked: Sequence[bool], references: Sequence[pl.DataFrame]
    ) -> pl.DataFrame | None:
        """What else hints at each pooled item's rating, to sharpen the estimates' guess."""
        return None

    @abstractmethod
    def rubrics(self, application: str, unit: str) -> Mapping[str, Rubric]:
        """The criteria that ship with this kind, worded for an application."""

    @abstractmethod
    def guidelines(self, application: str, unit: str) -> str:
        """A new panel's guidelines, in Markdown."""

    @abstractmethod
    def show(self, items: pl.DataFrame, setup: Setup) -> list[dict[str, Any]]:
        """What a judge is sent for each item, `text` at least. It must not tell who gave it."""

    def more_context(
        self, shown: Mapping[str, Any], setup: Setup, lines: int, widen: int | None, part: int
    ) -> dict[str, Any]:
        """More lines of context for a shown item, or the passage around line number `widen`.

        `part` says which of the item's concordances is meant, counted from 0.
        """
        return {}

    def clean_correction(self, correction: object, shown: Mapping[str, Any]) -> dict[str, Any]:
        """Return a judge's proposed correction as it is stored, or raise ValueError."""
        raise ValueError(f"a {self.noun} takes no correction")

    def correction_text(self, correction: Mapping[str, Any]) -> str:
        """A stored correction in one line, for tables and exports."""
        return str(correction["text"])

    def corrected(self, data: Data, correction: Mapping[str, Any]) -> dict[str, Any]:
        """An item once a stored correction is applied to it."""
        return {**data, **correction}

    def text_of(self, data: Data) -> str:
        """An item that an organiser corrected, in one line."""
        parts = (", ".join(part) if isinstance(part, list) else part for part in data.values())
        return " · ".join(filter(None, parts))

    def contribute(self, terminology: Terminology, data: Data, options: ScoreOptions) -> None:
        """Add an item that was accepted or validated to the campaign's terminology."""
        raise NotImplementedError(f"{self.key} must contribute, or unset builds_terminology")
