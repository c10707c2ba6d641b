"""English and Vietnamese. Both wordings stand side by side, so neither can be left behind."""

from django.utils.translation import get_language


def say(en: str, vi: str) -> str:
    """The wording for the request's `Accept-Language`, or for the reader of a mail."""
    return vi if get_language() == "vi" else en
