"""Response bodies. Each is declared once, as a type, which also gives its OpenAPI schema."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Annotated, Any, Generic, Self, TypeAlias, TypeVar
from uuid import UUID

import msgspec
from django.http import HttpResponse
from django.http.response import HttpResponseBase

from tienlen_service.plumbing.clock import rfc3339
from tienlen_service.plumbing.problems import Fault

T = TypeVar("T")

Time: TypeAlias = Annotated[str, msgspec.Meta(extra_json_schema={"format": "date-time"})]


def about(description: str) -> msgspec.Meta:
    """Describes a field: `held: Annotated[int, about("Chips set aside at tables.")]`."""
    return msgspec.Meta(description=description)


def one_of(values: Iterable[str]) -> msgspec.Meta:
    """For text whose values are listed elsewhere, and so cannot be a `Literal` here."""
    return msgspec.Meta(extra_json_schema={"enum": list(values)})


class Output(msgspec.Struct):
    @classmethod
    def of(cls, row: object, /, **given: Any) -> Self:
        """Each field that is not given is the row's attribute of that name."""
        for name in cls.__struct_fields__:
            value = given[name] if name in given else getattr(row, name)
            given[name] = rfc3339(value) if type(value) is datetime else value
        return cls(**given)


class Page(Output, Generic[T]):
    """A page of a list."""

    results: list[T]
    next: str | None


class Problem(Output):
    """An error, as RFC 9457 describes."""

    status: int
    title: str
    code: Annotated[str, about("Stable: branch on this.")]
    detail: Annotated[str, about("For a player to read, by `Accept-Language`.")]
    errors: Annotated[dict[str, list[str]], about("With `invalid`: messages by field name.")] = {}
    faults: Annotated[list[Fault], about("With `invalid`: the same, each with a code.")] = []
    cause: Annotated[str, about("Tells apart some errors that share a `code`.")] = ""
    at: Annotated[str, about("The time that `detail` names, if it names one.")] = ""
    counted: Annotated[str, about("With the cause `rate`: what there were too many of.")] = ""
    option: Annotated[str, about("With an error in `options`: the option at fault.")] = ""
    move: Annotated[int, about("From the referee: which move.")] = 0
    absent: Annotated[list[UUID], about("With `entrants_absent`: their ids.")] = []


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise NotImplementedError
    return str(value)


# The hook is for the subclasses of `str`, such as `Message`.
encode = msgspec.json.Encoder(enc_hook=_text).encode


def respond(answer: object, status: int) -> HttpResponseBase:
    if isinstance(answer, HttpResponseBase):
        return answer
    response = HttpResponse(b"" if answer is None else encode(answer), "application/json", status)
    if answer is None:
        del response["Content-Type"]
    return response


def json_array(batches: Iterable[Iterable[object]]) -> Iterator[bytes]:
    """One array in chunks, with a batch in memory at a time. No batch may be empty."""
    yield b"["
    for number, batch in enumerate(batches):
        yield (b",\n" if number else b"") + b",\n".join(map(encode, batch))
    yield b"]\n"
