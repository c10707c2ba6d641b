"""Runs `outside.go`. Needs Go, and golang.org/x/mod where Debian's package of it goes."""

import os
import subprocess
from pathlib import Path


def checked_by_go(url, *files):
    """Its exit status, and what it said."""
    env = os.environ | {"GO111MODULE": "off", "GOPATH": "/usr/share/gocode", "GOFLAGS": ""}
    command = ["go", "run", Path(__file__).with_suffix(".go"), url, *files]
    ran = subprocess.run(command, env=env, capture_output=True, text=True)
    return ran.returncode, (ran.stdout + ran.stderr).strip()
