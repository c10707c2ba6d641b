"""The pins install with no compiler on each system and Python that the docs name."""

import subprocess

import pytest
from uv import find_uv_bin

from tests.harness.services import ROOT

pytestmark = pytest.mark.install

PYTHONS = ("3.11", "3.12", "3.13", "3.14")
CLAIMED = {
    "x86_64-manylinux_2_28": PYTHONS,
    "aarch64-manylinux_2_28": PYTHONS,
    "aarch64-apple-darwin": PYTHONS,
    "x86_64-apple-darwin": PYTHONS[:-1],
    "x86_64-pc-windows-msvc": PYTHONS,
}
# It has no wheel, but is plain Python.
FROM_SOURCE = "http-ece"


@pytest.mark.parametrize(
    ("platform", "python"), [(name, python) for name in CLAIMED for python in CLAIMED[name]]
)
def test_the_pins_are_complete_and_have_wheels(platform, python):
    command = [
        *(find_uv_bin(), "pip", "compile", "--quiet", "--no-header", "--no-annotate"),
        *("--python-platform", platform, "--python-version", python),
        *("--only-binary", ":all:", "--no-binary", FROM_SOURCE),
        *("pyproject.toml", "--constraint", "requirements.txt"),
    ]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    assert set() < set(ran.stdout.split()) <= {line.split()[0] for line in lines}
