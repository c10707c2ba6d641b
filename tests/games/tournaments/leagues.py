"""A tournament with its organiser and entrants, run by the test's own worker."""

from games.services import audit

TERMS = {"players": 2, "options": {"instant_wins": []}}
SLOW = {"clock": {"turn_seconds": 86400}}


class League:
    def __init__(self, organiser, worker, entrants, terms=None, **more):
        self.organiser, self.worker, self.known = organiser, worker, {}
        body = {"name": "Tết", "rounds": 2, "entry_fee": 10, "terms": TERMS | (terms or {})}
        made = organiser.post("/tournaments", **body | more)
        self.id, self.code = made["id"], made["invite_code"]
        self.path = f"/tournaments/{self.id}"
        for player in entrants:
            self.join(player)

    def join(self, player):
        self.known[player.id] = player
        return player.post(f"{self.path}/join", client_seed=player.username, invite_code=self.code)

    def start(self):
        self.organiser.post(f"{self.path}/start")
        self.worker.run()
        return self

    def offer(self, player, substitute):
        answer = self.try_offer(player, substitute)
        assert answer.is_success, answer.text

    def withdraw(self, player, winner=None):
        """The player leaves, and the round ends."""
        player.post(f"{self.path}/leave")
        self.end_games(winner)
        return self

    def try_offer(self, player, substitute):
        names = {"player": player.username, "substitute": substitute.username}
        return self.organiser.call("POST", f"{self.path}/substitutes", names)

    def get(self, route=""):
        return self.organiser.get(self.path + route)

    @property
    def status(self):
        return self.get()["status"]

    @property
    def in_play(self):
        return [g for g in self.organiser.all(f"{self.path}/games") if g["status"] == "active"]

    @property
    def standings(self):
        """By name, best first."""
        return {row["player"]["username"]: row for row in self.get("/standings")["results"]}

    def seated(self, game):
        return [seat["player"] and self.known[seat["player"]["id"]] for seat in game["seats"]]

    def end_games(self, winner=None, *, sweep=True):
        """At each table the people resign, `winner` last, until the game is over."""
        for game in self.in_play:
            seats = sorted(enumerate(self.seated(game)), key=lambda seat: seat[1] is winner)
            for seat, player in seats:
                is_in = game["seats"][seat]["state"] != "resigned"
                if player and is_in and game["status"] == "active":
                    game = player.move(game, action="resign")
        if sweep:
            self.worker.run()
            self.worker.sweep()

    def play_games(self):
        for game in self.in_play:
            seated = self.seated(game)
            while (game := self.organiser.look(game))["status"] == "active":
                if seated[game["turn"]]:
                    seated[game["turn"]].move(game)
                self.worker.run()
        self.worker.sweep()

    def finish(self, winner=None):
        for _ in range(20):
            if self.status == "finished":
                assert list(audit.faults()) == []
                return self
            self.end_games(winner)
        raise AssertionError("the tournament is stuck")

    def record(self):
        return self.organiser.call("GET", f"{self.path}/record").content
