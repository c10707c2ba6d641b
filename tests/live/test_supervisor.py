"""The supervisor's children, in an interpreter that has imported nothing else."""

import subprocess
import sys

NESTED = """
from tienlen_service.cli.supervisor import start

def part():
    start("compiler", lambda: print("compiled", flush=True), daemon=True).join()

for _ in range(30):
    start("part", part).join()
"""


def test_a_part_can_start_a_child_of_its_own_at_once():
    ran = subprocess.run(
        [sys.executable, "-c", NESTED], capture_output=True, text=True, timeout=60, check=True
    )
    assert ran.stderr == ""
    assert ran.stdout.split() == ["compiled"] * 30
