"""What people type into chat and reports."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.models.chat import DETAILS_LENGTH, LINE_LENGTH, Phrase, Reason

# Control codes, halves of characters, and the marks that would turn the rest of a line backwards.
UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


class PrintableField(forms.CharField):
    def to_python(self, value: Any) -> str | None:
        return super().to_python(UNPRINTABLE.sub("", value or "").replace("\r\n", "\n"))


class LineForm(forms.Form):
    text = PrintableField(max_length=LINE_LENGTH, required=False)
    phrase = forms.ChoiceField(choices=Phrase, required=False)

    def clean(self) -> dict[str, Any]:
        text, phrase = self.cleaned_data.get("text", ""), self.cleaned_data.get("phrase", "")
        if not (text or phrase or self.errors):
            raise forms.ValidationError(_("Type a message first."))
        return {"phrase": phrase} if phrase else {"text": " ".join(text.split())}


class ReportForm(forms.Form):
    reason = forms.ChoiceField(label=_("What is wrong?"), choices=Reason, widget=forms.RadioSelect)
    details = PrintableField(
        label=_("What happened? (optional)"),
        max_length=DETAILS_LENGTH,
        required=False,
        widget=forms.Textarea(attrs={"rows": 3, "dir": "auto"}),
    )
