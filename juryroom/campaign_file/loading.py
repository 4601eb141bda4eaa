"""Create a campaign from its file, or bring it up to date: wholly or not at all."""

from typing import Any

from django.core.exceptions import ValidationError

from campaigns import jobs, queries, tokens
from campaigns.models import Campaign, Job, Token, Track, Upload, User
from campaigns.services import combinations, corpora, lists, people, tracks
from campaigns.transactions import writing
from judging.models import Panel
from judging.services import closing, panels
from juryroom.campaign_file.schema import CampaignFile
from juryroom.campaign_file.sources import Source
from juryroom.campaign_file.staging import StagedList, Staging

# A rule that the file leaves out goes back to its default. Wording that it leaves out stays.
TRACK_DEFAULTS: dict[str, Any] = {
    "corpus": None,
    "language": "",
    "depth": None,
    "match": "",
    "target_corpus": None,
    "target_language": "",
    "options": {},
}
PANEL_DEFAULTS = {
    name: Panel._meta.get_field(name).get_default()  # type: ignore[union-attr]
    for name in panels.SETTINGS
    if name not in ("title", "application", "unit")
}


def load_campaign(source: Source, organiser: User | None = None) -> tuple[Campaign, list[str]]:
    """Also returns notes on how the files were read. With no organiser, acts as the first one."""
    file = CampaignFile(source)
    slug = file.fields["slug"]
    campaign = Campaign.objects.filter(slug=slug).first() or Campaign(slug=slug, title=slug)
    if organiser and campaign.pk and not campaign.organisers.filter(user=organiser).exists():
        with file.at("slug"):
            raise ValidationError("Somebody else's campaign has this slug.")
    staging = Staging(file, campaign)
    try:
        staging.read_all()
        with writing():
            _apply(staging, organiser or people.first_organiser())
    finally:
        staging.drop_unused()
    return campaign, _notes(staging)


def finish_jobs(campaign: Campaign) -> None:
    # Not the figures: they are always queued while judges work, and are computed when wanted.
    jobs.wait(Job.objects.filter(campaign=campaign).exclude(task="figures"))


def credentials(campaign: Campaign) -> dict[str, Any]:
    """Fresh links and tokens. Earlier ones stay valid; a judge who was shut out gets none."""
    organiser = campaign.organisers.select_related("user").earliest("id")
    shut_out = {"link": None, "token": None}
    with writing():
        return {
            "campaign": campaign.slug,
            "organiser": {
                "link": tokens.sign_in_link(organiser.user, organiser),
                "token": tokens.issue(organiser.user, Token.Purpose.API, organiser),
            },
            "judges": [
                {"name": judge.name, **shut_out}
                if judge.tokens.exists() and not tokens.live().filter(member=judge).exists()
                else tokens.judge_credentials(judge)
                for judge in campaign.judges
            ],
        }


def _apply(staging: Staging, organiser: User) -> None:
    file, campaign = staging.file, staging.campaign
    with file.at():
        campaign.title = file.fields.get("title", campaign.title)
        campaign.description = file.fields.get("description", campaign.description)
        people.save_campaign(campaign, organiser)
    for position, entry in enumerate(file.fields["corpora"]):
        with file.at("corpora", position):
            if entry["name"] in staging.corpora:
                corpora.publish_corpus(campaign, *staging.corpora[entry["name"]])
            if "sample" in entry:
                corpus = queries.ready_corpora(campaign).get(name=entry["name"])
                corpora.mark_named_sample(corpus, entry["sample"])
    for position, entry in enumerate(file.fields["judges"]):
        with file.at("judges", position):
            if not campaign.judges.filter(name=entry["name"]).update(**entry):
                people.add_judge(campaign, **entry)
    for position, entry in enumerate(file.fields["tracks"]):
        _apply_track(staging, position, dict(entry))


def _apply_track(staging: Staging, position: int, entry: dict[str, Any]) -> None:
    file, campaign = staging.file, staging.campaign
    del entry["references"], entry["submissions"]
    declared, combined = entry.pop("panels"), entry.pop("combinations")
    track = campaign.tracks.filter(slug=entry["slug"]).first() or Track(campaign=campaign)
    with file.at("tracks", position):
        tracks.change_track(track, TRACK_DEFAULTS | entry)
    for staged in staging.lists[track.slug]:
        with file.at(*staged.place):
            _apply_list(track, staged)
    for number, combination in enumerate(combined):
        with file.at("tracks", position, "combinations", number):
            combinations.save_combination(track, **combination)
    usual = track.rules.default_application
    if not declared and not track.panels.exclude(slug=usual).exists():
        _apply_panel(track, {"slug": usual})
    for number, panel in enumerate(declared):
        with file.at("tracks", position, "panels", number):
            _apply_panel(track, PANEL_DEFAULTS | panel)


def _apply_list(track: Track, staged: StagedList) -> None:
    """A list whose entries are unchanged keeps its version."""
    upload = staged.upload
    upload.track = track
    if upload.role == Upload.Role.SUBMISSION:
        system = queries.systems(track).filter(name=staged.name).first()
        if system and system.counting and lists.same_entries(system.counting.upload, upload):
            lists.change_system(system, **staged.details)
            return
    else:
        # Against the latest upload, so that loading again does not undo an enrichment.
        for version in queries.scored_references(track):
            if version.label == staged.name and lists.same_entries(version.upload, upload):
                lists.change_reference(version.reference, **staged.details)
                return
    lists.accept(upload, staged.name, **staged.details)


def _apply_panel(track: Track, entry: dict[str, Any]) -> None:
    panel = track.panels.filter(slug=entry["slug"]).first() or Panel(track=track)
    everybody = [judge.name for judge in track.campaign.judges]
    # Loading deletes nothing, so a judge whom the file no longer names keeps their seat.
    seated = (
        panel.seats.filter(active=True).values_list("judge__name", flat=True) if panel.pk else []
    )
    judges = list(dict.fromkeys([*seated, *entry.get("judges", everybody)]))
    closing.set_state(panels.change_panel(panel, entry | {"judges": judges}), Panel.State.OPEN)


def _notes(staging: Staging) -> list[str]:
    notes = []
    for name, (corpus, documents) in staging.corpora.items():
        notes += [f"{name}: {note}" for note in corpus.notes]
        notes += [f"{name}: {each.name}: {each.warning}" for each in documents if each.warning]
    for staged in (each for track in staging.lists.values() for each in track):
        upload = staged.upload
        notes += [f"{upload}: {note}" for note in upload.preview["notes"]]
        if upload.ranking_in_doubt and staged.details.get("ranked") is None:
            notes.append(
                f"{upload}: it is in alphabetical order. Is it ranked? Until you say, on its page "
                "or with { path = …, ranked = false } or true, file order counts."
            )
    return notes
