"""What players do with what came in 1.1.0: talk, holidays, push, tournaments and proofs."""

import json
from datetime import datetime, timedelta

from tests.harness.clients import play_together
from tests.harness.processes import eventually
from tests.releases.kept import play_tournament, resign_in_turn
from tests.releases.scenes import DAYS, Scenes

TOURNAMENT_PARTS = ("", "/standings", "/standings.csv", "/history", "/tables", "/games", "/record")


class LaterScenes(Scenes):
    def __init__(self, service, mailbox, webhook_url, push_service):
        super().__init__(service, mailbox, webhook_url)
        self.push_service = push_service
        self.kept |= {"push_origin": push_service.origin, "devices": {}, "tournaments": {}}
        self.files = {}

    def guests(self, count):
        guests = [self.service.guest() for _ in range(count)]
        self.clients |= {guest.username: guest for guest in guests}
        return guests

    def listener(self, name):
        """Who also has a browser that takes pushes."""
        player = super().listener(name)
        device = self.push_service.new_device(player.get("/push-key")["key"])
        player.post("/me/push", **device.subscription)
        self.kept["devices"][name] = {
            "endpoint": device.subscription["endpoint"],
            "server_key": device.server_key,
            "key": hex(device.key.private_numbers().private_value),
            "auth": device.auth.hex(),
        }
        return player

    def talk_and_blocks(self):
        polite, rude, reader = three = self.guests(3)
        game = self.note("live", self.deal(three), three)
        talk = f"/games/{game['id']}/messages"
        polite.post(talk, text="Chúc mừng năm mới 🧧\n<b>vui</b>")
        insult = rude.post(talk, text="Đánh dở quá")
        reader.ok("PUT", f"/me/blocks/{rude.username}")
        about = {"player": rude.username, "game": game["id"], "message": insult["id"]}
        self.kept["report"] = reader.post("/reports", reason="Thô lỗ", **about)["id"]
        self.kept["block"] = {"by": reader.username, "of": rude.username}

    def holidays(self):
        away, back = two = self.guests(2)
        game = self.note("live", self.deal(two), two)
        until = (datetime.fromisoformat(game["now"]) + timedelta(days=10)).isoformat()
        for player in two:
            player.ok("PUT", "/me/holiday", {"until": until})
        back.ok("DELETE", "/me/holiday")
        if game["turn"] == 1:
            back.move(game)
        self.kept["away"] = away.username

    def review(self, kind):
        two = self.four[:2]
        game = self.note(kind, self.deal(two), two)
        resign_in_turn(two, play_together(two, game, moves=6))
        two[0].post(f"/games/{game['id']}/review")
        return lambda: two[0].get(f"/games/{game['id']}/review")["status"] == "ready"

    def tournament(self, name, organiser, entrants, **more):
        terms = {"players": 2, "clock": DAYS, "options": {"instant_wins": []}}
        made = organiser.post("/tournaments", name=name, terms=terms, **{"rounds": 2} | more)
        for entrant in entrants:
            entrant.post(f"/tournaments/{made['id']}/join", client_seed=f"hạt {entrant.username}")
        self.kept["tournaments"][name] = {"id": made["id"], "organiser": organiser.username}
        return f"/tournaments/{made['id']}"

    def tournaments(self):
        organiser, substitute, *four = self.guests(6)
        self.tournament("open", organiser, four[:3], entry_fee=5, bot="easy")
        organiser.post(self.tournament("cancelled", organiser, four[:2], entry_fee=5) + "/cancel")

        path = self.tournament("finished", organiser, four[:3], entry_fee=7, bot="easy")
        organiser.post(f"{path}/start")
        play_tournament(organiser, self.clients, path)
        self.files["tournament.json"] = organiser.call("GET", f"{path}/record").content

        path = self.tournament("with a fee", organiser, four, entry_fee=10, rounds=3)
        organiser.post(f"{path}/start")
        play_tournament(organiser, self.clients, path, until_round=2)

        # In 1.1.0 a place could be offered whether or not its holder was leaving.
        for name, leaves in (("with a place given up", True), ("with a place taken", False)):
            path = self.tournament(name, organiser, four[2:], entry_fee=10)
            organiser.post(f"{path}/start")
            play_tournament(organiser, self.clients, path, until_round=1)
            if leaves:
                four[3].post(f"{path}/leave")
            swap = {"player": four[3].username, "substitute": substitute.username}
            organiser.post(f"{path}/substitutes", **swap)
            substitute.post(f"{path}/join")
            self.kept["tournaments"][name] |= swap
        self.files["export.zip"] = four[0].call("GET", "/me/export").raise_for_status().content

    def suspension(self):
        """Seconds into a turn of two days, which 1.1.0 recorded as a timeout."""
        me, suspended = two = [*self.guests(1), self.service.guest()]
        game = play_together(two, self.deal(two), moves=2)
        self.note("with_suspended", game, [me])
        path = f"/games/{game['id']}"
        self.files["receipt.txt"] = me.call("GET", f"{path}/receipt").raise_for_status().content
        self.service.run("suspend", suspended.username, "--reason", "Gian lận").check_returncode()
        eventually(lambda: me.look(game)["status"] == "finished")
        self.files["suspension.json"] = me.call("GET", f"{path}/record").raise_for_status().content
        self.kept["suspended_token"] = suspended.token

    def proofs(self):
        """What a careful player holds: the key, a watcher's state and receipts of live games."""
        self.kept["key"] = self.guest.get("/keys")["keys"][0]["key"]
        state = self.service.folder / "seen.json"
        self.service.run("watch-log", self.service.url, "--state", state).check_returncode()
        self.kept["watched"] = json.loads(state.read_text())
        for id, game in self.kept["games"].items():
            if game["kind"] == "live":
                receipt = self.clients[game["players"][0]].call("GET", f"/games/{id}/receipt")
                game["receipt"] = receipt.raise_for_status().text

    def questions(self):
        yield from super().questions()
        yield from (("", path) for path in ("/keys", "/push-key", "/tournaments"))
        for name in self.clients:
            yield from ((name, path) for path in ("/me/blocks", "/me/push"))
        for id, game in self.kept["games"].items():
            if game["kind"] == "live":
                for part in ("messages", "holidays"):
                    yield from ((name, f"/games/{id}/{part}") for name in game["players"])
            elif game["kind"] in ("reviewed", "to_review"):
                yield "", f"/games/{id}/review"
        for tournament in self.kept["tournaments"].values():
            path = f"/tournaments/{tournament['id']}"
            yield from (("", path + part) for part in TOURNAMENT_PARTS)
            if "substitute" in tournament:
                yield from ((tournament[who], path) for who in ("player", "substitute"))
