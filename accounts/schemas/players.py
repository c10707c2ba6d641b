"""A player, wherever an answer names one."""

from typing import Annotated
from uuid import UUID

from tienlen_service.plumbing.http.answers import Output, about


class _MaybeProgram(Output, kw_only=True, omit_defaults=True):
    program: Annotated[bool, about("True for a program, and left out for a person.")] = False


class Player(_MaybeProgram):
    id: UUID
    username: Annotated[str | None, about("Null once the account is deleted.")]
