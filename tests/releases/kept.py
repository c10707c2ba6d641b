"""A kept release's files, and the surroundings in which its databases are made and opened."""

import csv
import io
import json
import lzma
import shutil
import subprocess
import tarfile
import time
from contextlib import contextmanager
from datetime import UTC, datetime
from email import message_from_bytes, policy
from pathlib import Path

from aiosmtpd.controller import Controller

from tests.harness.clients import play_together
from tests.harness.processes import free_port
from tests.harness.services import ROOT

HERE = Path(__file__).parent
RELEASES = sorted(path.parent.name for path in HERE.glob("*/release.json"))
PUBLIC_URL = "http://tienlen.example"


def read(release, name):
    data = (HERE / release / name).read_bytes()
    return lzma.decompress(data) if name.endswith(".xz") else data


def read_json(release, name):
    return json.loads(read(release, name))


def check_out(commit, folder):
    """Gives the environment in which Python imports that commit's code instead of today's."""
    archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder)
    shutil.rmtree(folder / "tests")
    return {"PYTHONPATH": f"{folder}:{ROOT}"}


def settings_at(moment, smtp):
    return {
        "PYTHONPATH": str(ROOT),
        "DJANGO_SETTINGS_MODULE": "tests.releases.settings",
        "CLOCK_SHIFT_SECONDS": str((moment - datetime.now(UTC)).total_seconds()),
        "SECRET_KEY": "the key of the kept databases, which guards nothing",
        "TIENLEN_PUBLIC_URL": PUBLIC_URL,
        "TIENLEN_WEBHOOK_ALLOW": "127.0.0.1/32",
        "EMAIL_URL": f"smtp://127.0.0.1:{smtp.port}",
    }


class Mailbox(list):
    reply = "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return self.reply

    def link(self, address, path):
        """The link that starts with `path` in a mail to `address`, if one has come."""
        texts = [mail.get_body("plain").get_content() for mail in self if mail["To"] == address]
        words = " ".join(texts).split()
        return next((word for word in words if word.startswith(PUBLIC_URL + path)), None)


@contextmanager
def smtp_server():
    server = Controller(Mailbox(), hostname="127.0.0.1", port=free_port(), ready_timeout=60)
    server.start()
    try:
        yield server
    finally:
        server.stop()


def clock_of(service):
    return lambda: time.time() + float(service.env["CLOCK_SHIFT_SECONDS"])


def answer_to(client, path):
    """What a GET gives, less the time of asking and the wording of a refusal."""
    answer = client.call("GET", path)
    if answer.is_error:
        return {"refused": answer.status_code, "code": answer.json()["code"]}
    if path.endswith(".csv"):
        return list(csv.DictReader(io.StringIO(answer.text)))
    body = answer.json()
    if "results" in body:
        rows = body["results"] + client.after(body)
        return [_timeless(row) for row in rows]
    return _timeless(body)


def _timeless(body):
    return {name: value for name, value in body.items() if name != "now"}


def records_in(answers):
    return [answer for _, path, answer in answers if path.endswith("/record") and "moves" in answer]


def resign_in_turn(players, game):
    game = players[0].look(game)
    while game["status"] == "active":
        game = players[game["turn"]].move(game, action="resign")
    return game


def ending_of(players, game):
    """Plays a game of people out with simple moves, which always gives the same ending."""
    result = play_together(players, game)["result"]
    moves = players[0].all(f"/games/{game['id']}/moves?limit=200")
    timed = ("at", "hash")
    return {"result": result, "moves": [{k: m[k] for k in m if k not in timed} for m in moves]}


def play_tournament(viewer, clients, path, until_round=None):
    """Plays until that round is dealt, or else to the end, and gives the standings.

    Among people it always ends alike: each game has four simple moves and a resignation.
    """
    while (tournament := viewer.get(path))["status"] == "active":
        games = [game for game in viewer.all(f"{path}/games") if game["status"] == "active"]
        if games and viewer.get(path)["round"] == until_round:
            break
        for game in games:
            people = [seat["player"] for seat in game["seats"] if seat["player"]]
            players = [clients[person["username"]] for person in people]
            if len(players) == 1:
                players[0].play_out(game)
            else:
                resign_in_turn(players, play_together(players, game, moves=4))
        if not games:
            changed = viewer.get(f"{path}?after_version={tournament['version']}&wait=30")
            assert changed["version"] > tournament["version"], "the tournament has stalled"
    return viewer.all(f"{path}/standings")
