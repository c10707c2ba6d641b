"""`tienlen play` and the chat bot, as real processes against a real service."""

import queue
import re
import stat
import subprocess
import sys
import threading
from contextlib import ExitStack

import pytest

from tests.harness.clients import PASSWORD
from tests.harness.services import ROOT, TIENLEN, clean_environment

pytestmark = pytest.mark.slow


class Program:
    def __init__(self, command, folder):
        settings = {"NO_PROXY": "127.0.0.1", "XDG_CONFIG_HOME": str(folder), "PYTHONUTF8": "1"}
        # As in a UTF-8 locale, where bad input is an error unless the program says otherwise.
        settings["PYTHONIOENCODING"] = "utf-8:strict"
        self.process = subprocess.Popen(
            command,
            cwd=folder,
            env=clean_environment() | settings,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        self._chunks, self._unread = queue.Queue(), b""
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self):
        for chunk in iter(self.process.stdout.read1, b""):
            self._chunks.put(chunk)

    def type(self, line):
        self.process.stdin.write(f"{line}\n".encode(errors="surrogateescape"))
        self.process.stdin.flush()

    def expect(self, pattern):
        """The groups of the next match, which is then taken out of what was printed."""
        while not (found := re.search(pattern.encode(), self._unread)):
            try:
                self._unread += self._chunks.get(timeout=90)
            except queue.Empty:
                pytest.fail(f"No {pattern} in {self._unread.decode()}")
        self._unread = self._unread[: found.start()] + self._unread[found.end() :]
        return [group and group.decode() for group in found.groups()]

    def kill(self):
        self.process.kill()
        self.process.wait()


@pytest.fixture
def start(tmp_path):
    with ExitStack() as stack:

        def run(*command):
            stack.callback((program := Program(command, tmp_path)).kill)
            return program

        yield run


def approve(service, url, username):
    """As the consent screen does, in a browser that has just signed up."""
    browser = service.anonymous()
    browser.http.get(service.url)
    browser.http.headers["X-CSRFToken"] = browser.http.cookies["csrftoken"]
    browser.post("/accounts", username=username, password=PASSWORD, session=True)
    browser.http.headers["X-CSRFToken"] = browser.http.cookies["csrftoken"]
    browser.post("/consent", user_code=url.rpartition("=")[2], allow=True, max_hold=100)
    return browser


def from_manual(service):
    manual = (ROOT / "docs/client.md").read_text("utf-8")
    blocks = re.findall(r"```python\n(.*?)```", manual, re.S)
    return [code.replace("http://127.0.0.1:8000", service.url) for code in blocks]


def test_a_player_signs_in_plays_in_two_sittings_and_signs_out(service, start, tmp_path):
    command = (*TIENLEN, "play", service.url, "--level", "easy", "--ruleset", "thirteen")
    terminal = start(*command)
    browser = approve(service, *terminal.expect(r"open (\S+) and"), "Lê Terminal")
    terminal.expect("Lê Terminal, 1,000 chips")
    for typed in ("9" * 5000, "half a letter: \udce1"):
        terminal.type(typed)
        terminal.expect("no such game")
    terminal.type("n")
    terminal.expect("Your move> ")
    terminal.type("[red]zz")
    terminal.expect(r"\[RED\]ZZ is not a card")
    terminal.kill()
    (token,) = tmp_path.glob("tienlen/*.token")
    assert stat.S_IMODE(token.stat().st_mode) == 0o600

    terminal = start(*command)
    terminal.expect(": your move")
    terminal.type("1")
    (game,) = browser.all("/games?mine=true")
    while terminal.expect("(Your move> )|The game is over")[0]:
        plays = browser.look(game)["you"]["legal_plays"]
        terminal.type(",".join(plays[0]).lower() if plays else "P")
    terminal.expect(r"\d\. Lê Terminal")
    terminal.type("q")
    assert terminal.process.wait(30) == 0

    start(*TIENLEN, "play", service.url.removeprefix("http://"), "--sign-out").expect("Signed out")
    assert (token.exists(), browser.all("/tokens")) == (False, [])


def test_the_chat_bot_plays_a_staked_game_is_killed_and_catches_up(service, start):
    (client_id,) = start(sys.executable, "-c", from_manual(service)[1]).expect(r"^(\S+)\n")
    command = (sys.executable, ROOT / "examples/chat_bot.py", service.url, client_id, "users.db")
    bot, browsers = start(*command), {}
    for user in ("an", "binh"):
        bot.type(f"{user} login")
        browsers[user] = approve(service, *bot.expect(rf"@{user} open (\S+)\n"), f"chat {user}")
    for user in browsers:
        bot.expect(f"@{user} logged in")
    bot.type("an challenge binh 5")
    bot.expect("@binh invited")
    bot.type("binh accept an")
    for _ in range(4):
        user, play = bot.expect(r"@(\w+) your move: ([^|\n]+)[|\n]")
        bot.type(f"{user} pass" if play == "pass" else f"{user} play {play}")
    bot.expect("your move")
    bot.kill()

    (game,) = browsers["an"].all("/games?mine=true")
    browsers["an"].move(game, action="resign")
    bot = start(*command)
    for line in ("@an place 2", "@binh place 1", "@an game_finished", "@binh game_finished"):
        bot.expect(line)
    assert [browser.get("/me")["balance"] for browser in browsers.values()] == [995, 1005]

    bot.type("binh login")
    (url,) = bot.expect(r"@binh open (\S+)\n")
    browsers["binh"].post("/consent", user_code=url.rpartition("=")[2], allow=True)
    bot.expect("@binh logged in")
    (token,) = browsers["binh"].all("/tokens")
    browsers["binh"].ok("DELETE", f"/tokens/{token['id']}")
    bot.expect("@binh logged out")
    bot.type("an challenge binh 5")
    bot.expect("@an binh must log in first")


def test_the_manual_s_bot_plays_a_game(service, start):
    code = from_manual(service)[0]
    assert len(code.splitlines()) <= 15
    start(sys.executable, "-c", code).expect("I came")
