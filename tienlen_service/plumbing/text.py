"""Cleans up text that people write for others to read, such as chat and tournament names."""

import re
import unicodedata

_LINE_END = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
# With these a text could steer a terminal, or reverse the letters that follow it.
_HARMFUL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u202d\u202e\ud800-\udfff]")
# Unicode's default-ignorable characters, which pasting brings along, less those that shape others.
_INVISIBLE = re.compile(
    "[\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180e\u200b\u200e\u200f\u202a-\u202c\u2060-\u206f"
    "\u3164\ufeff\uffa0\ufff0-\ufffb\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"
    "\U000e0000-\U000e001f\U000e0080-\U000e00ff\U000e01f0-\U000e0fff]"
)
# Tag characters spell a region after a black flag, as for Wales. Elsewhere they only hide text.
_FLAG_OR_TAG = re.compile(
    "(\U0001f3f4[\U000e0030-\U000e007a]{3,7}\U000e007f)|[\U000e0020-\U000e007f]"
)
# Joiners and variation selectors shape the character before them, so they need one.
_STRAY_SHAPERS = re.compile(
    "(?<!\\S)[\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef]+"
)
_BLANK_BRAILLE = "\u2800"


class ControlCharacter(ValueError):
    def __init__(self, character: str) -> None:
        self.code = f"U+{ord(character):04X}"
        super().__init__(f"Leave out the control character {self.code}.")


def tidy(typed: str, *, multiline: bool = False) -> str:
    """In NFC, trimmed, and without what is invisible. Empty if nothing would show.

    Without `multiline`, each run of white space becomes one space. Raises `ControlCharacter`.
    """
    text = _LINE_END.sub("\n", typed)
    if harmful := _HARMFUL.search(text):
        raise ControlCharacter(harmful[0])
    text = _FLAG_OR_TAG.sub(r"\1", _INVISIBLE.sub("", text))
    text = unicodedata.normalize("NFC", _STRAY_SHAPERS.sub("", text))
    if not any(map(_shows, text)):
        return ""
    return text.strip() if multiline else " ".join(text.split())


def _shows(character: str) -> bool:
    kind = unicodedata.category(character)
    return not (character.isspace() or kind in ("Cf", "Mn") or character == _BLANK_BRAILLE)
