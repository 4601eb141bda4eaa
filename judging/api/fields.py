"""What the API accepts for a panel. The campaign file is made of the same fields."""

from typing import Any

from rest_framework.serializers import (
    BooleanField,
    CharField,
    FloatField,
    IntegerField,
    ListField,
    SlugField,
)

from campaigns.api.base import Strict
from campaigns.api.fields import OneOf
from judging.models import Panel
from scoring.kinds.base import APPLICATIONS


class PointFields(Strict):
    label = CharField(max_length=60)  # type: ignore[assignment]  # shadows Field.label harmlessly
    description = CharField(required=False, allow_blank=True, max_length=500)
    weight = FloatField(required=False)

    def to_internal_value(self, data: Any) -> Any:
        return super().to_internal_value({"label": data} if isinstance(data, str) else data)


class CriterionFields(Strict):
    name = SlugField()
    question = CharField(required=False)
    points = ListField(child=PointFields(), required=False)
    threshold = IntegerField(required=False)

    def to_internal_value(self, data: Any) -> Any:
        return super().to_internal_value({"name": data.lower()} if isinstance(data, str) else data)


class QuotaFields(Strict):
    quota_items = IntegerField(required=False, allow_null=True)
    quota_minutes = IntegerField(required=False, allow_null=True)


class PanelFields(QuotaFields):
    slug = SlugField(required=False)
    title = CharField(required=False)
    application = OneOf(APPLICATIONS)
    unit = CharField(required=False)
    criteria = ListField(child=CriterionFields(), required=False)
    guidelines = CharField(required=False, allow_blank=True, max_length=100_000)
    judges = ListField(child=CharField(), required=False)
    overlap = FloatField(required=False)
    judges_per_shared_item = IntegerField(required=False)
    target_width = FloatField(required=False)
    close_when_enough = BooleanField(required=False)
    budget_judgments = IntegerField(required=False, allow_null=True)
    budget_minutes = IntegerField(required=False, allow_null=True)


class PanelChanges(PanelFields):
    state = OneOf(Panel.State.values)
