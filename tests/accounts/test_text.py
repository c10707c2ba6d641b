import unicodedata

import pytest

from tienlen_service.plumbing.text import ControlCharacter, tidy

WALES = "\U0001f3f4\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"


@pytest.mark.parametrize(
    "typed",
    ["Giải Tết 🇻🇳", WALES, "👨‍👩‍👧", "❤️‍🔥", "1️⃣", "👍🏽", "♠︎", "می\u200cخواهم", "\U0001fae9"],
)
def test_what_people_type_is_kept(typed):
    assert tidy(typed) == tidy(unicodedata.normalize("NFD", typed)) == typed


@pytest.mark.parametrize(
    "pasted",
    [
        "\ufeffGiải\u200b Tết",
        "\u202aGiải Tết\u202c\u200e",
        "\u200d Giải\xa0\t\u3164 Tết \ufe0f\r\n",
        "Giải Te\u0302\xad\u0301t",
        "Giải Tết\U000e0068\U000e0069\U000e007f",
    ],
)
def test_what_is_invisible_is_dropped(pasted):
    assert tidy(pasted) == "Giải Tết"


@pytest.mark.parametrize("blank", ["\u3164", " \u200d\ufe0f", "\u2800\u2800", "\u0301", "\uffa0\n"])
def test_what_shows_nothing_is_empty(blank):
    assert tidy(blank) == tidy(blank, multiline=True) == ""


def test_lines_end_alike():
    assert tidy(" a\r\nb\rc\u2028 d\n", multiline=True) == "a\nb\nc\n d"


@pytest.mark.parametrize("code", [0, 0x1B, 0x9B, 0x202E, 0xD800])
def test_what_can_do_harm_is_refused_by_name(code):
    with pytest.raises(ControlCharacter, match=f"{code:04X}"):
        tidy(f"a{chr(code)}b")
