"""Who rates a track's pool, for which application, and by which rules."""

import secrets
import uuid
from collections.abc import Mapping, Sequence
from pathlib import Path

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse

from campaigns import files
from campaigns.models import Member, Track
from scoring.kinds.base import APPLICATIONS, Rubric

# One digit key for each point.
MAX_POINTS = 9


def new_seed() -> str:
    return secrets.token_hex(16)


class Quota(models.Model):
    quota_items = models.PositiveIntegerField(
        "quota in items", null=True, blank=True, validators=[MinValueValidator(1)]
    )
    quota_minutes = models.PositiveIntegerField(
        "quota in minutes", null=True, blank=True, validators=[MinValueValidator(1)]
    )

    class Meta:
        abstract = True


class Panel(Quota):
    class State(models.TextChoices):
        DRAFT = "draft"
        OPEN = "open"
        CLOSED = "closed"

    track = models.ForeignKey(Track, models.PROTECT, related_name="panels")
    slug = models.SlugField(max_length=60)
    title = models.CharField(max_length=200)
    application = models.CharField(
        max_length=20,
        choices=APPLICATIONS,
        default="terminology",
        help_text="What the output is for. It sets the wording of the scales.",
    )
    unit = models.CharField(max_length=40, blank=True)  # one of the kind's; empty for its first
    overlap = models.FloatField(default=0.2)
    judges_per_shared_item = models.PositiveSmallIntegerField(
        default=2, validators=[MinValueValidator(1), MaxValueValidator(100)]
    )
    target_width = models.FloatField(
        "wanted width",
        default=0.1,
        help_text="Of the 95% interval of each system's judged precision, from end to end.",
    )
    close_when_enough = models.BooleanField("close the panel when that is reached", default=False)
    budget_judgments = models.PositiveIntegerField(
        "budget in judgments", null=True, blank=True, validators=[MinValueValidator(1)]
    )
    budget_minutes = models.PositiveIntegerField(
        "budget in minutes",
        null=True,
        blank=True,
        validators=[MinValueValidator(1)],
        help_text="Of all judges' active time together. The panel closes when a budget is spent.",
    )
    seed = models.CharField(max_length=64, default=new_seed)
    state = models.CharField(max_length=20, choices=State, default=State.DRAFT)
    closed_at = models.DateTimeField(null=True, blank=True)
    closed_because = models.CharField(max_length=100, blank=True)  # if it closed itself
    round = models.PositiveSmallIntegerField(default=1)
    simulated = models.BooleanField(default=False)  # some ratings came from no person
    guidelines_version = models.PositiveIntegerField(default=0)
    queue = models.OneToOneField(
        "judging.Queue", models.PROTECT, null=True, blank=True, related_name="+"
    )

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["track", "slug"], name="panels_differ")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("panel", args=self.url_args)

    def clean(self) -> None:
        if self.unit and self.unit not in self.track.rules.units:
            raise ValidationError({"unit": f"Choose one of: {', '.join(self.track.rules.units)}."})
        # Not by validators, which let NaN through.
        if not 0 < self.target_width <= 1:
            raise ValidationError({"target_width": "Give a width between 0 and 1, such as 0.1."})
        if not 0 <= self.overlap <= 1:
            raise ValidationError({"overlap": "Give a share between 0 and 1, such as 0.2."})

    @property
    def url_args(self) -> list[str]:
        return [*self.track.url_args, self.slug]

    @property
    def unit_key(self) -> str:
        return self.unit or self.track.rules.default_unit

    @property
    def rubrics(self) -> Mapping[str, Rubric]:
        return self.track.rules.rubrics(self.application, self.unit_key)

    @property
    def default_criteria(self) -> Sequence[str]:
        return self.track.rules.units[self.unit_key].default_criteria

    @property
    def default_guidelines(self) -> str:
        return self.track.rules.guidelines(self.application, self.unit_key).strip()

    def judges_wanted(self, overlap_draw: float) -> int:
        return self.judges_per_shared_item if overlap_draw < self.overlap else 1


class Guidelines(models.Model):
    panel = models.ForeignKey(Panel, models.CASCADE, related_name="guidelines")
    version = models.PositiveIntegerField()
    text = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["panel", "version"], name="guidelines_versions_differ")
        ]

    def __str__(self) -> str:
        return f"Guidelines of {self.panel}, version {self.version}"


class Criterion(models.Model):
    panel = models.ForeignKey(Panel, models.CASCADE, related_name="criteria")
    position = models.PositiveSmallIntegerField(default=0)
    name = models.SlugField(max_length=40)
    question = models.CharField(max_length=300)
    # From 1 upwards, each {"label", "description", "weight"}; a weight is the point's worth, 0-1.
    points = models.JSONField()
    threshold = models.PositiveSmallIntegerField(
        default=4, help_text="Ratings from this one upwards count as good, for judged precision."
    )

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["panel", "name"], name="criteria_differ")]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        if not 2 <= len(self.points) <= MAX_POINTS:
            raise ValidationError(f"A scale has 2 to {MAX_POINTS} points.")
        if not all(0 <= point["weight"] <= 1 for point in self.points):
            raise ValidationError("A point's weight lies between 0 and 1.")
        if not 2 <= self.threshold <= len(self.points):
            raise ValidationError(f"The threshold lies between 2 and {len(self.points)}.")


class Seat(Quota):
    """A judge on a panel. A quota set here takes the place of the panel's."""

    panel = models.ForeignKey(Panel, models.CASCADE, related_name="seats")
    judge = models.ForeignKey(Member, models.PROTECT, related_name="seats")
    active = models.BooleanField(default=True)  # a judge taken off keeps their judgments
    answered = models.PositiveIntegerField(default=0)
    revision = models.PositiveIntegerField(default=0)  # counts revised answers too
    active_seconds = models.FloatField(default=0)
    last_seen_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["panel", "judge"], name="one_seat_each")]

    def __str__(self) -> str:
        return f"{self.judge} on {self.panel}"

    @property
    def quota(self) -> Quota:
        return self if self.quota_items or self.quota_minutes else self.panel

    @property
    def pace(self) -> float | None:
        """Active seconds for each answer so far."""
        return self.active_seconds / self.answered if self.answered else None


class AutomaticJudge(models.Model):
    """A model's ratings of the pool on one criterion. They are predictors, never judgments."""

    file_id = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    panel = models.ForeignKey(Panel, models.CASCADE, related_name="automatic_judges")
    name = models.CharField(max_length=100)
    criterion = models.SlugField(max_length=40)
    items = models.PositiveIntegerField()
    unknown = models.PositiveIntegerField()  # rows of its table that are not in the pool

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["panel", "name", "criterion"], name="automatic_once")
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def file(self) -> Path:
        return files.path(f"automatic/{self.file_id}.parquet")
