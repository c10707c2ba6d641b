"""The page's files: hashed, compressed, cached for good, and never out of date."""

import gzip
import json
import re
import shutil
from graphlib import CycleError

import pytest

from games.page import assets
from games.page.bundler import bundle, without_comments


@pytest.fixture
def sources(tmp_path, monkeypatch):
    monkeypatch.setattr(assets, "SOURCES", shutil.copytree(assets.SOURCES, tmp_path / "page"))
    return assets.SOURCES


def urls_in(document):
    listed = re.search('<script id="assets" type="application/json">(.*?)</script>', document.text)
    return json.loads(listed[1])


def test_the_document_is_never_cached_and_what_it_names_is_cached_for_good(client):
    document = client.get("/")

    assert document["Cache-Control"] == "no-store"
    assert {"page.js", "page.css", "service-worker.js", "vi.json"} <= set(urls_in(document))
    for url in urls_in(document).values():
        plain, packed = client.get(url), client.get(url, headers={"Accept-Encoding": "gzip, br"})
        assert (plain.get("Content-Encoding"), packed["Content-Encoding"]) == (None, "gzip")
        assert gzip.decompress(packed.content) == plain.content
        assert packed["Cache-Control"] == "public, max-age=31536000, immutable"
        assert packed["Vary"] == "Accept-Encoding"
        assert not packed.cookies
    assert client.get("/assets/0123/settings.py").status_code == 404


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("table/hand.js", "page.js"),
        ("styles/talk.css", "page.css"),
        ("art/drum.svg", "page.css"),
        ("push/service-worker.js", "service-worker.js"),
    ],
)
def test_a_changed_file_gets_a_new_url_and_is_not_cached_at_the_old(client, sources, source, name):
    before, edition = urls_in(client.get("/")), client.get("/edition.json").json()

    with (sources / source).open("a") as file:
        file.write("upgraded\n")

    after = urls_in(client.get("/"))
    changed = [each for each in after if after[each] != before[each]]
    assert changed == ([name, "more.js"] if name == "page.js" else [name])
    assert client.get("/edition.json").json() != edition
    assert "upgraded" in client.get(after[name]).text
    late = client.get(before[name])
    assert ("upgraded" in late.text, late["Cache-Control"]) == (True, "no-store")


def test_other_screens_load_apart_and_never_with_another_versions_first_script(client, sources):
    urls, word = urls_in(client.get("/")), "I forgot my password"
    first, more = (client.get(urls[name]).text for name in ("page.js", "more.js"))

    assert (word in first, word in more) == (False, True)
    assert word not in client.get(urls["vi.json"]).json()["texts"]
    assert word in client.get(urls["more.vi.json"]).json()
    assert 'modules["base/dom.js"] =' not in more
    assert ["modulepreload" in client.get(path).text for path in ("/", "/sign-in")] == [False, True]
    with (sources / "base/dom.js").open("a") as file:
        file.write("upgraded\n")
    assert client.get(urls["more.js"]).status_code == 404


def test_translations_hold_the_pages_texts_and_not_the_servers(client):
    words = client.get(urls_in(client.get("/"))["vi.json"]).json()

    assert words["texts"]["Rules"] == ["Luật"]
    assert words["texts"]["{n} card"] == ["{n} lá"]
    assert "dismiss\x04Cancel" in words["texts"]
    assert "This page needs JavaScript." not in words["texts"]
    assert words["forms"] == [0] * 200


@pytest.mark.parametrize(
    "line",
    [
        "export default 1;",
        "export { a };",
        "export const { a } = {};",
        'import * as all from "./other.js";',
        'import { a as b } from "./other.js";',
        'import { a } from "a-package";',
        'import "./other.js";',
    ],
)
def test_syntax_that_cannot_be_bundled_is_refused_by_file_and_line(tmp_path, line):
    (tmp_path / "main.js").write_text(f"{line}\n")

    with pytest.raises(ValueError, match=f"main.js: .*{re.escape(line)}"):
        bundle(tmp_path, "main.js", {})


def test_an_import_cycle_is_refused(tmp_path):
    (tmp_path / "a.js").write_text('import { b } from "./b.js";\nexport const a = 1;\n')
    (tmp_path / "b.js").write_text('import { a } from "./a.js";\nexport const b = 1;\n')

    with pytest.raises(CycleError, match=r"b\.js"):
        bundle(tmp_path, "a.js", {})


def test_code_that_shares_a_line_with_a_comment_is_left_alone():
    code = '/** @type {A} */ (a).b();\nget("https://example.org/*");\nc(); /* d */\n'

    assert without_comments(f"// One.\n{code}  /**\n   * Two.\n   */\n") == code
