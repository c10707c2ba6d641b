"""Request bodies, which are JSON whatever their content type says."""

from typing import Any

from django.http import HttpRequest

from tienlen_service.plumbing import strict_json
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem, too_large

_USUAL_LIMIT = 64 << 10
_MOST_VALUES = 20_000


def limit_for(path: str) -> int:
    return 1 << 20 if path.rstrip("/") == "/api/v1/verify" else _USUAL_LIMIT


def read_json(request: HttpRequest) -> Any:
    """No body at all counts as an empty object."""
    limit = limit_for(request.path_info)
    if len(request.body) > limit:
        raise too_large(limit)
    # Parsing time grows with the number of values, and the longest real record has far fewer.
    if len(request.body) > _USUAL_LIMIT and sum(map(request.body.count, b",[{")) > _MOST_VALUES:
        raise Problem("too_large", say("The body has more than {n} values.", n=_MOST_VALUES))
    try:
        return strict_json.loads(request.body) if request.body.strip() else {}
    except strict_json.NotJson as error:
        raise Problem(
            "malformed", say("The body is not valid JSON: {error}.", error=error)
        ) from None
