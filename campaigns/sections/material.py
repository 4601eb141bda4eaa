"""What a track was tested on, and by which rules."""

from collections.abc import Iterator

from campaigns import queries
from campaigns.document import Block, Cell, Paragraph, Table, count
from campaigns.models import Track
from scoring.formats.messages import plural


def tested_texts(track: Track) -> str:
    corpus = track.corpus
    if corpus is None:
        return "no corpus"
    if corpus.sample:
        size = f"{len(corpus.sample):,} of its {corpus.document_count:,} documents"
        return f"the sample of “{corpus}” ({size})"
    return f"the corpus “{corpus}” ({plural(corpus.document_count, 'document')})"


def rules(track: Track) -> Paragraph:
    depth = (
        f"The first {track.depth:,} entries of each ranking count"
        if track.score_options.depth
        else ""
    )
    return Paragraph(
        f"Tested on {tested_texts(track)}. {depth or 'Whole lists count'}. "
        f"Matching: {track.match_wording.lower()}.",
        "muted",
    )


def material(track: Track) -> Iterator[Block]:
    if submissions := queries.counting_submissions(track):
        order = {True: "ranked", False: "unranked", None: "alphabetical, read as ranked"}
        yield Table(
            "Systems",
            ["System", "File", "Version", "Entries", "Order", "Scope"],
            [
                [
                    Cell(each.system.name),
                    Cell(each.upload.file_name),
                    count(each.version),
                    count(each.upload.entries),
                    Cell(order[each.ranked]),
                    Cell(each.get_scope_display().lower()),
                ]
                for each in submissions
            ],
            numeric=False,
        )
    described = [
        s.system for s in submissions if s.system.run_of or s.system.model or s.system.cost
    ]
    if described:
        yield Table(
            "Runs",
            ["Run", "Of the system", "Model", "Cost"],
            [
                [Cell(text or "–") for text in (s.name, s.run_of, s.model, s.cost)]
                for s in described
            ],
            numeric=False,
        )
