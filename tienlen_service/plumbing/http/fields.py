"""Serializer fields that take exactly one JSON type, and serializers that refuse unknown fields."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from datetime import datetime
from functools import cache
from itertools import islice
from typing import Any
from uuid import UUID

from django.http import QueryDict
from django.utils.translation import get_language, gettext_noop
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from tienlen_service.plumbing import text
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Fault, invalid, invalid_input

LARGEST_NUMBER = 2**31 - 1
# Each is both the code of an error, and the attribute of the field that holds its bound.
_BOUNDS = ("min_value", "max_value", "min_length", "max_length")

# Named here so that they enter our catalogues, as DRF's own lack most of them.
_DRF_MESSAGES = (
    gettext_noop("This field is required."),
    gettext_noop("This field may not be null."),
    gettext_noop("This field may not be blank."),
    gettext_noop("Null characters are not allowed."),
    gettext_noop("Surrogate characters are not allowed: U+{code_point:X}."),
    gettext_noop("A valid integer is required."),
    gettext_noop("A valid number is required."),
    gettext_noop("String value too large."),
    gettext_noop("Must be a valid boolean."),
    gettext_noop("Must be a valid UUID."),
    gettext_noop("Datetime has wrong format. Use one of these formats instead: {format}."),
    gettext_noop("Datetime value out of range."),
    gettext_noop('Expected a list of items but got type "{input_type}".'),
    gettext_noop('Expected a dictionary of items but got type "{input_type}".'),
    gettext_noop("Ensure this value is greater than or equal to {min_value}."),
    gettext_noop("Ensure this value is less than or equal to {max_value}."),
    gettext_noop("Ensure this field has no more than {max_length} characters."),
    gettext_noop("Ensure this field has at least {min_length} elements."),
    gettext_noop("Ensure this field has no more than {max_length} elements."),
)


class Input(serializers.Serializer[Any]):
    """A request's body, or a part of one."""

    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, Mapping):
            raise ValidationError({"body": [say("Give a JSON object.")]})
        if unknown := [name for name in data if name not in self.fields]:
            known = ", ".join(self.fields) or "—"
            message = say("Unknown field (known: {known}).", known=known)
            raise ValidationError({name[:40]: [message] for name in unknown[:10]})
        return super().to_internal_value(data)


class EmptyBody(Input):
    """This route takes no fields."""


class Text(serializers.CharField):
    """In NFC, so that a tone mark typed as a character of its own counts toward no length."""

    def __init__(self, *, max_length: int, trim_whitespace: bool = False, **kwargs: Any) -> None:
        super().__init__(max_length=max_length, trim_whitespace=trim_whitespace, **kwargs)

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            raise ValidationError(say("Give text, in quotes."))
        # No character is composed of more than four, so this is too long in any form.
        if len(data) > 4 * (self.max_length or 0):
            self.fail("max_length", max_length=self.max_length)
        return unicodedata.normalize("NFC", super().to_internal_value(data))


class FreeText(Text):
    """What a person writes for others to read. Its length is judged once it is tidied."""

    def __init__(self, *, max_length: int, multiline: bool = False, **kwargs: Any) -> None:
        super().__init__(max_length=max_length, **kwargs)
        self._multiline = multiline

    def to_internal_value(self, data: Any) -> str:
        try:
            tidied = text.tidy(super().to_internal_value(data), multiline=self._multiline)
        except text.ControlCharacter as control:
            message = say("Leave out the control character {code}.", code=control.code)
            raise ValidationError(message) from None
        if not (tidied or self.allow_blank):
            self.fail("blank")
        return tidied


class StrictInteger(serializers.IntegerField):
    def __init__(self, least: int = 0, most: int = LARGEST_NUMBER, **kwargs: Any) -> None:
        super().__init__(min_value=least, max_value=most, **kwargs)

    def to_internal_value(self, data: Any) -> int:
        if isinstance(data, str | bool):
            self.fail("invalid")
        return super().to_internal_value(data)


class StrictBoolean(serializers.BooleanField):
    def to_internal_value(self, data: Any) -> bool:
        if not isinstance(data, bool):
            raise ValidationError(say("Give true or false."))
        return data


class Choice(serializers.ChoiceField):
    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str) or data not in self.choices:
            choices = ", ".join(self.choices)
            raise ValidationError(say("Give one of: {choices}.", choices=choices))
        return data


class Items(serializers.ListField):
    def __init__(self, child: Any, *, least: int = 0, most: int, **kwargs: Any) -> None:
        super().__init__(child=child, min_length=least, max_length=most, **kwargs)

    def to_internal_value(self, data: Any) -> list[Any]:
        # DRF would check every item before it counts them.
        if isinstance(data, list) and len(data) > (self.max_length or 0):
            self.fail("max_length", max_length=self.max_length)
        return super().to_internal_value(data)


class DateTime(serializers.DateTimeField):
    """RFC 3339. A time with no offset, or a bare date, is taken as UTC."""

    def to_internal_value(self, value: Any) -> datetime:
        # Python would read some bare numbers, such as a Unix time, as a date without hyphens.
        if not (isinstance(value, str) and re.match(r"\d{4}-|\d{8}(T|$)", value.upper())):
            raise ValidationError(say("Give a date or a time, like 2026-12-25T10:00:00Z."))
        # An offset's "+" arrives as a space when a query string is typed by hand.
        value = re.sub(r"(T[\d:.]+) (\d\d:?\d\d)$", r"\1+\2", value.upper())
        moment = super().to_internal_value(value)
        return moment.replace(microsecond=moment.microsecond // 1000 * 1000)


def validated(serializer: type[Input], data: object) -> dict[str, Any]:
    """The checked data, or an `invalid` problem with its errors by field name."""
    if data is None:
        raise invalid("body", say("Give a JSON object."))
    checker = _instance(serializer, get_language())
    try:
        return dict(checker.run_validation(data))
    except ValidationError as error:
        by_field = serializers.as_serializer_error(error).items()
        found = (_faults(detail, [name], _part(checker, name)) for name, detail in by_field)
        raise invalid_input([fault for each in found for fault in islice(each, 10)]) from None


def validated_query(serializer: type[Input], query: QueryDict) -> dict[str, Any]:
    for name, values in query.lists():
        if len(values) > 1:
            raise invalid(name[:40], say("Give this only once."))
    return validated(serializer, query.dict())


@cache
def _instance(serializer: type[Input], language: str | None) -> Input:
    """Cached, as building fields is slow. By language, as fields hold translated messages."""
    return serializer()


def _faults(detail: Any, path: list[str], field: object) -> Iterator[Fault]:
    """DRF's nested errors, flattened. `field` is the one at `path`, if there is one."""
    if isinstance(detail, Mapping):
        for key, inner in detail.items():
            deeper = path if key == "body" else [*path, str(key)]
            yield from _faults(inner, deeper, _part(field, key))
    elif isinstance(detail, list):
        for inner in detail:
            yield from _faults(inner, path, field)
    else:
        fault = Fault(path=path, code=detail.code, detail=str(detail))
        if detail.code in _BOUNDS and (limit := getattr(field, detail.code, None)) is not None:
            fault["limit"] = limit
            if isinstance(field, serializers.CharField) and detail.code == "max_length":
                fault["code"] = "too_long"
        yield fault


def _part(field: object, key: object) -> object:
    if isinstance(field, serializers.Serializer):
        return field.fields.get(str(key))
    return getattr(field, "child", None)


def as_uuid(typed: str) -> UUID | None:
    try:
        return UUID(typed)
    except ValueError:
        return None
