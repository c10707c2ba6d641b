"""A kept database under today's code: on SQLite, or on PostgreSQL if `DATABASE_URL` is set."""

import json
import os
import sqlite3
import subprocess
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime, timedelta

from tests.accounts.notices.push_service import PushService
from tests.harness.servers import new_database, program
from tests.harness.services import Service
from tests.receiver import receiving
from tests.releases import kept

# Longer than the quick game's turn, and than any wait between a delivery's first attempts.
DOWNTIME = timedelta(hours=1)


class Upgraded:
    def __init__(self, release, folder, smtp, receiver, push_service):
        self.mailbox, self.receiver, self.push_service = smtp.handler, receiver, push_service
        server = os.environ.get("DATABASE_URL")
        text = kept.read(release, f"{'postgresql' if server else 'sqlite'}.json.xz").decode()
        self.kept = json.loads(text.replace(json.loads(text)["webhook_url"], receiver.url))
        self.began_at = datetime.fromisoformat(self.kept["at"]) + DOWNTIME
        self.service = Service(folder, **kept.settings_at(self.began_at, smtp))
        push_service.now = kept.clock_of(self.service)
        # The kept webhooks and subscriptions name ports that may be anyone's by now.
        redirect = f"UPDATE accounts_webhook SET url = '{receiver.url}';"
        if origin := self.kept.get("push_origin"):
            self.kept = json.loads(json.dumps(self.kept).replace(origin, push_service.origin))
            moved = f"replace(endpoint, '{origin}', '{push_service.origin}')"
            redirect += f"UPDATE accounts_subscription SET endpoint = {moved};"
        if server:
            url = self.service.env["DATABASE_URL"] = new_database(server)
            psql = [program("psql"), "-Xq", "-v", "ON_ERROR_STOP=1", url]
            subprocess.run(psql, input=kept.read(release, "postgresql.sql.xz"), check=True)
            subprocess.run([*psql, "-c", redirect], check=True)
        else:
            (folder / "data").mkdir()
            (folder / "data/tienlen.sqlite3").write_bytes(kept.read(release, "sqlite.db.xz"))
            with closing(sqlite3.connect(folder / "data/tienlen.sqlite3")) as database, database:
                database.executescript(redirect)
        self.run("migrate")

    def run(self, *command):
        done = self.service.run(*command)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def client(self, name=""):
        client = self.service.anonymous()
        return client.use(self.kept["accounts"][name]["token"]) if name else client

    def games(self, kind):
        """Each game of that kind, with its players by seat."""
        games = [game for game in self.kept["games"].values() if game["kind"] == kind]
        assert games
        return [(game, [self.client(name) for name in game["players"]]) for game in games]


@contextmanager
def upgraded(release, folder, command, before_start=lambda old: None):
    with ExitStack() as stack:
        smtp, receiver = stack.enter_context(kept.smtp_server()), stack.enter_context(receiving())
        push_service = stack.enter_context(receiving(kind=PushService))
        old = Upgraded(release, folder, smtp, receiver, push_service)
        stack.callback(old.service.stop)
        before_start(old)
        old.service.start(command, command)
        old.service.wait()
        yield old
        assert "Traceback" not in old.service.output, old.service.output


def differences(then, now, where):
    """Where `now` does not contain `then`. Objects may have gained fields."""
    if isinstance(then, dict) and isinstance(now, dict):
        for name, value in then.items():
            yield from differences(value, now.get(name, "<nothing>"), f"{where}.{name}")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for index, pair in enumerate(zip(then, now, strict=True)):
            yield from differences(*pair, f"{where}[{index}]")
    elif then != now or type(then) is not type(now):
        yield f"{where} was {then!r:.200}, and is {now!r:.200}"


def assert_none(found):
    found = list(found)
    assert not found, "\n".join([f"{len(found)} differences:", *found[:30]])
