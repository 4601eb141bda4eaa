"""This app's jobs, and what starts them."""

from django.dispatch import receiver

from campaigns import jobs
from campaigns.models import Track
from campaigns.signals import track_changed
from judging import figures, planning
from judging.models import Panel
from judging.services import queues

jobs.register(
    "queue", Panel, "Pooling the items of “{}”", lambda panel, _: queues.fill_queue(panel)
)
jobs.register(
    "stock", Panel, "Preparing items for “{}”", lambda panel, _: queues.prepare_items(panel.pk)
)
jobs.register("forecast", Panel, "Planning “{}”", planning.FORECAST.run)
jobs.register("figures", Panel, "Computing the results of “{}”", figures.FIGURES.run)


@receiver(track_changed)
def follow_the_pool(track: Track, **_: object) -> None:
    for panel in track.panels.exclude(state=Panel.State.DRAFT):
        jobs.enqueue(track.campaign_id, "queue", panel)
