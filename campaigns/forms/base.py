"""What forms share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from campaigns.api.base import faults
from scoring.errors import BadInput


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


class LinesField(forms.CharField):
    """A list typed one entry a line, without its blanks and repeats."""

    widget = forms.Textarea({"rows": 3})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        lines = (line.strip() for line in super().clean(value).splitlines())
        return list(dict.fromkeys(filter(None, lines)))
