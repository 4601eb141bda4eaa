"""The organiser's forms for judges and panels."""

from typing import Any

from django import forms

from campaigns.forms.base import LinesField
from campaigns.models import Expertise
from judging.models import Criterion, Panel

DEFAULT_POINTS = 5


class JudgesForm(forms.Form):
    names = LinesField(help_text="One a line. Judges need no account, only their link.")
    expertise = forms.ChoiceField(
        choices=[("", "Not stated"), *Expertise.choices],
        required=False,
        help_text="In the corpus's domain, or in the application (a terminologist, say).",
    )


class QuotaForm(forms.Form):
    quota_items = forms.IntegerField(label="Quota in items", min_value=1, required=False)
    quota_minutes = forms.IntegerField(
        label="Quota in minutes",
        min_value=1,
        required=False,
        help_text="Of active time. With both set, whichever is reached first ends the work.",
    )


class PanelForm(forms.ModelForm):  # type: ignore[type-arg]
    criteria = forms.MultipleChoiceField(
        widget=forms.CheckboxSelectMultiple,
        help_text="Each costs the judge one key press an item. You can reword them afterwards.",
    )
    judges = forms.MultipleChoiceField(widget=forms.CheckboxSelectMultiple, required=False)
    new_judges = LinesField(required=False, help_text="Their names, one a line.")
    shared_percent = forms.FloatField(
        label="Overlap, in per cent",
        min_value=0,
        max_value=100,
        help_text="The share of items that several judges rate. Agreement is measured on these.",
    )
    guidelines = forms.CharField(
        widget=forms.Textarea({"rows": 9}),
        required=False,
        max_length=100_000,
        help_text="Judges read these first, with the scale. Markdown works. "
        "Leave this empty to use the guidelines that come with the application.",
    )
    field_order = ["title", "application", "criteria", "judges", "new_judges", "shared_percent"]

    class Meta:
        model = Panel
        fields = ["title", "application", "judges_per_shared_item", "quota_items", "quota_minutes"]
        help_texts = {
            "title": "Judges see it. Leave it empty to use the application's name.",
            "quota_items": "For each judge. With no quota, judging may stop at any time.",
            "quota_minutes": "Of each judge's active time.",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        panel = self.instance
        self.fields["title"].required = False
        own = list(panel.criteria.all()) if panel.pk else []
        questions = {criterion.name: criterion.question for criterion in own}
        for name, rubric in panel.rubrics.items():
            questions.setdefault(name, rubric.question)
        judges = [judge.name for judge in panel.track.campaign.judges]
        self.fields["criteria"].choices = [  # type: ignore[attr-defined]
            (name, f"{name.capitalize()}: {question}") for name, question in questions.items()
        ]
        self.fields["judges"].choices = [(name, name) for name in judges]  # type: ignore[attr-defined]
        if not judges:
            del self.fields["judges"]
            self.fields["new_judges"].label = "Judges"
        self.initial = {
            **self.initial,
            "criteria": [criterion.name for criterion in own] or list(panel.default_criteria),
            "shared_percent": f"{100 * panel.overlap:g}",
            "judges": judges,
        }
        if panel.pk:
            self.initial["guidelines"] = panel.guidelines.latest("version").text
            seated = panel.seats.filter(active=True)
            self.initial["judges"] = list(seated.values_list("judge__name", flat=True))

    def values(self) -> dict[str, Any]:
        """The fields as the panel service takes them."""
        given = dict(self.cleaned_data)
        given["judges"] = [*given.get("judges", []), *given.pop("new_judges")]
        given["overlap"] = given.pop("shared_percent") / 100
        shipped = self.instance.default_guidelines
        given["guidelines"] = given["guidelines"].replace("\r\n", "\n") or shipped
        return given


class CriterionForm(forms.Form):
    name = forms.SlugField(max_length=40, help_text="One short word, for tables and the API.")
    question = forms.CharField(max_length=300)
    threshold = forms.IntegerField(
        min_value=2, initial=4, help_text=Criterion.threshold.field.help_text
    )

    def __init__(self, criterion: Criterion | None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.points = criterion.points if criterion else [{}] * DEFAULT_POINTS
        if criterion:
            self.initial = forms.model_to_dict(criterion, ["name", "question", "threshold"])
            self.fields["name"].disabled = True
        for value, point in enumerate(self.points, 1):
            self.fields[f"label_{value}"] = forms.CharField(
                label=f"Label for {value}", max_length=60, initial=point.get("label")
            )
            self.fields[f"description_{value}"] = forms.CharField(
                label=f"When to give {value}",
                max_length=500,
                required=False,
                initial=point.get("description"),
            )

    def spec(self) -> dict[str, Any]:
        given = self.cleaned_data
        points = [
            point | {part: given[f"{part}_{value}"] for part in ("label", "description")}
            for value, point in enumerate(self.points, 1)
        ]
        return {name: given[name] for name in ("name", "question", "threshold")} | {
            "points": points
        }


class PlanForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Panel
        fields = ["target_width", "close_when_enough", "budget_judgments", "budget_minutes"]


class AutomaticForm(forms.Form):
    name = forms.CharField(max_length=100, help_text="Such as the model's, with its prompt's.")
    criterion = forms.ChoiceField()
    file = forms.FileField(
        label="Ratings", help_text="Each item by its id or its text, with a rating on the scale."
    )
    column = forms.CharField(label="Column of the ratings", initial="value")

    def __init__(self, panel: Panel, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        names = panel.criteria.values_list("name", "name")
        self.fields["criterion"].choices = list(names)  # type: ignore[attr-defined]
