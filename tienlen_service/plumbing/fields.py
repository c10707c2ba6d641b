"""Serializer fields that take exactly one JSON type, and serializers that refuse typos."""

import re
from collections.abc import Iterator, Mapping
from datetime import datetime
from functools import cache
from typing import Any
from uuid import UUID

from django.http import QueryDict
from rest_framework import serializers
from rest_framework.exceptions import ErrorDetail, ValidationError

from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import invalid, invalid_fields

LARGEST_NUMBER = 2**31 - 1

# DRF's own Vietnamese lacks most of its messages.
_VIETNAMESE = {
    "required": "Trường này là bắt buộc.",
    "null": "Trường này không được là null.",
    "blank": "Trường này không được để trống.",
    "not_a_list": "Cần một danh sách.",
    "min_value": "Giá trị phải từ {} trở lên.",
    "max_value": "Giá trị không được quá {}.",
    "min_length": "Độ dài phải từ {} trở lên.",
    "max_length": "Độ dài không được quá {}.",
    "password_too_short": "Mật khẩu phải có ít nhất {} ký tự.",
    "password_too_common": "Mật khẩu này quá phổ biến.",
}


class Input(serializers.Serializer[Any]):
    """A request's body, or a part of one."""

    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, Mapping):
            raise ValidationError({"body": [say("Give a JSON object.", "Cần một đối tượng JSON.")]})
        if unknown := [name for name in data if name not in self.fields]:
            known = ", ".join(self.fields) or "—"
            message = say(f"Unknown field (known: {known}).", f"Trường lạ (chỉ nhận: {known}).")
            raise ValidationError({name[:40]: [message] for name in unknown[:10]})
        return super().to_internal_value(data)


class Output(serializers.Serializer[Any]):
    """Describes an answer in the OpenAPI document. Answers are built as plain dicts, for speed."""


class Text(serializers.CharField):
    def __init__(self, *, max_length: int, trim_whitespace: bool = False, **kwargs: Any) -> None:
        super().__init__(max_length=max_length, trim_whitespace=trim_whitespace, **kwargs)

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            raise ValidationError(say("Give text, in quotes.", "Cần một chuỗi trong ngoặc kép."))
        return super().to_internal_value(data)


class Whole(serializers.IntegerField):
    def __init__(self, least: int = 0, most: int = LARGEST_NUMBER, **kwargs: Any) -> None:
        super().__init__(min_value=least, max_value=most, **kwargs)

    def to_internal_value(self, data: Any) -> int:
        if isinstance(data, str | bool):
            self.fail("invalid")
        return super().to_internal_value(data)


class Flag(serializers.BooleanField):
    def to_internal_value(self, data: Any) -> bool:
        if not isinstance(data, bool):
            raise ValidationError(say("Give true or false.", "Cần true hoặc false."))
        return data


class Choice(serializers.ChoiceField):
    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str) or data not in self.choices:
            choices = ", ".join(self.choices)
            raise ValidationError(
                say(f"Give one of: {choices}.", f"Hãy chọn một trong: {choices}.")
            )
        return data


class Items(serializers.ListField):
    def __init__(self, child: Any, *, least: int = 0, most: int, **kwargs: Any) -> None:
        super().__init__(child=child, min_length=least, max_length=most, **kwargs)


class Moment(serializers.DateTimeField):
    """RFC 3339. A time with no offset, or a bare date, is taken as UTC."""

    def to_internal_value(self, value: Any) -> datetime:
        if isinstance(value, str):
            # An offset's "+" arrives as a space when a query string is typed by hand.
            value = re.sub(r"(T[\d:.]+) (\d\d:?\d\d)$", r"\1+\2", value.upper())
        moment = super().to_internal_value(value)
        return moment.replace(microsecond=moment.microsecond // 1000 * 1000)


def validated(serializer: type[Input], data: object) -> dict[str, Any]:
    """The checked data, or an `invalid` problem with its errors by field name."""
    if data is None:
        raise invalid("body", "Give a JSON object.", "Cần một đối tượng JSON.")
    try:
        return dict(_instance(serializer).run_validation(data))
    except ValidationError as error:
        errors = serializers.as_serializer_error(error)
        raise invalid_fields(
            {field: list(_messages(detail))[:10] for field, detail in errors.items()}
        ) from None


def validated_query(serializer: type[Input], query: QueryDict) -> dict[str, Any]:
    for name, values in query.lists():
        if len(values) > 1:
            raise invalid(name[:40], "Give this only once.", "Chỉ được cho một lần.")
    return validated(serializer, query.dict())


@cache
def _instance(serializer: type[Input]) -> Input:
    """Building a serializer's fields costs more than running them, and they keep no state."""
    return serializer()


def _messages(detail: Any, path: str = "") -> Iterator[str]:
    """Nested errors as flat sentences, each led by its path within the field."""
    if isinstance(detail, Mapping):
        for key, inner in detail.items():
            yield from _messages(inner, path if key == "body" else f"{path}{key}: ")
    elif isinstance(detail, list):
        for inner in detail:
            yield from _messages(inner, path)
    else:
        yield path + say(detail, _in_vietnamese(detail))


def _in_vietnamese(message: ErrorDetail) -> str:
    if not message.isascii():
        return message
    template = _VIETNAMESE.get(message.code or "", "Giá trị không hợp lệ.")
    return template.format(*re.findall(r"-?\d+", message), "")


def as_uuid(text: str) -> UUID | None:
    try:
        return UUID(text)
    except ValueError:
        return None
