"""A player, wherever an answer names one."""

from typing import Annotated
from uuid import UUID

from tienlen_service.plumbing.http.answers import Output, about


class Player(Output):
    id: UUID
    username: Annotated[str | None, about("Null once the account is deleted.")]
