"""Campaigns and corpora."""

from django import forms

from campaigns import queries
from campaigns.forms.base import ManyFilesField
from campaigns.models import Campaign, Corpus
from scoring import words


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
