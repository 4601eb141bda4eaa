"""A track's systems against its reference lists: computed by a job, read by everything else."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.http import Http404

from campaigns import files, jobs, queries, results
from campaigns.models import ReferenceVersion, Track
from scoring.combination import combine
from scoring.kinds.base import Scores, TestedTexts
from scoring.list_metrics import STATUSES
from scoring.paired_metrics import paired_comparisons
from scoring.reference_checks import reference_cautions
from scoring.spelling import tidy

if TYPE_CHECKING:
    import polars as pl

NO_SCORES: dict[str, Any] = {
    "signature": None,
    "results": [],
    "in_texts": None,
    "findings": [],
    "cautions": [],
    "comparisons": [],
}


def fingerprint_of(track: Track) -> str:
    return results.fingerprint(
        asdict(track.score_options),
        str(Track.objects.values_list("lists_changed_at", flat=True).get(pk=track.pk)),
        track.corpus and [track.corpus.pk, track.corpus.sample],
        [
            (each.identity, each.system.name, each.system.run_of)
            for each in queries.counting_submissions(track)
        ],
        [
            (each.pk, each.label, each.reference.type_map)
            for each in queries.scored_references(track)
        ],
        [
            (each.name, asdict(each.recipe), sources)
            for each, sources in queries.combinations(track)
        ],
    )


def _compute(track: Track, folder: Path, progress: jobs.Progress) -> dict[str, Any]:
    kind, options, corpus = track.rules, track.score_options, track.corpus
    submissions = queries.counting_submissions(track)
    given = {each.system_id: each.listing() for each in submissions}
    derived = [
        combine(each.name, each.recipe, [given[system] for system in sources], kind, options)
        for each, sources in queries.combinations(track)
    ]
    references = queries.scored_references(track)
    progress(0.1)
    scores = kind.score(
        [*given.values(), *derived],
        [version.listing() for version in references],
        options,
        TestedTexts(corpus.open_index(), corpus.sample or None) if corpus else None,
    )
    for result in scores.results[len(given) * len(references) :]:
        result["derived"] = True
    for position, outcome in enumerate(scores.outcomes):
        progress(0.7 + 0.3 * position / len(scores.outcomes))
        files.store_frame(folder / f"{position}.parquet", outcome)
    scores.cautions += _cautions(scores, references)
    runs = queries.runs_by_system(submission.system for submission in submissions)
    scores.comparisons = paired_comparisons(kind, scores, len(references), runs)
    return {name: getattr(scores, name) for name in NO_SCORES}


def _cautions(scores: Scores, references: list[ReferenceVersion]) -> list[str]:
    enriched = [
        f"“{version.label}” holds items from this campaign's pool, so it favours the systems "
        "that were pooled. Do not set a later system's figures against theirs by it."
        for version in references
        if version.provenance
    ]
    return [*reference_cautions(scores), *enriched]


SCORES = results.Computation[Track]("score", lambda track: track, fingerprint_of, _compute)


def as_json(figures: results.Figures) -> dict[str, Any]:
    return (figures.data or NO_SCORES) | {"stale": figures.stale}


def outcome(
    figures: results.Figures, system: str, reference: str, status: str, search: str
) -> "pl.DataFrame":
    """The found, missing or noisy entries of one system against one reference list."""
    import polars as pl

    rows = as_json(figures)["results"]
    pairs = [(row["system"], row["reference"]) for row in rows]
    if (system, reference) not in pairs or status not in STATUSES:
        raise Http404("There is no such system, reference list or status.")
    source = figures.file(f"{pairs.index((system, reference))}.parquet")
    entries = pl.scan_parquet(source, glob=False).filter(containing(search), status=status)
    return entries.drop("status", "key", strict=False).collect()


def containing(search: str) -> "pl.Expr":
    """Whether an entry's text holds what was typed, whatever its capitals and accents."""
    import polars as pl

    def plain(text: pl.Expr) -> pl.Expr:
        lower = text.str.replace_all("’", "'").str.to_lowercase()
        return lower.str.normalize("NFD").str.replace_all("[\u0300-\u036f]", "")

    if not search.strip():
        return pl.lit(True)
    return plain(pl.col("text")).str.contains(plain(pl.lit(tidy(search))), literal=True)
