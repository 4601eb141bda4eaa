"""This app's jobs, and what starts them."""

from django.dispatch import receiver

from campaigns import jobs
from campaigns.models import Track
from campaigns.signals import track_changed
from judging import figures
from judging.models import Panel
from judging.services import queues


def fill_queue(panel: Panel, progress: jobs.Progress) -> None:
    queues.refresh_queue(panel)
    progress(0.5)
    queues.prepare_items(panel.pk)


jobs.register("queue", Panel, "Preparing items for “{}”", fill_queue)
jobs.register("figures", Panel, "Computing the results of “{}”", figures.compute)


@receiver(track_changed)
def follow_the_pool(track: Track, **_: object) -> None:
    for panel in track.panels.exclude(state=Panel.State.DRAFT):
        jobs.enqueue(track.campaign_id, "queue", panel)
