"""Messages in the language of the request, or of the reader of a mail."""

from django.utils.translation import get_language

from tienlen_service.plumbing.messages import Message


def say(text: str, /, **values: object) -> str:
    """`text` is literal English with `{name}` for each value, or a `Message` made earlier."""
    message = text if isinstance(text, Message) else Message(text, **values)
    return message.to(get_language() or "en")
