"""Players act at random in every role, and nobody loses a chip that they did not put at stake.

The model is kept from the players' own successful calls, and not from the service's seats.
"""

import os
import random
import secrets
from collections import Counter, defaultdict
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command

from accounts.ledger.models import Transfer
from accounts.models import Player
from accounts.notices.models import Notice
from games.models import Game
from games.services import audit
from games.tournaments.models import Tournament
from tests.harness.clients import simple_move

FAST, SLOW = {"turn_seconds": 60, "missed_turns": 1}, {"turn_seconds": 7200, "missed_turns": 1}
PRESENT_FOR = timedelta(seconds=31)
UNFINISHED = ["open", "active"]


class Club:
    def __init__(self, players, time, worker, seed):
        self.players, self.time, self.worker = {p.id: p for p in players}, time, worker
        self.random = random.Random(seed)
        self.last_call = dict.fromkeys(self.players, time.now)
        self.joined = defaultdict(set)  # By game or tournament.
        self.gave_up = defaultdict(set)
        self.present_at_deal = {}
        self.adjustments = []
        self.chips = dict.fromkeys(self.players, 1000)
        self.last_transfer = Transfer.objects.latest("id").id
        self.losses = Counter()

    def call(self, who, method, path, **body):
        """None if it is refused."""
        self.last_call[str(who)] = self.time.now
        answer = self.players[str(who)].call(method, path, body if method == "POST" else None)
        return (answer.json() if answer.content else {}) if answer.is_success else None

    def sit(self, who, path, **body):
        if made := self.call(who, "POST", path, **body):
            self.joined[made["id"]].add(str(who))

    def anyone(self):
        return self.random.choice(list(self.players))

    def name(self):
        return self.players[self.anyone()].username

    def pick(self, model, *statuses):
        rows = list(model.objects.filter(status__in=statuses).order_by("id"))
        return self.random.choice(rows) if rows else None

    # What a player may do. Each may be refused.

    def open_table(self):
        terms = {"players": self.random.choice([2, 2, 3]), "stake": self.random.randint(1, 20)}
        terms |= self.random.choice([{}, {}, {"invite": [self.name()]}])
        self.sit(self.anyone(), "/games", clock=self.random.choice([FAST, SLOW]), **terms)

    def join_table(self):
        if game := self.pick(Game, "open"):
            self.sit(self.anyone(), f"/games/{game.id}/join")

    def leave_table(self):
        game, who = self.pick(Game, "open"), self.anyone()
        if game and self.call(who, "POST", f"/games/{game.id}/leave"):
            self.joined[str(game.id)].discard(who)

    def arrange_seats(self):
        if game := self.pick(Game, "open"):
            method, route, body = self.random.choice(
                [
                    ("POST", "bots", {"level": "easy"}),
                    ("POST", "invite", {"username": self.name()}),
                    ("DELETE", "seats/1", {}),
                ]
            )
            self.call(game.creator_id, method, f"/games/{game.id}/{route}", **body)

    def move(self):
        games = list(Game.objects.exclude(waiting_for=None).order_by("id"))
        if games and (game := self.random.choice(games)):
            path = f"/games/{game.id}"
            move = simple_move(self.call(game.waiting_for_id, "GET", path))
            move = self.random.choice([move, {"action": "resign"}])
            self.call(game.waiting_for_id, "POST", f"{path}/moves", **move)

    def rematch(self):
        if game := self.pick(Game, "finished"):
            self.sit(self.anyone(), f"/games/{game.id}/rematch")

    def block(self):
        method = self.random.choice(["PUT", "DELETE", "DELETE"])
        self.call(self.anyone(), method, f"/me/blocks/{self.name()}")

    def open_tournament(self):
        if Tournament.objects.filter(status__in=UNFINISHED).count() < 2:
            terms = {"players": 2, "clock": self.random.choice([FAST, SLOW, SLOW])}
            cup = {"name": "Cup", "rounds": 4, "entry_fee": 50, "bot": "easy"}
            self.call(self.anyone(), "POST", "/tournaments", terms=terms, **cup)

    def enter(self):
        if cup := self.pick(Tournament, *UNFINISHED):
            self.sit(self.anyone(), f"/tournaments/{cup.id}/join")

    def leave_tournament(self):
        cup, who = self.pick(Tournament, *UNFINISHED), self.anyone()
        if cup and self.call(who, "POST", f"/tournaments/{cup.id}/leave"):
            self.gave_up[str(cup.id)].add(who)

    def organise(self):
        if cup := self.pick(Tournament, *UNFINISHED):
            method, route = self.random.choice(
                [("POST", "start")] * 4
                + [("POST", "cancel"), ("DELETE", f"entrants/{self.name()}")]
            )
            self.call(cup.organiser_id, method, f"/tournaments/{cup.id}/{route}")

    def hand_over_a_place(self):
        if cup := self.pick(Tournament, "active"):
            path, holder, substitute = f"/tournaments/{cup.id}", self.anyone(), self.anyone()
            offer = {"player": holder, "substitute": substitute}
            if self.call(cup.organiser_id, "POST", f"{path}/substitutes", **offer):
                self.sit(substitute, f"{path}/join")

    def adjust(self):
        self.adjustments.append(who := self.anyone())
        call_command("adjust", who, "-1", reason="A correction", stdout=StringIO())

    def wait(self):
        self.time.goes_by(seconds=self.random.choice([1, 1, 1, 40, 130, 7300]))

    STEPS = (
        *[open_table, join_table, join_table, enter, enter, move, move, move, wait] * 2,
        *[leave_table, arrange_seats, rematch, block, open_tournament, open_tournament, adjust],
        *[leave_tournament, organise, organise, hand_over_a_place, hand_over_a_place],
    )

    def step(self):
        self.random.choice(self.STEPS)(self)
        self.time.goes_by(milliseconds=1)
        self.note_deals()
        self.check_places()
        self.check_chips()

    # What must hold after every step.

    def note_deals(self):
        here = {id for id, at in self.last_call.items() if self.time.now - at <= PRESENT_FOR}
        for model in (Game, Tournament):
            for id in model.objects.exclude(started_at=None).values_list("id", flat=True):
                self.present_at_deal.setdefault(id, here)

    def check_places(self):
        for cup in Tournament.objects.exclude(started_at=None):
            assert cup.status != "cancelled", "a pot was called off after its start"
            for entry in cup.entries.all():
                entrant = str(entry.entrant_id)
                if entry.withdrawn:
                    self.gave_up[str(cup.id)].add(str(entry.player_id))
                assert str(entry.player_id) == entrant or entrant in self.gave_up[str(cup.id)]

    def check_chips(self):
        for transfer in Transfer.objects.filter(id__gt=self.last_transfer).order_by("id"):
            self.last_transfer = transfer.id
            if transfer.kind in ("hold", "release"):
                continue
            if transfer.payee_id:
                self.chips[str(transfer.payee_id)] += transfer.amount
            if transfer.payer_id:
                self.chips[str(transfer.payer_id)] -= transfer.amount
                self.losses[self.reason_for(transfer, str(transfer.payer_id))] += 1
        assert {str(p.id): p.balance + p.held for p in Player.objects.all()} == self.chips

    def reason_for(self, loss, payer):
        if loss.kind == "adjustment":
            self.adjustments.remove(payer)
            return "adjustment"
        subject, model = ("game", Game) if loss.game else ("tournament", Tournament)
        event = model.objects.get(id=getattr(loss, subject))
        assert event.status == "finished"
        assert payer in self.joined[str(event.id)]
        assert loss.amount <= (event.hold if loss.game else event.entry_fee)
        if subject == "tournament" and not event.entries.filter(entrant=payer).exists():
            return "substitute's fee"
        if event.by_correspondence:
            told = Notice.objects.filter(player=payer, type=f"{subject}_started")
            assert told.filter(**{subject: event.id}).exists()
            return f"slow {subject}"
        assert payer in self.present_at_deal[event.id]
        return f"fast {subject}"


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_chips_fall_only_by_what_a_player_entered_and_knew_of(
    seed, sign_up, time, worker, monkeypatch
):
    # So that ids and deals follow from the seed too.
    entropy = random.Random(seed).randbytes
    monkeypatch.setattr(os, "urandom", entropy)
    monkeypatch.setattr(secrets, "token_bytes", entropy)
    # Notices are written for the webhooks, and stay in the outbox.
    run = worker.run
    monkeypatch.setattr(
        worker, "run", lambda task=None: (task and task[0].startswith("deliveries.")) or run(task)
    )
    players = [sign_up(name) for name in ("lan", "minh", "hoa", "tuan", "mai")]
    for player in players:
        player.post("/me/webhooks", url="https://hook.invalid/")
    club = Club(players, time, worker, seed)
    for _ in range(300):
        club.step()
    assert club.losses.keys() >= {"adjustment", "fast game", "slow game"}, club.losses
    assert any("tournament" in reason for reason in club.losses), club.losses
    assert list(audit.faults()) == []
