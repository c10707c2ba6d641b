"""`tienlen check`, beside a running service and a stopped one."""

import pytest

from tests.accounts.notices.mailboxes import smtp_server
from tests.harness.processes import eventually, free_port
from tests.harness.services import Service, serving

pytestmark = pytest.mark.slow

QUEUES = [f"Queue {name}" for name in ("bots", "clocks", "deliveries", "reviews")]


def check(service, *arguments):
    """The exit status, and the subjects that have failed."""
    ran = service.run("check", *arguments)
    assert (ran.stderr, "hush" in ran.stdout) == ("", False)
    lines = [line.partition(":")[0].split(maxsplit=1) for line in ran.stdout.splitlines()]
    return ran.returncode, [subject for state, subject in lines if state == "FAILED"]


def test_a_running_service_passes_once_it_has_a_backup(tmp_path):
    with smtp_server() as mailbox, serving(EMAIL_URL=f"smtp://127.0.0.1:{mailbox.port}") as service:
        ready = service.anonymous().http
        eventually(lambda: not ready.get(f"{service.url}/readyz").json()["unserved_queues"])
        assert (check(service), mailbox) == ((1, ["Backup"]), [])
        service.run("backup", tmp_path / "copy").check_returncode()
        assert check(service, "--mail", "lan@example.org") == (0, [])
        assert [mail["To"] for mail in mailbox] == ["lan@example.org"]

        # As on a second machine, which shares the database but has no Redis.
        data = service.folder / "data"
        key, database = (data / "secret-key").read_text(), f"sqlite:///{data}/tienlen.sqlite3"
        assert check(Service(tmp_path, DATABASE_URL=database, SECRET_KEY=key)) == (1, QUEUES)


def test_what_is_missing_is_named_and_nothing_is_made(tmp_path):
    nowhere = f"me:hush@127.0.0.1:{free_port()}"
    service = Service(tmp_path, REDIS_URL=f"redis://{nowhere}", EMAIL_URL=f"smtps://{nowhere}")
    assert check(service) == (1, ["Database", "Redis", "Mail"])
    assert list(tmp_path.iterdir()) == []
