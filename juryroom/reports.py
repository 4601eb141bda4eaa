"""A campaign's report: the same figures and blocks as its pages, gathered in one file."""

import json
from collections.abc import Callable, Iterable, Iterator
from importlib.metadata import version
from typing import Any

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpResponse
from django.template.loader import render_to_string
from django.utils import timezone

from campaigns import comparison, downloads, jobs, queries, scores
from campaigns.api import shapes
from campaigns.document import Block, Cell, Heading, Paragraph, Prose, Table, count
from campaigns.models import Campaign, Job, Track
from campaigns.sections.comparison import comparison_blocks
from campaigns.sections.material import material, rules
from campaigns.sections.scores import score_blocks
from judging import exports, figures, progress
from judging import sections as panel_sections
from judging.models import Panel
from judging.terminology import sections as terminology_sections

Row = dict[str, Any]

METHOD = """\
Each system's entries were matched against each reference list by the rule in the table's \
signature. A reference list is seldom complete, so some *noise* is good entries that it lacks: \
the judged precision measures that.

The systems' entries were pooled, each distinct one once. Judges rated them without knowing \
which systems gave them, in a random order that brings forward shared items and those of short \
lists, and later those most in doubt. An estimate is a guess at every item, made without its \
rating, corrected by the errors of that guess on the rated ones, each weighted by its chance of \
being drawn. So it describes a system's whole list, and a poor guess only widens its interval. \
Intervals allow for the sampling and for the judges' disagreement and severity.
"""


def report_data(campaign: Campaign) -> Row:
    jobs.wait(campaign.jobs.filter(task="read-corpus"))
    return shapes.campaign(campaign) | {
        "generated_at": timezone.now().replace(microsecond=0),
        "juryroom": version("juryroom"),
        "corpora": [shapes.corpus(corpus) for corpus in queries.ready_corpora(campaign)],
        "tracks": [_track_data(track) for track in campaign.tracks.all()],
        "terminology": terminology_sections.summary(campaign),
        "failures": [shapes.job(job) for job in campaign.jobs.filter(state=Job.State.FAILED)],
    }


def as_json(campaign: Campaign) -> list[str]:
    data = report_data(campaign)
    return [json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False, allow_nan=False)]


def as_html(campaign: Campaign) -> list[str]:
    data = report_data(campaign)
    sheets = (settings.ASSETS / "static" / name for name in ("base.css", "document.css"))
    context = {
        "report": data,
        "blocks": list(_blocks(campaign, data)),
        "stylesheet": "\n".join(sheet.read_text(encoding="utf-8") for sheet in sheets),
    }
    return [render_to_string("juryroom/report.html", context)]


FORMATS: dict[str, Callable[[Campaign], Iterable[str]]] = {
    "html": as_html,
    "json": as_json,
    "csv": exports.judgments_csv,
}


def download(campaign: Campaign, suffix: str) -> HttpResponse:
    content_type = {"html": "text/html", "json": "application/json"}[suffix]
    content = "".join(FORMATS[suffix](campaign))
    return downloads.attachment(f"{campaign.slug}-report.{suffix}", content, content_type)


def _track_data(track: Track) -> Row:
    panels = [_panel_data(panel) for panel in track.panels.exclude(state=Panel.State.DRAFT)]
    return (
        shapes.track(track)
        | scores.as_json(scores.SCORES.fresh(track))
        | {"panels": panels, "comparison": comparison.as_json(comparison.COMPARISON.fresh(track))}
    )


def _panel_data(panel: Panel) -> Row:
    computed = figures.as_json(panel, figures.fresh(panel))
    guidelines = panel.guidelines.latest("version")
    return computed | {
        "guidelines": {"version": guidelines.version, "text": guidelines.text},
        "judges": progress.of_panel(panel)["judges"],
    }


def _blocks(campaign: Campaign, data: Row) -> Iterator[Block]:
    if campaign.description:
        yield Prose(campaign.description)
    for failure in data["failures"]:
        text = f"{failure['label']} failed, so figures may be old or absent: {failure['error']}"
        yield Paragraph(text, "caution")
    if data["corpora"]:
        yield _corpora(data["corpora"])
    tracks = {track.slug: track for track in campaign.tracks.all()}
    for track in data["tracks"]:
        yield from _track_blocks(tracks[track["slug"]], track)
    yield from terminology_sections.summary_blocks(data["terminology"])
    yield Heading("Method")
    yield Prose(METHOD)


def _corpora(corpora: list[Row]) -> Table:
    counts = ("documents", "words", "scanned", "sample_documents")
    return Table(
        "Corpora",
        ["Corpus", "Language", "Documents", "Words", "Scans", "In the sample"],
        [
            [Cell(row["name"]), Cell(row["language"]), *(count(row[name]) for name in counts)]
            for row in corpora
        ],
        numeric=False,
    )


def _track_blocks(track: Track, data: Row) -> Iterator[Block]:
    yield Heading(track.title)
    yield rules(track)
    yield from material(track)
    panels = {panel.slug: panel for panel in track.panels.all()}
    for panel in data["panels"]:
        yield Heading(f"Judged by the panel “{panel['title']}”", 3)
        if panel["stale"]:
            yield Paragraph("Answers given while this report was made are not in it.", "note")
        yield from panel_sections.panel_blocks(panels[panel["slug"]], panel, 4)
        yield Heading("The panel", 4)
        yield Paragraph(
            f"It judged for {panel['application']}. {panel['overlap']:.0%} of the items go to "
            f"{panel['judges_per_shared_item']} judges, and the rest to one.",
            "muted",
        )
        yield panel_sections.judges_table(panel)
        yield from map(panel_sections.scale_table, panel["criteria"])
    if not data["references"]:
        text = "With no reference list, noise comes from the ratings alone, and silence is unknown."
        yield Paragraph(text, "note")
    yield from score_blocks(track, data, 3, links=False)
    yield from comparison_blocks(track, data["comparison"], 3, links=False)
