"""Players act at random in every role, and nobody loses a chip that they did not put at stake.

The model is kept from the players' own successful calls, and not from the service's seats.
"""

import os
import random
import secrets
from collections import defaultdict
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command

from accounts.ledger.models import Transfer
from accounts.models import Player
from accounts.notices.models import Notice
from games.models import Game, Seat
from games.services import audit
from games.tournaments.models import Entry, Tournament
from tests.harness.clients import simple_move

pytestmark = pytest.mark.slow

FAST, SLOW = {"turn_seconds": 60, "missed_turns": 1}, {"turn_seconds": 7200, "missed_turns": 1}
PRESENT_FOR = timedelta(seconds=31)
UNFINISHED = ["open", "active"]
# A run lasts until it has met each way to lose chips, and each refusal that guards them.
MUST_BE_SEEN = {
    *("fast game", "slow game", "fast tournament", "slow tournament"),
    *("adjustment", "substitute's fee", "place_held", "under_way", "entrants_absent"),
}
MOST_STEPS = 1500


class Crowd:
    def __init__(self, players, time, worker, seed):
        self.players, self.time, self.worker = {p.id: p for p in players}, time, worker
        self.random = random.Random(seed)
        self.last_call = dict.fromkeys(self.players, time.now)
        self.joined = defaultdict(set)  # By game or tournament.
        self.holders, self.given_up = {}, set()  # By entry.
        self.present_at_deal = {}
        self.adjustments = []
        self.chips = dict.fromkeys(self.players, 1000)
        self.last_transfer = Transfer.objects.latest("id").id
        self.seen = set()

    def call(self, who, method, path, **body):
        """None if it is refused."""
        self.last_call[str(who)] = self.time.now
        answer = self.players[str(who)].call(method, path, body if method == "POST" else None)
        if answer.is_success:
            return answer.json() if answer.content else {}
        self.seen.add(answer.json()["code"])
        return None

    def sit(self, who, path, **body):
        if made := self.call(who, "POST", path, **body):
            self.joined[made["id"]].add(str(who))

    def anyone(self):
        return self.random.choice(list(self.players))

    def name(self):
        return self.players[self.anyone()].username

    def pick(self, model, *statuses):
        rows = list(model.objects.filter(status__in=statuses).order_by("created_at", "id"))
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
        games = list(Game.objects.exclude(waiting_for=None).order_by("created_at", "id"))
        if games and (game := self.random.choice(games)):
            path = f"/games/{game.id}"
            move = simple_move(self.call(game.waiting_for_id, "GET", path))
            move = self.random.choice([move, *[{"action": "resign"}] * 3])
            self.call(game.waiting_for_id, "POST", f"{path}/moves", **move)

    def rematch(self):
        if game := self.pick(Game, "finished"):
            self.sit(self.anyone(), f"/games/{game.id}/rematch")

    def block(self):
        method = self.random.choice(["PUT", "DELETE", "DELETE"])
        self.call(self.anyone(), method, f"/me/blocks/{self.name()}")

    def open_tournament(self):
        if Tournament.objects.filter(status__in=UNFINISHED).count() < 3:
            terms = {"players": 2, "clock": self.random.choice([FAST, SLOW])}
            cup = {"name": "Cup", "rounds": 4, "entry_fee": 50, "bot": "easy"}
            if made := self.call(self.anyone(), "POST", "/tournaments", terms=terms, **cup):
                for who in self.random.sample(list(self.players), 3):
                    self.sit(who, f"/tournaments/{made['id']}/join")

    def enter(self):
        if cup := self.pick(Tournament, *UNFINISHED):
            self.sit(self.anyone(), f"/tournaments/{cup.id}/join")

    def leave_tournament(self):
        if cup := self.pick(Tournament, *UNFINISHED):
            self.call(self.anyone(), "POST", f"/tournaments/{cup.id}/leave")

    def start(self):
        if cup := self.pick(Tournament, "open"):
            self.call(cup.organiser_id, "POST", f"/tournaments/{cup.id}/start")

    def cancel_or_remove(self):
        if cup := self.pick(Tournament, *UNFINISHED):
            calls = [("POST", "cancel"), ("DELETE", f"entrants/{self.name()}")]
            method, route = self.random.choice(calls)
            self.call(cup.organiser_id, method, f"/tournaments/{cup.id}/{route}")

    def resign_a_round(self, cup=None):
        if cup := cup or self.pick(Tournament, "active"):
            seats = Seat.objects.filter(game__tournament=cup.id, game__status="active", bot="")
            for seat in seats.order_by("game__tournament_table", "number"):
                self.call(seat.player_id, "POST", f"/games/{seat.game_id}/moves", action="resign")
            self.time.goes_by(milliseconds=1)

    def hand_over_places(self, cup=None):
        """The organiser tries each in turn, held or not."""
        if cup := cup or self.pick(Tournament, "active"):
            holders = [str(entry.player_id) for entry in cup.entries.order_by("id")]
            others = [who for who in self.players if who not in holders] or holders
            path, substitute = f"/tournaments/{cup.id}", self.random.choice(others)
            for holder in holders:
                offer = {"player": holder, "substitute": substitute}
                if self.call(cup.organiser_id, "POST", f"{path}/substitutes", **offer):
                    self.sit(substitute, f"{path}/join")

    def replace_a_leaver(self):
        """Three steps in an order that chance seldom finds while a substitute may come in."""
        if cup := Tournament.objects.filter(status="active", round=1).order_by("created_at").last():
            leaver = self.random.choice(cup.entries.order_by("id")).player_id
            self.call(leaver, "POST", f"/tournaments/{cup.id}/leave")
            self.resign_a_round(cup)
            self.hand_over_places(cup)

    def adjust(self):
        self.adjustments.append(who := self.anyone())
        call_command("adjust", who, "-1", reason="A correction", stdout=StringIO())

    def wait(self):
        self.time.goes_by(seconds=self.random.choice([1, 1, 40, 40, 40, 130, 7300]))

    STEPS = (
        *[open_table, join_table, move, wait, start, replace_a_leaver] * 2,
        *[join_table, move, wait, leave_table, arrange_seats, rematch, block, adjust],
        *[open_tournament, enter, leave_tournament, cancel_or_remove],
        *[resign_a_round, hand_over_places],
    )

    def step(self):
        self.random.choice(self.STEPS)(self)
        self.time.jump(milliseconds=1)
        self.worker.run()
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
        started = Tournament.objects.exclude(started_at=None)
        assert not started.filter(status="cancelled"), "a pot was called off after its start"
        for id, holder, withdrawn in Entry.objects.values_list("id", "player", "withdrawn"):
            if self.holders.get(id, holder) != holder:
                assert id in self.given_up, "a place was taken from its holder"
                self.given_up.remove(id)
            self.holders[id] = holder
            if withdrawn:
                self.given_up.add(id)

    def check_chips(self):
        for transfer in Transfer.objects.filter(id__gt=self.last_transfer).order_by("id"):
            self.last_transfer = transfer.id
            if transfer.kind in ("hold", "release"):
                continue
            if transfer.payee_id:
                self.chips[str(transfer.payee_id)] += transfer.amount
            if transfer.payer_id:
                self.chips[str(transfer.payer_id)] -= transfer.amount
                self.seen.add(self.reason_for(transfer, str(transfer.payer_id)))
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
            assert told.filter(**{subject: event.id}).exists(), "they were not told"
            return f"slow {subject}"
        assert payer in self.present_at_deal[event.id], f"the {subject} began in their absence"
        return f"fast {subject}"


