"""The pool, its order for each panel, and the items near the head of that order."""

import uuid
from pathlib import Path

from django.db import models

from campaigns import files
from campaigns.models import Corpus, Track
from judging.models.panels import Panel
from scoring.kinds.base import Setup


class Pool(models.Model):
    """One version of a track's pool: a Parquet file of its items, their systems and sizes."""

    track = models.ForeignKey(Track, models.CASCADE, related_name="pools")
    fingerprint = models.CharField(max_length=64)
    systems = models.JSONField()  # their ids, in the order that the file numbers them
    statements = models.JSONField()  # the type maps and settings that its keys were made with
    corpus = models.ForeignKey(Corpus, models.PROTECT, null=True, related_name="+")
    target_corpus = models.ForeignKey(Corpus, models.PROTECT, null=True, related_name="+")
    size = models.PositiveIntegerField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["track", "fingerprint"], name="pools_differ")
        ]

    def __str__(self) -> str:
        return f"Pool {self.pk} of {self.track}"

    @property
    def file(self) -> Path:
        return files.path(f"pools/{self.track_id}/{self.fingerprint}.parquet")

    def setup(self, panel: Panel) -> Setup:
        """What the kind may draw on to show this pool's items to the panel."""
        import polars as pl

        return Setup(
            panel.track.score_options,
            panel.unit_key,
            self.corpus.open_index() if self.corpus else None,
            self.target_corpus.open_index() if self.target_corpus else None,
            pl.scan_parquet(self.file, glob=False).select("key", "text", "data"),
        )


class Queue(models.Model):
    """A pool's items that the panel had not yet been offered, in the order of serving."""

    file_id = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    panel = models.ForeignKey(Panel, models.PROTECT, related_name="queues")
    pool = models.ForeignKey(Pool, models.PROTECT, related_name="queues")
    sized_at = models.PositiveIntegerField(default=0)  # the judgments that its sizes drew on
    length = models.PositiveIntegerField()
    # How far it went: the first `offered` were lent at least once; `prepared` of them have rows.
    offered = models.PositiveIntegerField(default=0)
    prepared = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Queue {self.pk} of {self.panel}"

    @property
    def file(self) -> Path:
        return files.path(f"queues/{self.file_id}.parquet")

    @property
    def sizes_file(self) -> Path:
        """The key and size of every item of the pool, offered or not."""
        return files.path(f"queues/{self.file_id}.sizes.parquet")


class Item(models.Model):
    """An item as one panel's judges see it. Ids rise in the order of serving."""

    panel = models.ForeignKey(Panel, models.PROTECT, related_name="items")
    key = models.TextField()
    text = models.TextField()  # in a line, for tables and exports
    data = models.JSONField()  # its own fields, spelt as the judges saw them
    shown = models.JSONField()
    # Empty for an item outside the sample.
    queue = models.ForeignKey(Queue, models.PROTECT, null=True, related_name="items")
    position = models.PositiveIntegerField()
    overlap_draw = models.FloatField()
    in_pool = models.BooleanField(default=True)
    wanted = models.PositiveSmallIntegerField()
    taken = models.PositiveSmallIntegerField(default=0)  # by judges who hold or answered it

    class Meta:
        constraints = [models.UniqueConstraint(fields=["queue", "position"], name="items_differ")]
        indexes = [
            models.Index(
                fields=["panel", "id"],
                condition=models.Q(in_pool=True, taken__lt=models.F("wanted")),
                name="items_wanting_a_judge",
            )
        ]

    def __str__(self) -> str:
        return self.key
