"""The names that would pose as the house, an operator or a bot."""

import re
from functools import cache

from accounts import names

_TITLES = "admin, administrator, moderator, operator, quản trị, quản trị viên, quan tri vien"
"""No name has one of these as a word."""
_ROLES = (
    "house, nhà cái, nha cai, tienlen, tiến lên, staff, support, system, hệ thống, bot, máy, "
    "deleted player, you"
)
"""No name is one of these alone, numbered, or with no more than the words below."""
_TRIMMINGS = "the, official, team, easy, medium, expert, master, dễ, vừa, cao thủ, bậc thầy"


def is_reserved(name: str) -> bool:
    words = [_shape(word) for word in re.split(r"[ ._-]+", re.sub(r"(?<!\d)\d\d?$", "", name))]
    runs = {"".join(words[first:end]) for end in range(len(words) + 1) for first in range(end)}
    return not runs.isdisjoint(_shapes(_TITLES)) or bool(_role().fullmatch("".join(words)))


def _shape(word: str) -> str:
    # "1" and "I" have the skeleton "l", and stand in for "i" just as well.
    return names.skeleton(word).replace("i", "l")


@cache
def _shapes(listed: str) -> list[str]:
    return [_shape(each.replace(" ", "")) for each in listed.split(",")]


@cache
def _role() -> re.Pattern[str]:
    role, trimming = ("|".join(map(re.escape, _shapes(each))) for each in (_ROLES, _TRIMMINGS))
    return re.compile(f"({trimming})*(({role})({trimming})*)+")
