"""When a web process leaves its core."""

import os
import sys
import threading

import pytest

from tienlen_service.front import affinity
from tienlen_service.front.affinity import better_core


@pytest.mark.parametrize(
    ("used", "idle", "core"),
    [
        pytest.param(0.0, {0: 0.9, 1: 1.0}, 0, id="all is quiet"),
        pytest.param(0.95, {0: 0.0, 1: 1.0}, 0, id="the work on its core is its own"),
        pytest.param(0.6, {0: 0.0, 1: 0.1}, 0, id="every core is busy"),
        pytest.param(0.5, {0: 0.0, 1: 0.5, 4: 0.9}, 4, id="it shares a core, and others are idle"),
        pytest.param(0.0, {0: 0.0, 1: 1.0}, 1, id="it is quiet, on another's core"),
        pytest.param(0.5, {0: 0.0}, 0, id="it may use no other"),
    ],
)
def test_it_goes_only_where_there_is_more_room(used, idle, core):
    assert better_core(0, used, idle) == core


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux pins threads")
def test_threads_are_left_free_where_an_allowed_core_is_not_listed(tmp_path, monkeypatch):
    allowed = os.sched_getaffinity(0)
    listed = [f"cpu{core} 1 2 3 4 5" for core in sorted(allowed)[1:]]
    (tmp_path / "stat").write_text("\n".join(["cpu 1 2 3 4 5", *listed, "", "ctxt 7"]))
    monkeypatch.setattr(affinity, "_STAT", tmp_path / "stat")
    affinity.pin_threads(exempt=set(threading.enumerate()) - {threading.current_thread()})
    assert os.sched_getaffinity(0) == allowed
