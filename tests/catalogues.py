"""Builds the catalogues: `make messages`, or `make messages ARGS=fr` to start a new one."""

import io
import sys
from datetime import UTC, datetime

from babel.messages import Catalog, mofile, pofile
from babel.messages.extract import extract_from_file

from tienlen_service.plumbing.messages import CATALOGUES, DOMAIN, languages

ROOT = CATALOGUES.parents[1]
# The calls whose arguments are messages.
SOURCES = {
    ".py": ("python", {"Message": None, "say": None, "plural": (1, 2), "gettext_noop": None}),
    ".js": ("javascript", {"t": None, "plural": (1, 2), "tIn": ((1, "c"), 2)}),
}
# Fixed, so that building a catalogue again changes nothing.
_DATE = datetime(2026, 12, 26, tzinfo=UTC)


def path_of(language, suffix=".po"):
    return CATALOGUES / language / "LC_MESSAGES" / f"{DOMAIN}{suffix}"


def read(language):
    if not path_of(language).exists():
        return Catalog(language)
    with path_of(language).open("rb") as file:
        return pofile.read_po(file, language)


def in_source():
    """(id, context, file, notes for the translator) of each message, in the order of the source."""
    for package in ("accounts", "games", "tienlen_service"):
        for path in sorted((ROOT / package).rglob("*")):
            if path.suffix in SOURCES and "migrations" not in path.parts:
                method, calls = SOURCES[path.suffix]
                found = extract_from_file(method, path, calls, ["Translators:"], None, True)
                for _, id, notes, context in found:
                    yield id, context, path.relative_to(ROOT).as_posix(), notes


def up_to_date(known):
    """A catalogue of just the source's messages, with the translations that `known` has."""
    catalogue = Catalog(
        known.locale,
        header_comment="# Tiến Lên. After editing this file, run `make messages`.",
        project="tienlen-service",
        version="1",
        msgid_bugs_address="-",
        last_translator=known.last_translator,
        language_team="-",
        creation_date=_DATE,
        revision_date=_DATE,
        fuzzy=False,
    )
    for id, context, file, notes in in_source():
        old = known.get(id, context)
        text = old.string if old and old.id == id else None
        catalogue.add(id, text, [(file, None)], auto_comments=notes, context=context)
    return catalogue


def compiled(catalogue):
    out = io.BytesIO()
    mofile.write_mo(out, catalogue)
    return out.getvalue()


def untranslated(catalogue):
    return [message.id for message in catalogue if message.id and not all(forms(message.string))]


def forms(text):
    return tuple(text) if isinstance(text, tuple | list) else (text,)


def write(catalogue):
    path = path_of(str(catalogue.locale))
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        pofile.write_po(file, catalogue, width=100)
    path.with_suffix(".mo").write_bytes(compiled(read(str(catalogue.locale))))


if __name__ == "__main__":
    for language in {*languages(), *sys.argv[1:]} - {"en"}:
        catalogue = up_to_date(read(language))
        write(catalogue)
        print(f"{path_of(language).relative_to(ROOT)}: {len(untranslated(catalogue))} to translate")
