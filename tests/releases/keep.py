"""Keeps a release: `python -m tests.releases.keep NAME COMMIT`. Needs git and PostgreSQL.

The release is driven only through HTTP and its commands, once on each kind of database.
"""

import argparse
import json
import lzma
import re
import subprocess
import tempfile
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path

from tests.accounts.notices.push_service import PushService
from tests.harness.processes import eventually
from tests.harness.servers import new_database, postgresql, program
from tests.harness.services import ROOT, Service
from tests.receiver import receiving
from tests.releases import kept
from tests.releases.later_scenes import LaterScenes

# Long ago, so that any reading of the true clock fails the tests at once, and not in a year.
MADE_AT = datetime(2020, 1, 25, tzinfo=UTC)


def keep(commit, folder):
    """The release's files, by name."""
    code = kept.check_out(commit, folder / "code")
    files = {"release.json": _json({"commit": commit})}
    with postgresql() as server:
        for database, url in (("sqlite", ""), ("postgresql", new_database(server.url))):
            (folder / database).mkdir()
            files |= _use(folder / database, code | {"DATABASE_URL": url})
    return files


def _use(folder, settings):
    with ExitStack() as stack:
        smtp, receiver = stack.enter_context(kept.smtp_server()), stack.enter_context(receiving())
        mailbox = smtp.handler
        service = Service(folder, **kept.settings_at(MADE_AT, smtp) | settings)
        pushes = stack.enter_context(receiving(kind=PushService))
        pushes.now = kept.clock_of(service)
        stack.callback(service.stop)
        service.start("serve", "serve")
        service.wait()
        scenes = LaterScenes(service, mailbox, receiver.url, pushes)
        scenes.accounts()
        scenes.every_rule_set()
        scenes.chops()
        scenes.house_rules()
        scenes.series()
        scenes.standing_orders()
        scenes.other_tables()
        scenes.idempotency_keys()
        is_reviewed = scenes.review("reviewed")
        scenes.talk_and_blocks()
        scenes.holidays()
        scenes.tournaments()
        scenes.suspension()
        eventually(is_reviewed, "the review", seconds=600)
        early, late = scenes.listener("Mai"), scenes.listener("Thu")

        # These are tried and refused, which leaves their deliveries pending.
        receiver.status, mailbox.reply = 503, "451 Try again later"
        pushes.status = 503
        mails = scenes.notices(early, "Vy")
        eventually(lambda: receiver.requests and all(mailbox.link(*mail) for mail in mails))
        eventually(lambda: pushes.requests)

        # With no worker, these notices, this bot and this review are left waiting.
        _restart(service, scenes, "web")
        scenes.notices(late, "Yen")
        scenes.bot_on_turn()
        scenes.review("to_review")
        scenes.proofs()
        files = _snapshot(service, scenes)
        assert "Traceback" not in service.output, service.output
        return files


def _restart(service, scenes, command):
    service.stop()
    assert "Traceback" not in service.output, service.output
    service.parts.clear()
    service.urls.clear()
    service.start(command, command)
    service.wait()
    for client in scenes.clients.values():
        client.http.base_url = f"{service.url}/api/v1"


def _snapshot(service, scenes):
    clients = scenes.clients | {"": service.anonymous()}
    answers = [[who, path, kept.answer_to(clients[who], path)] for who, path in scenes.questions()]
    if url := service.env["DATABASE_URL"]:
        database = "postgresql"
        dump = subprocess.check_output([program("pg_dump"), "--no-owner", "--no-acl", url])
        # Only the newest psql of each version knows these two commands.
        files = {"postgresql.sql.xz": re.sub(rb"(?m)^\\(un)?restrict .*\n", b"", dump)}
    else:
        database = "sqlite"
        service.run("backup", "backup").check_returncode()
        # The kept database is also the release's kept backup.
        files = scenes.files | {"sqlite.db.xz": (service.folder / "backup").read_bytes()}
    at, document = clients[""].get("/games")["results"][0]["now"], clients[""].get("/openapi.json")

    # How the release itself goes on from there.
    games = scenes.kept["games"]
    for game in games.values():
        if game["kind"] == "live":
            game["ending"] = kept.ending_of([clients[name] for name in game["players"]], game)
    _restart(service, scenes, "serve")
    for name, tournament in scenes.kept["tournaments"].items():
        if name.startswith("with "):
            path = f"/tournaments/{tournament['id']}"
            tournament["ending"] = kept.play_tournament(scenes.guest, scenes.clients, path)
    facts = scenes.kept | {
        "at": at,
        "accounts": {name: {"id": c.id, "token": c.token} for name, c in scenes.clients.items()},
        "webhook_url": scenes.webhook_url,
        "answers": answers,
    }
    return files | {f"{database}.json.xz": _json(facts), "openapi.json": _json(document)}


def _json(value):
    return json.dumps(value, ensure_ascii=False, indent=1).encode() + b"\n"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", help="such as 1.0.0")
    parser.add_argument("commit", nargs="?", default="HEAD")
    options = parser.parse_args()
    target = kept.HERE / options.name
    if target.exists():
        parser.error(f"{options.name} is kept already, and a kept release never changes")
    commit = subprocess.check_output(["git", "rev-parse", options.commit], cwd=ROOT, text=True)
    with tempfile.TemporaryDirectory(prefix="tienlen-release-") as folder:
        files = keep(commit.strip(), Path(folder))
    target.mkdir()
    for name, data in files.items():
        (target / name).write_bytes(lzma.compress(data) if name.endswith(".xz") else data)


if __name__ == "__main__":
    main()
