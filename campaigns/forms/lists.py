"""Uploaded lists."""

from typing import Any

from django import forms

from campaigns.api.fields import READ_OPTIONS, ReadingFields
from campaigns.forms.base import ManyFilesField
from campaigns.models import ReferenceList, Scope, Upload


class FilesForm(forms.Form):
    role = forms.ChoiceField(choices=Upload.Role.choices)
    file = ManyFilesField(allow_empty_file=True)
    together = forms.BooleanField(required=False)


class ReadAgainForm(forms.Form):
    """The reading options. One that a refusal asks about becomes a list of its answers."""

    unranked = forms.BooleanField(required=False, label="It is unranked: ignore its scores")

    HELP = {
        "column": "Its heading, or its position counted from 1.",
        "language": "A code such as fr, for a file in several languages.",
        "order": "Where the best entries are: first in the file, or by their score.",
        "encoding": "Such as cp1251.",
    }

    def __init__(self, upload: Upload, data: Any = None) -> None:
        initial = upload.options | {"unranked": upload.unranked}
        super().__init__(data, initial=initial, prefix=f"again-{upload.pk}")
        asked = {problem.get("option"): problem.get("choices") for problem in upload.problems}
        accepted = ReadingFields().fields
        for name in READ_OPTIONS:
            choices = asked.get(name) or getattr(accepted[name], "choices", None)
            options: dict[str, Any] = {"required": False, "help_text": self.HELP.get(name, "")}
            self.fields[name] = (
                forms.ChoiceField(
                    choices=[("", "Automatic"), *((c, c) for c in choices)], **options
                )
                if choices
                else forms.CharField(max_length=200, **options)
            )
        self.order_fields(READ_OPTIONS)
        kind = upload.track.rules
        if upload.role == Upload.Role.REFERENCE or not kind.is_ranked:
            del self.fields["unranked"], self.fields["order"]
        if not kind.is_bilingual:
            del self.fields["target_language"]
        self.asked = [self[name] for name in self.fields if name in asked]
        self.others = [self[name] for name in self.fields if name not in asked]

    def options(self) -> dict[str, str]:
        return {
            name: self.cleaned_data[name] for name in READ_OPTIONS if self.cleaned_data.get(name)
        }


class SystemForm(forms.Form):
    name = forms.CharField(max_length=100, label="System's name")
    scope = forms.ChoiceField(choices=Scope.choices, label="It was run on")
    ranked = forms.TypedChoiceField(
        label="Order",
        choices=[(True, "Ranked, best first"), (False, "Unranked")],
        coerce=lambda value: value == "True",
        widget=forms.RadioSelect,
        help_text="No depth cuts an unranked list, and its rank metrics are undefined.",
        error_messages={"required": "Say whether this list is ranked."},
    )

    def __init__(self, upload: Upload, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["ranked"].disabled = upload.unranked
        if not upload.track.rules.is_ranked:
            del self.fields["ranked"]


class ReferenceForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = ReferenceList
        fields = ["name", "scope", "application", "expertise"]
        labels = {"scope": "It covers", "application": "Made for", "expertise": "Made by"}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in ("application", "expertise"):
            widget = self.fields[name].widget
            widget.choices = [("", "Not stated"), *list(widget.choices)[1:]]


class RunForm(SystemForm):
    """With what is asked only of a system that is already added."""

    run_of = forms.CharField(
        label="One of several runs of",
        max_length=100,
        required=False,
        help_text="Give repeat runs the same name here, such as a prompt's. They are then compared "
        "as one system, allowing for the variation between runs.",
    )
    model = forms.CharField(max_length=100, required=False, help_text="If a model produced it.")
    cost = forms.CharField(max_length=40, required=False, help_text="Such as 0.42 EUR.")
