"""What players do with a release before its database is kept. See also `later_scenes`."""

from tests.harness.clients import PASSWORD, play_together, seat_players, simple_move
from tests.harness.processes import eventually
from tests.releases.kept import resign_in_turn

DAYS = {"turn_seconds": 2 * 86400, "reserve_seconds": 86400}
NAMES = ["Hòa", "Đức", "Lan", "Minh", "Bảo"]


class Scenes:
    def __init__(self, service, mailbox, webhook_url):
        self.service, self.mailbox, self.webhook_url = service, mailbox, webhook_url
        self.clients = {}
        self.kept = {"keys": [], "mails": [], "posts": [], "secrets": {}, "games": {}}

    def account(self, name, **more):
        self.clients[name] = self.service.anonymous().sign_up(
            username=name, password=PASSWORD, **more
        )
        return self.clients[name]

    def note(self, kind, game, players):
        """`players` sit at it, by seat."""
        names = [player.username for player in players]
        self.kept["games"][game["id"]] = {"id": game["id"], "kind": kind, "players": names}
        return game

    def accounts(self):
        self.four = [self.account(name) for name in NAMES[:4]]
        self.account(NAMES[4])
        guest = self.service.guest()
        self.clients[guest.username] = self.guest = guest
        me = self.four[0]
        me.ok("PATCH", "/me", {"language": "vi"})
        self.kept["read_token"] = me.post("/tokens", name="đọc", scope="read")["token"]
        revoked = me.post("/tokens", scope="play")
        me.ok("DELETE", f"/tokens/{revoked['id']}")
        self.kept["revoked_token"] = revoked["token"]
        self.service.run("adjust", me.username, 25, "--reason", "Bù lỗi").check_returncode()

        browser, csrf = self.service.anonymous(), "c" * 32
        browser.http.headers.update({"Cookie": f"csrftoken={csrf}", "X-CSRFToken": csrf})
        browser.post("/session", username=me.username, password=PASSWORD)
        self.kept["session"] = {"id": me.id, "cookie": browser.http.cookies["sessionid"]}

    def deal(self, players, **terms):
        """A game that was not won as dealt."""
        while True:
            game = seat_players(players, **{"stake": 1, "clock": DAYS} | terms)
            if self.note("finished", game, players)["status"] == "active":
                return game

    def every_rule_set(self):
        for number, ruleset in enumerate(r["name"] for r in self.guest.all("/rulesets")):
            players, private = self.four[: 4 - number % 3], number % 2 == 1
            terms = {"ruleset": ruleset, "private": private}
            play_together(players, self.deal(players, **terms))
            live = self.note("live", self.deal(players, **terms), players)
            play_together(players, live, moves=3 + number)
            table = players[0].post("/games", players=3, stake=2, client_seed="hạt", **terms)
            self.note("open", table, players[:1])

    def chops(self):
        for kind in ("finished", "live"):
            while not self._chop(game := self.deal(self.four, ruleset="southern")):
                resign_in_turn(self.four, game)
            self.note(kind, game, self.four)
            play_together(self.four, game, moves=0 if kind == "live" else 1000)

    def _chop(self, game):
        """Everyone hurries to play a 2, in the hope that a bomb answers it."""
        for _ in range(8):
            player = self.four[game["turn"]]
            game = player.look(game)
            plays, table = game["you"]["legal_plays"], game["table"]
            bombs = [cards for cards in plays if len(cards) > 3]
            if bombs and table and table["cards"][0][0] == "2":
                return player.move(game, action="play", cards=bombs[0])
            twos = [{"action": "play", "cards": cards} for cards in plays if cards[0][0] == "2"]
            game = player.move(game, **(twos[0] if twos else simple_move(game)))
        return None

    def house_rules(self):
        three = self.four[:3]
        options = {"peeks": 2, "pass_locks_out": False, "finish_on_two": False}
        for kind in ("finished", "live"):
            game = self.note(kind, self.deal(three, ruleset="street", options=options), three)
            three[0].move(game, action="peek", target=1)
            game = play_together(three, game, moves=4)
            three[game["turn"]].move(game, action="resign")
            play_together(three, game, moves=0 if kind == "live" else 1000)
        # With 17 cards each, six pairs are common.
        terms = {"ruleset": "southern", "stake": 1, "options": {"three_player_deal": 17}}
        while (
            self.note("finished", game := seat_players(three, **terms), three)["turn"] is not None
        ):
            resign_in_turn(three, game)

    def series(self):
        two = self.four[:2]
        first = self.deal(two, clock={"turn_seconds": 1800})
        play_together(two, first)
        for player in two:
            second = player.post(f"/games/{first['id']}/rematch")
        self.note("rematched", first, two)
        self.note("live", second, two)

    def standing_orders(self):
        game = self.note("live", self.deal(self.four), self.four)
        game = play_together(self.four, game, moves=1)
        next_up, passer, last = (self.four[(game["turn"] + n) % 4] for n in (1, 2, 3))
        highest = next_up.look(game)["you"]["hand"][-1]
        for player, orders in (
            (next_up, {"trick": game["trick"], "play": [highest]}),
            (passer, {"trick": game["trick"], "pass_trick": True}),
            (last, {"auto_pass": True}),
        ):
            player.ok("PUT", f"/games/{game['id']}/orders", orders)
        self.kept["game_with_orders"] = game["id"]

    def other_tables(self):
        guest, host = self.guest, self.four[1]
        game = guest.post("/games", stake=1, players=3, bots=["easy", "medium"])
        guest.play_out(self.note("finished", game, [guest]))
        table = self.note("cancelled", guest.post("/games", stake=3, bots=["expert"]), [guest])
        guest.post(f"/games/{table['id']}/leave")
        leaver = self.service.guest()
        game = self.note("with_deleted", seat_players([host, leaver], stake=1), [host])
        leaver.move(game, action="resign")
        leaver.ok("DELETE", "/me", {})

    def idempotency_keys(self):
        me, other = self.four[:2]
        game = self.note("live", self.deal([me, other]), [me, other])
        mover = [me, other][game["turn"]]
        for player, path, body in (
            (mover, f"/games/{game['id']}/moves", simple_move(mover.look(game))),
            (me, "/games", {"players": 2, "stake": 5, "client_seed": "một lần"}),
        ):
            key = f"key {len(self.kept['keys'])}"
            made = player.call("POST", path, body, key).raise_for_status().json()
            sent = {"by": player.username, "path": path, "body": body, "key": key}
            self.kept["keys"].append(sent | {"made": made["id"]})
        self.note("open", made, [me])

    def listener(self, name):
        """A player with a webhook and a confirmed address."""
        address = f"{name.lower()}@example.org"
        player = self.account(name, email=address)
        link = eventually(lambda: self.mailbox.link(address, "/confirm-email"))
        player.post("/email-confirmations", token=link.partition("token=")[2])
        self.kept["secrets"][name] = player.post("/me/webhooks", url=self.webhook_url)["secret"]
        return player

    def notices(self, listener, newcomer):
        """Causes one notice of each kind, and gives the mails that they are to become."""
        address, new_address = listener.get("/me")["email"], f"{newcomer.lower()}@example.org"
        table = self.guest.post("/games", invite=[listener.username], clock=DAYS)
        self.note("invitation", table, [self.guest])
        self.kept["posts"].append({"to": listener.username, "type": "invited", "game": table["id"]})
        self.service.anonymous().post("/password-resets", email=address)
        self.account(newcomer, email=new_address)
        mails = [
            (address, f"/play/{table['id']}"),
            (address, "/reset-password"),
            (new_address, "/confirm-email"),
        ]
        self.kept["mails"] += mails
        return mails

    def bot_on_turn(self):
        game = self.guest.post("/games", players=2, stake=1, bots=["medium"], clock=DAYS)
        if game["turn"] == 0:
            self.guest.move(game)
        self.note("against_bot", game, [self.guest])

    def questions(self):
        """Who asks, with "" for nobody, and for what."""
        yield from (("", path) for path in ("/games", "/leaderboard"))
        mine = ("/me", "/me/ledger", "/me/ledger.csv", "/me/turns", "/me/webhooks", "/tokens")
        for name, client in self.clients.items():
            yield "", f"/players/{name}"
            yield from ((name, path) for path in (*mine, "/games?invited=true"))
            for hook in client.all("/me/webhooks"):
                yield name, f"/me/webhooks/{hook['id']}/deliveries"
        for id, game in self.kept["games"].items():
            yield from ((name, f"/games/{id}") for name in ("", *game["players"]))
            for part in ("moves", "record"):
                yield game["players"][0], f"/games/{id}/{part}"
