"""Parses JSON, refusing repeated keys, NaN and deep nesting. No Django, for `tienlen verify`."""

import json
from typing import Any, NoReturn

MAX_DEPTH = 20


class NotJson(ValueError):
    """Its message says what is wrong, and where if that is known."""


def loads(data: bytes) -> Any:
    """Takes UTF-8, UTF-16 or UTF-32, with or without a byte-order mark."""
    too_deep = NotJson(f"it is nested more than {MAX_DEPTH} deep")
    try:
        value = json.loads(data, object_pairs_hook=_object, parse_constant=_constant)
    except NotJson:
        raise
    except RecursionError:
        raise too_deep from None
    except UnicodeDecodeError:
        raise NotJson("it is not UTF-8 or UTF-16 text") from None
    except json.JSONDecodeError as error:
        raise NotJson(f"{error.msg} (line {error.lineno}, column {error.colno})") from None
    except ValueError:
        raise NotJson("a number has too many digits") from None
    level = [value]
    for _ in range(MAX_DEPTH):
        level = [child for item in level for child in _children(item)]
        if not level:
            return value
    if any(isinstance(item, dict | list) for item in level):
        raise too_deep
    return value


def _children(value: object) -> list[Any]:
    if isinstance(value, dict):
        return list(value.values())
    return value if isinstance(value, list) else []


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result: dict[str, Any] = {}
    for key, value in pairs:
        if key in result:
            raise NotJson(f"the key {key[:40]!r} is given twice")
        result[key] = value
    return result


def _constant(name: str) -> NoReturn:
    raise NotJson(f"{name} is not a number")
