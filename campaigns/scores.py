"""A track's systems against its reference lists: computed by a job, read by everything else."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.http import Http404
from django.utils import timezone

from campaigns import files, jobs, queries, results
from campaigns.models import ReferenceVersion, Submission, Track
from scoring.kinds.base import TestedTexts
from scoring.list_metrics import STATUSES
from scoring.spelling import fold

if TYPE_CHECKING:
    import polars as pl

SUBJECT = "scores"


@dataclass(frozen=True)
class Inputs:
    submissions: list[Submission]
    references: list[ReferenceVersion]
    fingerprint: str


def inputs_of(track: Track) -> Inputs:
    submissions = queries.counting_submissions(track)
    references = queries.counting_references(track)
    fingerprint = results.fingerprint(
        asdict(track.score_options),
        track.corpus and [track.corpus.pk, track.corpus.sample],
        [(each.pk, each.system.name, each.ranked is not False) for each in submissions],
        [(each.pk, each.reference.name) for each in references],
    )
    return Inputs(submissions, references, fingerprint)


def latest(track: Track) -> results.Figures:
    """The stored scores. If they are stale, fresh ones are on their way."""
    figures = results.latest(track, SUBJECT, inputs_of(track).fingerprint)
    if figures.stale:
        jobs.ensure(track.campaign_id, "score", track)
    return figures


def fresh(track: Track) -> results.Figures:
    """The scores of the track as it is now, waiting for them if need be."""
    if (figures := latest(track)).stale:
        # A run that is already under way may have missed the last change.
        jobs.enqueue(track.campaign_id, "score", track)
        jobs.wait(jobs.of("score", track))
        figures = results.latest(track, SUBJECT, inputs_of(track).fingerprint)
    return figures


def as_json(figures: results.Figures) -> dict[str, Any]:
    data = figures.data or {"signature": None, "results": [], "in_texts": None}
    return {name: data[name] for name in ("signature", "results", "in_texts")} | {
        "stale": figures.stale
    }


def compute(track: Track, progress: jobs.Progress) -> None:
    as_of = timezone.now()
    inputs = inputs_of(track)
    if not results.latest(track, SUBJECT, inputs.fingerprint).stale:
        return
    corpus = track.corpus
    submissions = [submission.listing() for submission in inputs.submissions]
    references = [version.listing() for version in inputs.references]
    progress(0.1)
    scores = track.rules.score(
        submissions,
        references,
        track.score_options,
        TestedTexts(corpus.open_index(), corpus.sample or None) if corpus else None,
    )
    folder = _outcomes_folder(track, inputs.fingerprint)
    for position, outcome in enumerate(scores.outcomes):
        progress(0.7 + 0.3 * position / len(scores.outcomes))
        with files.replacing(folder / f"{position}.parquet") as file:
            outcome.write_parquet(file, compression="lz4")
    data = {
        "fingerprint": inputs.fingerprint,
        "signature": scores.signature,
        "results": scores.results,
        "in_texts": scores.in_texts,
    }
    earlier = results.latest(track, SUBJECT, inputs.fingerprint).data
    results.store(track, SUBJECT, inputs.fingerprint, data, as_of)
    kept = results.latest(track, SUBJECT, inputs.fingerprint).data
    if earlier and kept and earlier["fingerprint"] != kept["fingerprint"]:
        files.drop(_outcomes_folder(track, earlier["fingerprint"]))


def outcome(
    track: Track, figures: results.Figures, system: str, reference: str, status: str, search: str
) -> "pl.DataFrame":
    """The found, missing or noisy entries of one system against one reference list."""
    import polars as pl

    data = figures.data or {"results": []}
    pairs = [(result["system"], result["reference"]) for result in data["results"]]
    if (system, reference) not in pairs or status not in STATUSES:
        raise Http404("There is no such system, reference list or status.")
    position = pairs.index((system, reference))
    source = _outcomes_folder(track, data["fingerprint"]) / f"{position}.parquet"
    entries = pl.scan_parquet(source, glob=False).filter(status=status).drop("status")
    if search.strip():
        wanted = _without_accents(pl.lit(fold(search)))
        entries = entries.filter(_without_accents(pl.col("key")).str.contains(wanted, literal=True))
    return entries.drop("key").collect()


def _without_accents(text: "pl.Expr") -> "pl.Expr":
    return text.str.normalize("NFD").str.replace_all("[\u0300-\u036f]", "")


def _outcomes_folder(track: Track, fingerprint: str) -> Path:
    return files.path(f"outcomes/{track.pk}/{fingerprint}")
