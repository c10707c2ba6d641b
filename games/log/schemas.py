"""The service's signing keys."""

from typing import Annotated

from tienlen_service.plumbing.http.answers import Output, Time, about


class SigningKey(Output):
    key: Annotated[str, about("A note verifier key: `name+id+base64`.")]
    since: Time


class SigningKeys(Output):
    origin: Annotated[str, about("The first line of the log's checkpoints.")]
    keys: Annotated[list[SigningKey], about("Newest first. What any of them signed is valid.")]
    endorsements: Annotated[
        list[str], about("Signed notes in which a key names its successor: the last ten, in order.")
    ]
