"""Each page's `bash` blocks run in order, and each comment in them is a part of what they print."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.harness.services import ROOT, clean_environment

pytestmark = pytest.mark.docs

PAGES = {
    page: page.read_text(encoding="utf-8")
    for page in (ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md")))
}


def links(page):
    """The file and the heading of each link that stays within the project."""
    for path, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[page]):
        yield (page.parent / path).resolve() if path else page, heading


def headings(page):
    titles = re.findall(r"^#+ (.*)", PAGES[page].lower(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles}


def test_every_link_leads_somewhere():
    broken = [
        (page.name, target.name, heading)
        for page in PAGES
        for target, heading in links(page)
        if not target.exists() or (heading and heading not in headings(target))
    ]
    assert broken == []


def test_the_readme_lists_every_page():
    readme = ROOT / "README.md"
    assert set(PAGES) - {target for target, _ in links(readme)} == {readme}


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```bash" in PAGES[page]], ids=lambda page: page.name
)
def test_the_examples(service, tmp_path, page):
    blocks = re.findall(r"```bash\n(.*?)```", PAGES[page], re.DOTALL)
    script = "echo ====\n".join(blocks).replace("http://127.0.0.1:8000", service.url)
    # A reader waits for the bots by eye, however long a busy machine takes.
    wait = "until curl -s $API/games/$GAME | grep -q '\"turn\":0'; do sleep 0.1; done"
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    ran = subprocess.run(
        ["sh", "-ec", script.replace("sleep 3", wait)],
        cwd=tmp_path,
        env=clean_environment() | {"PATH": path, "NO_PROXY": "127.0.0.1"},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (ran.returncode, ran.stderr) == (0, "")
    assert blocks
    for block, printed in zip(blocks, ran.stdout.split("====\n"), strict=True):
        for expected in re.findall(r"^# (.*)", block, re.MULTILINE):
            assert expected in printed
