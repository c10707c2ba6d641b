"""The files that the page loads, built in memory from static/page when first asked for.

Each has a hash of its content in its URL. So a browser may keep it for good, and the document,
which is never cached, names the current ones. page.js has the lobby and the table, and more.js
the other screens, so that they cost a first visit nothing. The translations are split likewise.
"""

import gettext
import gzip
import hashlib
import json
import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from urllib.parse import quote

from babel.messages.pofile import read_po
from django.conf import settings

from games.page.bundler import bundle, bundle_more, without_comments
from games.page.screens import SCREENS
from tienlen_service.plumbing.messages import CATALOGUES, DOMAIN

SOURCES = Path(__file__).parent / "static/page"

FIRST_SCREENS = ("/", "/play/{id}")

_SCRIPT = "text/javascript; charset=utf-8"
# Each of these builds on those before it. Any other sheet in the folder follows them.
_FIRST_STYLES = ["base", "forms", "cards", "lobby", "account", "felt", "trick", "table", "result"]
_PICTURE = re.compile(r'url\("\.\./(art/[\w-]+\.svg)"\)')


@dataclass(frozen=True)
class Asset:
    name: str
    content_type: str
    content: bytes

    @cached_property
    def digest(self) -> str:
        return _digest(self.content)

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.content, mtime=0)

    @property
    def url(self) -> str:
        return f"/assets/{self.digest}/{self.name}"


@dataclass(frozen=True)
class Build:
    assets: dict[str, Asset]
    icon: str
    """A data URL, which saves a request."""

    @property
    def edition(self) -> str:
        """Changes when any asset does, which tells an open page to reload."""
        return _digest("".join(asset.digest for asset in self.assets.values()).encode())


def current() -> Build:
    """Built again if a source file has changed, so an edit shows at the next reload."""
    # Not the hidden files and dangling links that editors leave while a file is open.
    files = [*SOURCES.rglob("[!.]*.*"), *CATALOGUES.glob("*/*/[!.]*.po")]
    return _build(tuple(file.stat().st_mtime_ns for file in files))


@lru_cache(maxsize=1)
def _build(modified: tuple[int, ...]) -> Build:
    """The argument is only the cache's key."""
    later = {route: screen for route, screen in SCREENS.items() if route not in FIRST_SCREENS}
    first = bundle(SOURCES, "main.js", SCREENS | dict.fromkeys(later))
    script = Asset("page.js", _SCRIPT, first.text.encode())
    worker = without_comments((SOURCES / "push/service-worker.js").read_text("utf-8"))
    assets = [
        script,
        Asset("more.js", _SCRIPT, bundle_more(SOURCES, later, first, script.url).encode()),
        Asset("page.css", "text/css; charset=utf-8", _styles().encode()),
        Asset("service-worker.js", _SCRIPT, worker.encode()),
    ]
    for language, _ in settings.LANGUAGES:
        assets += _translations(language, first.modules) if language != "en" else []
    return Build({asset.name: asset for asset in assets}, _data_url("art/icon.svg"))


def _styles() -> str:
    sheets = {file.stem: file for file in sorted(SOURCES.glob("styles/[!.]*.css"))}
    names = dict.fromkeys([*_FIRST_STYLES, *sheets])
    styles = without_comments("".join(sheets[name].read_text("utf-8") for name in names))
    return _PICTURE.sub(lambda picture: f'url("{_data_url(picture[1])}")', styles)


def _data_url(path: str) -> str:
    return "data:image/svg+xml," + quote((SOURCES / path).read_bytes(), safe=" =/:,")


def _translations(language: str, first_modules: Collection[str]) -> list[Asset]:
    """The forms of each of the page's texts, and which form goes with each number below 200."""
    with (CATALOGUES / language / "LC_MESSAGES" / f"{DOMAIN}.po").open("rb") as file:
        catalogue = read_po(file, language)
    first: dict[str, object] = {}
    more: dict[str, object] = {}
    for message in catalogue:
        english = message.id if isinstance(message.id, str) else message.id[0]
        forms = [message.string] if isinstance(message.string, str) else message.string
        used_in = {path.partition("static/page/")[2] for path, _ in message.locations} - {""}
        if used_in and forms and all(forms) and not message.fuzzy:
            texts = more if used_in.isdisjoint(first_modules) else first
            texts[f"{message.context}\x04{english}" if message.context else english] = forms
    form_for = gettext.c2py(catalogue.plural_expr)
    return [
        _json(f"{language}.json", {"texts": first, "forms": [form_for(n) for n in range(200)]}),
        _json(f"more.{language}.json", more),
    ]


def _json(name: str, content: object) -> Asset:
    text = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
    return Asset(name, "application/json", text.encode())


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
