"""Validates the input of an operator's act, for both the admin and the commands."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from accounts import names
from tienlen_service.plumbing import text

MOST_CHIPS = 10**12
_ONE_LINE = "The reason must be one line of 1 to 200 characters."


def one_line(typed: str, *, most: int, complaint: str) -> str:
    try:
        line = text.tidy(typed, multiline=True)
    except text.ControlCharacter as control:
        raise ValidationError(f"{complaint} {control}") from None
    if not 0 < len(line) <= most or "\n" in line:
        raise ValidationError(complaint)
    return text.tidy(line)


class Grounds(forms.Form):
    reason = forms.CharField(
        strip=False,
        error_messages={"required": _ONE_LINE},
        widget=forms.TextInput({"size": 40}),
    )

    def clean_reason(self) -> str:
        return one_line(self.cleaned_data["reason"], most=200, complaint=_ONE_LINE)

    def complaint(self) -> str:
        return " ".join(str(each) for errors in self.errors.values() for each in errors)


class _Name(forms.CharField):
    def to_python(self, value: Any) -> str:
        return names.tidy(super().to_python(value) or "")


class Renaming(Grounds):
    username = _Name(
        label="New name",
        required=False,
        validators=[names.validate_username],
        help_text="Leave it empty for a neutral one, like player-3fa85f6457.",
    )


class Adjustment(Grounds):
    amount = forms.IntegerField(help_text="Chips from the house, or to it if negative.")
    game = forms.UUIDField(
        required=False,
        help_text="The id of the game whose payout this corrects, if any.",
        widget=forms.TextInput({"size": 40}),
    )

    def clean_amount(self) -> int:
        amount: int = self.cleaned_data["amount"]
        if not 0 < abs(amount) <= MOST_CHIPS:
            raise ValidationError(
                f"The amount must not be 0, nor beyond {MOST_CHIPS:,} either way."
            )
        return amount