@pytest.fixture
def play(sign_up, time, worker, monkeypatch):
    # Notices are written for the webhooks, and stay in the outbox.
    run = worker.run
    monkeypatch.setattr(
        worker, "run", lambda task=None: (task and task[0].startswith("deliveries.")) or run(task)
    )

    def until_all_is_seen(seed):
        # So that ids and deals follow from the seed too.
        entropy = random.Random(seed).randbytes
        monkeypatch.setattr(os, "urandom", entropy)
        monkeypatch.setattr(secrets, "token_bytes", entropy)
        players = [sign_up(name) for name in ("lan", "minh", "hoa", "tuan", "mai")]
        for player in players:
            player.post("/me/webhooks", url="https://hook.invalid/")
        crowd = Crowd(players, time, worker, seed)
        for _ in range(MOST_STEPS):
            crowd.step()
            if crowd.seen >= MUST_BE_SEEN:
                return
        pytest.fail(f"never seen: {MUST_BE_SEEN - crowd.seen}")

    return until_all_is_seen


@pytest.mark.parametrize("seed", range(2))
def test_chips_fall_only_by_what_a_player_entered_and_knew_of(play, seed):
    play(seed)
    assert list(audit.faults()) == []


@pytest.mark.parametrize(
    ("safeguard", "stand_in", "harm"),
    [
        ("games.tournaments.services.substitutes._check_given_up", None, "place was taken"),
        ("games.tournaments.services.organising._absent", [], "tournament began in their absence"),
        ("games.services.presence.is_here", True, "began in their absence"),
        ("games.tournaments.notices.tell", None, "not told"),
    ],
)
def test_the_harm_is_found_when_a_safeguard_is_taken_out(
    play, monkeypatch, safeguard, stand_in, harm
):
    monkeypatch.setattr(safeguard, lambda *_: stand_in)
    with pytest.raises(AssertionError, match=harm):
        play(seed=0)
