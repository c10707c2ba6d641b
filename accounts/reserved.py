"""Reserved usernames, with which a player could pose as the house, an operator or a bot."""

import re
from functools import cache

from accounts import names

_TITLES = "admin, administrator, moderator, operator, quản trị, quản trị viên, quan tri vien"
"""No name has one of these as a word, with or without a number."""
_ROLES = (
    "house, nhà cái, nha cai, tienlen, tiến lên, staff, support, system, hệ thống, bot, máy, "
    "a bot, deleted player, former player, người chơi cũ, you, bạn"
)
"""No name is one of these alone, numbered, or with no more than the words below."""
_TRIMMINGS = (
    "the, official, team, easy, medium, hard, expert, master, dễ, vừa, khó, cao thủ, bậc thầy, "
    # As the page calls the bots.
    "mouse, ox, tiger, cat, chuột, trâu, hổ, mèo"
)


def is_reserved(name: str) -> bool:
    # Longer numbers are left to those who call a program of their own "bot123".
    role = "".join(_words(re.sub(r"(?<!\d)\d\d?(?!\w)", "", name)))
    # A digit may stand in for a letter, or be a number beside the word.
    readings = (name, re.sub(r"\d+\b|\b\d+", "", name.replace("_", " ")))
    return any(map(_has_title, readings)) or bool(_role().fullmatch(role))


def _has_title(name: str) -> bool:
    words = _words(name)
    runs = {"".join(words[first:end]) for end in range(len(words) + 1) for first in range(end)}
    return not runs.isdisjoint(_shapes(_TITLES))


def _words(name: str) -> list[str]:
    return [_shape(word) for word in re.split(r"[ ._-]+", name)]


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
