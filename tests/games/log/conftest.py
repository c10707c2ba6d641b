import pytest

from tests.harness.clients import seat_players
from tienlen_service.cli import verify as verify_command


@pytest.fixture
def finish(lan, minh):
    """Gives a new game that Lan has resigned."""
    return lambda **terms: lan.move(seat_players([lan, minh], **terms), action="resign")


@pytest.fixture
def verify(tmp_path, capsys):
    def run(content, *flags):
        (tmp_path / "file").write_bytes(content)
        capsys.readouterr()
        status = verify_command.main([str(tmp_path / "file"), *map(str, flags)])
        return status, capsys.readouterr().out

    return run
