"""The organiser's forms. The rules are the models' and the services'; these only ask."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from campaigns import queries
from campaigns.api.base import faults
from campaigns.api.fields import READ_OPTIONS, ReadingFields
from campaigns.models import Campaign, Corpus, ReferenceList, Scope, Track, Upload
from scoring import words
from scoring.errors import BadInput
from scoring.kinds import all_kinds


@contextmanager
def refusals_on(form: forms.BaseForm) -> Iterator[None]:
    """Show a service's refusal on the form, beside its field where it has one."""
    try:
        yield
    except ValidationError as refusal:
        for path, message in faults(refusal):
            form.add_error(path[0] if path and path[0] in form.fields else None, message)
    except BadInput as refusal:
        form.add_error(None, ValidationError(str(refusal).splitlines()))


class ManyFilesInput(forms.FileInput):
    allow_multiple_selected = True


class ManyFilesField(forms.FileField):
    widget = ManyFilesInput

    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        return [forms.FileField.clean(self, file, initial) for file in data or [None]]


class CampaignForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Campaign
        fields = ["title", "description"]
        widgets = {"description": forms.Textarea({"rows": 4})}


class NameForm(forms.Form):
    name = forms.CharField(max_length=150)


class CorpusForm(forms.Form):
    file = ManyFilesField(
        label="Files", allow_empty_file=True, help_text="Text, PDF or DOCX files, or a zip of them."
    )
    language = forms.ChoiceField(
        choices=lambda: [
            ("", "Choose…"),
            *sorted(words.LANGUAGES.items(), key=lambda pair: pair[1]),
            ("und", "Another language"),
        ],
        help_text="Lets the concordance find plurals and other inflections.",
    )
    name = forms.CharField(
        max_length=100,
        required=False,
        help_text="Optional. Using an existing corpus's name replaces its texts.",
    )
    encoding = forms.CharField(
        max_length=30,
        required=False,
        help_text="Only for text files that are not UTF-8, UTF-16 or Windows-1252, such as cp1251.",
    )

    def corpus(self, campaign: Campaign) -> Corpus:
        given = self.cleaned_data
        taken = {corpus.name for corpus in queries.ready_corpora(campaign)}
        stem = given["file"][0].name.rsplit(".", 1)[0][:90] if len(given["file"]) == 1 else ""
        stem = stem or "corpus"
        # A name that nobody chose must not replace another corpus.
        unused = (
            name
            for number in range(len(taken) + 1)
            if (name := _numbered(stem, number)) not in taken
        )
        name = given["name"] or next(unused)
        return Corpus(name=name, language=given["language"], encoding=given["encoding"])


def _numbered(stem: str, number: int) -> str:
    return f"{stem} {number + 1}" if number else stem


class RandomSampleForm(forms.Form):
    percent = forms.IntegerField(
        label="Share of documents, in per cent", min_value=1, max_value=100, initial=10
    )


class TrackForm(forms.ModelForm):  # type: ignore[type-arg]
    kind = forms.ChoiceField(choices=lambda: [(k.key, k.label) for k in all_kinds().values()])

    class Meta:
        model = Track
        fields = ["title", "kind", "corpus", "depth", "match", "language"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        corpus = self.fields["corpus"]
        assert isinstance(corpus, forms.ModelChoiceField)
        corpus.queryset = queries.ready_corpora(self.instance.campaign)
        corpus.empty_label = "No corpus"
        self.fields["match"].widget = forms.Select(
            choices=list(self.instance.rules.matches.items())
        )
        self.fields["kind"].disabled = self.instance.pk is not None


class FilesForm(forms.Form):
    role = forms.ChoiceField(choices=Upload.Role.choices)
    file = ManyFilesField(label="Files", allow_empty_file=True)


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
        if upload.role == Upload.Role.REFERENCE:
            del self.fields["unranked"], self.fields["order"]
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
