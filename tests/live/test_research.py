"""docs/research.md, from training to the ladder, at a smaller size."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.harness.services import ROOT, clean_environment

pytestmark = pytest.mark.docs

SMALLER = {
    "--games 10000": "--games 1500",
    "--games 2000": "--games 400 --json",
    "--stop-after 10": "--stop-after 1",
}


def test_an_agent_learns_to_beat_easy_and_goes_online(service, tmp_path):
    page = (ROOT / "docs" / "research.md").read_text("utf-8")
    _install, *blocks = re.findall(r"```sh\n(.*?)```", page, re.DOTALL)
    script = "".join(blocks)
    for written, run in (SMALLER | {"http://127.0.0.1:8000": service.url}).items():
        assert written in script
        script = script.replace(written, run)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    ran = subprocess.run(
        ["sh", "-ec", script],
        cwd=tmp_path,
        env=clean_environment() | {"PATH": path, "NO_PROXY": "127.0.0.1"},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert ran.returncode == 0, ran.stderr
    figures = json.loads(re.search(r'\{"games".*', ran.stdout)[0])
    assert figures["stakes_per_game_95"][0] > 0
    assert len((tmp_path / "games.ndjson").read_text().splitlines()) == 400
    assert '"username":"Linear"' in ran.stdout.splitlines()[-1]
