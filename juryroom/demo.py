"""The sample campaign, with ratings that are simulated and marked so."""

import random
from pathlib import Path
from typing import Any

from campaigns import tokens
from campaigns.models import Member
from campaigns.transactions import writing
from judging import figures
from judging.models import Panel
from judging.services import answers, lending
from juryroom.campaign_file.loading import finish_jobs, load_campaign
from juryroom.campaign_file.sources import open_folder
from scoring.spelling import fold

SAMPLE = Path(__file__).parent / "sample"
SLUG = "sample-beekeeping"
VISITOR = "guest"
ITEMS_EACH = 45


def prepare_demo() -> dict[str, Any]:
    """Load the sample, unless it is there already, and return fresh links to it."""
    own = Panel.objects.filter(track__campaign__slug=SLUG)
    if not own.filter(simulated=True).exists():
        finish_jobs(load_campaign(open_folder(SAMPLE))[0])
        panel = own.earliest("id")
        with writing():
            own.filter(pk=panel.pk).update(simulated=True)
            for judge in panel.track.campaign.judges.filter(name__startswith="simulated"):
                _simulate(judge)
        figures.fresh(panel)
    campaign = own.earliest("id").track.campaign
    organiser = campaign.organisers.earliest("id")
    return {
        "campaign": SLUG,
        "organiser": {"link": tokens.sign_in_link(organiser.user, organiser)},
        "judges": [tokens.judge_credentials(campaign.judges.get(name=VISITOR))],
    }


def _simulate(judge: Member) -> None:
    """Give the model's own rating of each term, now and then a point higher or lower."""
    lines = (SAMPLE / "model-ratings.tsv").read_text(encoding="utf-8").splitlines()
    ratings = {fold(term): int(rating) for term, rating in (line.split("\t") for line in lines)}
    chance = random.Random(judge.name)
    given = [
        answers.Answer(
            assignment.pk,
            {
                "relevance": min(
                    5, max(1, ratings[assignment.item.key] + chance.choice([-1, 0, 0, 0, 1]))
                )
            },
            seconds=chance.uniform(3, 12),
        )
        for assignment in lending.lend(judge, ITEMS_EACH)
    ]
    answers.record(judge, given)
