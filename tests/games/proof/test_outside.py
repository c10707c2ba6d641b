import json

import pytest

from tests.games.engine.test_verify import kept
from tests.games.proof.logs import Log, made_up
from tests.games.proof.outside import checked_by_go

pytestmark = pytest.mark.servers


@pytest.mark.parametrize("size", [2, 255, 256, 257, 65_537])
def test_go_accepts_our_tiles_checkpoints_and_seals(size, tmp_path):
    log, record, earlier = Log(made_up(size - 1)), tmp_path / "r.json", tmp_path / "a.checkpoint"
    earlier.write_bytes(log.checkpoint.encode())
    record.write_text(json.dumps(log.seal(kept("southern"))))
    with log.served() as url:
        assert checked_by_go(url, record, earlier) == (0, f"{size} entries and 2 files")


def test_go_refuses_a_changed_record_and_a_rewritten_log(tmp_path):
    log, record, earlier = Log(made_up(9)), tmp_path / "r.json", tmp_path / "a.checkpoint"
    earlier.write_bytes(Log(made_up(5, 1)).checkpoint.encode())
    record.write_text(json.dumps(log.seal(kept("southern")) | {"clock": {}}))
    with log.served() as url:
        for file in (record, earlier):
            status, said = checked_by_go(url, file)
            assert (status, "invalid transparency proof" in said) == (1, True)
