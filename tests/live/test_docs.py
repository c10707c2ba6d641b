"""Each page's `bash` blocks run in order, and each comment in them is a part of what they print."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.harness.services import ROOT, clean_environment

pytestmark = pytest.mark.docs


@pytest.mark.parametrize(
    "page", ["README.md", "docs/api.md", "docs/audit.md", "docs/rules.md", "docs/tournaments.md"]
)
def test_the_examples(service, tmp_path, page):
    blocks = re.findall(r"```bash\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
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
