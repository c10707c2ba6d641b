"""A person at a browser. The API tells the test what is legal, and the page makes the moves."""

import re
import secrets

from playwright.sync_api import expect

from tests.harness.clients import PASSWORD, Client, simple_move

PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1280, "height": 800}
PATIENCE_MS = 45_000
# No test waits for a clock to run out.
SLOW = {"turn_seconds": 1800}
# A closed dialog leaves the document only at the next frame.
SETTLED = """() => !document.querySelector("#screen[aria-busy], .busy, dialog:not([open])")"""
WATCH = """(selector) => {
    const shown = new Set();
    const note = () => {
        const all = [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility());
        shown.add(JSON.stringify(all.map((one) => one.textContent)));
    };
    const anyChange = {childList: true, attributes: true, subtree: true};
    new MutationObserver(note).observe(document, anyChange);
    return shown;
}"""
HAS_SHOWN = "([shown, texts]) => shown.has(JSON.stringify(texts))"


def fresh_name(stem="Lân"):
    return f"{stem} {secrets.token_hex(4)}"


class Visitor:
    def __init__(self, context, url):
        self.url, self.faults = url, []
        context.set_default_timeout(PATIENCE_MS)
        self.page = context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", self._note_violation)
        self.page.on("request", self._note_stranger)

    def _note_violation(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def _note_stranger(self, request):
        if not request.url.startswith((f"{self.url}/", "data:")):
            self.faults.append(f"A request to {request.url}")

    def post(self, path, **body):
        """With this browser's cookies."""
        context = self.page.context
        context.request.get("/")
        csrf = next(c["value"] for c in context.cookies() if c["name"] == "csrftoken")
        answer = context.request.post(f"/api/v1{path}", data=body, headers={"X-CSRFToken": csrf})
        assert answer.ok, answer.text()
        return answer.json()

    def client(self):
        """The account that this browser is signed in to, over the API."""
        guest = self.page.context.request.get("/api/v1/me").json()["guest"]
        proof = {} if guest else {"password": PASSWORD}
        return Client(self.url).use(self.post("/tokens", name="tests", **proof)["token"])

    def become_guest(self):
        self.post("/accounts", guest=True, session=True)
        return self.client()

    def become(self, username):
        self.post("/accounts", username=username, password=PASSWORD, session=True)
        return self.client()

    def open(self, path):
        self.page.goto(path)
        expect(self.page.locator("h1")).to_be_visible()
        expect(self.page.locator("[aria-busy]")).to_have_count(0)

    def open_game(self, game):
        self.open(f"/play/{game['id']}")

    def open_connected(self, game):
        """A fast game of mine. Returns once its stream and my own have been answered."""
        apart = f"except_game={game['id']}" if game["status"] == "active" else ""
        with (
            self.page.expect_response(f"**/games/{game['id']}/stream?*"),
            self.page.expect_response(f"**/me/stream?*{apart}"),
        ):
            self.open_game(game)

    def settle(self):
        """Until then the last screen may still be in view, and a busy button ignores a press."""
        self.page.wait_for_function(SETTLED, polling=20)

    def button(self, name):
        return self._within_reach().get_by_role("button", name=name, exact=True)

    def _within_reach(self):
        # While a dialog is open, nothing else can be reached.
        return self.page.locator("dialog[open], body:not(:has(dialog[open]))")

    def press(self, name):
        self.click(self.button(name))

    def follow(self, name):
        self.click(self._within_reach().get_by_role("link", name=name, exact=True).first)

    def click(self, locator):
        self.settle()
        locator.click()
        self.settle()

    def enter(self, label, text):
        self.settle()
        self.page.get_by_label(label).fill(text)

    def sees(self, text):
        """Neither on a screen that is being left, nor in a field."""
        places = self.page.locator("main:not([aria-busy]), dialog, #toast, #connection")
        expect(
            places.get_by_text(text).and_(self.page.locator(":not(textarea)")).first
        ).to_be_visible()

    def watch(self, selector):
        """For what is over in a moment. Gives a wait for the matches to have shown given texts."""
        shown = self.page.evaluate_handle(WATCH, selector)
        return lambda *texts: self.page.wait_for_function(HAS_SHOWN, arg=[shown, list(texts)])

    def game_here(self):
        """The game that the page shows, once it shows one."""
        expect(self.page).to_have_url(re.compile("/play/"))
        expect(self.page.locator("#screen:not([aria-busy]) .table-screen")).to_be_visible()
        return {"id": re.search(r"/play/([\w-]+)", self.page.url)[1]}

    def catches_up_with(self, game):
        expect(self.page.locator("#screen:not([aria-busy]) .playing")).to_have_attribute(
            "data-version", str(game["version"])
        )

    def hand(self):
        return self.page.locator(".hand button").evaluate_all("all => all.map(b => b.dataset.card)")

    def tap(self, *cards):
        for card in cards:
            # The corner, which no other card covers.
            self.page.locator(f'.hand [data-card="{card}"]').click(position={"x": 12, "y": 20})

    def move(self, game):
        """The first legal play, or a pass."""
        self.catches_up_with(game)
        move = simple_move(game)
        self.tap(*move.get("cards", []))
        self.press(move["action"].title())


def changed(client, game):
    after = client.get(f"/games/{game['id']}?after_version={game['version']}&wait=30")
    assert after["version"] > game["version"], "the game has stalled"
    return after


def my_turn(client, game):
    """The game when it next waits for this player, or has finished."""
    game = client.look(game)
    while game["status"] != "finished" and game["turn"] != game["you"]["seat"]:
        game = changed(client, game)
    return game


def duel(me, other, **terms):
    """A game of two, at my turn to lead a trick, with at least ten cards in each hand.

    No play has both my lowest card and my highest.
    """
    game = me.post("/games", players=2, clock=SLOW, **terms)
    game = other.post(f"/games/{game['id']}/join", invite_code=game["invite_code"])
    if game["turn"] == 1:
        other.move(game)
        game = me.look(game)
        if not game["you"]["legal_plays"]:
            me.move(game, action="resign")
            return duel(me, other, **terms)
        me.move(game)
    else:
        me.move(game)
    other.move(game, action="pass")
    game = me.look(game)
    lowest, *_, highest = game["you"]["hand"]
    if any(lowest in play and highest in play for play in game["you"]["legal_plays"]):
        me.move(game, action="resign")
        return duel(me, other, **terms)
    return game


def eighteen_cards(me):
    """The opener of a classic game of three has the largest hand there is."""
    while True:
        game = me.post("/games", players=3, bots=["easy", "easy"], private=True, clock=SLOW)
        if len(game["you"]["hand"]) == 18:
            return game
        me.move(game, action="resign")


def before_a_chop(players):
    """Deals and steers games until the seat on turn can bomb a two. Gives the game and the bomb."""
    while True:
        game = players[0].post("/games", players=3, clock=SLOW)
        for player in players[1:]:
            game = player.post(f"/games/{game['id']}/join")
        for _ in range(25):
            player = players[game["turn"]]
            game = player.look(game)
            plays = game["you"]["legal_plays"]
            # Only singles are led, so anything longer that beats one is a bomb.
            if game["table"] and plays and len(plays[-1]) > 1:
                return game, plays[-1]
            twos = [cards for cards in plays if len(cards) == 1 and cards[0][0] == "2"]
            if twos or not game["table"]:
                game = player.move(game, action="play", cards=(twos or plays)[0])
            else:
                game = player.move(game, action="pass")
        for player in players[1:]:
            player.move(game, action="resign")
