from django.core.exceptions import ValidationError
from django.core.validators import MinValueValidator
from django.db import models
from django.urls import reverse

from campaigns.models.corpora import Corpus, language_code
from campaigns.models.people import Campaign
from scoring.kinds import all_kinds
from scoring.kinds.base import Kind, ScoreOptions


class Track(models.Model):
    """One kind of output on one corpus."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="tracks")
    slug = models.SlugField(max_length=60)
    title = models.CharField(max_length=200)
    kind = models.CharField(max_length=40, default="terms")
    corpus = models.ForeignKey(
        Corpus,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="tracks",
        help_text="The texts that the systems worked on. Judges see each item in them.",
    )
    target_corpus = models.ForeignKey(
        Corpus, models.PROTECT, null=True, blank=True, related_name="target_tracks"
    )
    language = models.CharField(
        max_length=20,
        blank=True,
        validators=[language_code],
        help_text="A code such as fr. Leave it empty to use the corpus's language.",
    )
    depth = models.PositiveIntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(1)],
        help_text="Only this many entries from the top of each ranking count. Empty: all of them.",
    )
    match = models.CharField(
        "matching",
        max_length=20,
        blank=True,
        help_text="When a system's entry counts as one in a reference list.",
    )

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["campaign", "slug"], name="tracks_differ")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("track", args=self.url_args)

    def clean(self) -> None:
        if self.kind not in all_kinds():
            raise ValidationError({"kind": f"Choose one of: {', '.join(all_kinds())}."})
        try:
            self.rules.check(self.score_options)
        except ValueError as error:
            raise ValidationError({"match": str(error)}) from None

    @property
    def url_args(self) -> list[str]:
        return [self.campaign.slug, self.slug]

    @property
    def rules(self) -> Kind:
        return all_kinds()[self.kind]

    @property
    def score_options(self) -> ScoreOptions:
        language = self.language or (self.corpus.language if self.corpus else "")
        return ScoreOptions(match=self.match, depth=self.depth, language=language)

    @property
    def match_wording(self) -> str:
        return self.rules.matches[self.rules.match_rule(self.score_options)]
