"""The shapes of the game routes' answers, for the OpenAPI document."""

from typing import Any, get_args

from rest_framework import serializers as s

from accounts.api.outputs import Player
from games import models
from games.bots.levels import LEVELS
from games.engine import chain, refusals, rules, state, verify
from tienlen_service.plumbing.fields import Output

RULE_CODES = get_args(refusals.Code)
EVENTS = {"description": "Server-sent events, whose `data` is JSON."}


def _cards(**kwargs: Any) -> s.ListField:
    return s.ListField(child=s.CharField(help_text="A card, such as `10H`."), **kwargs)


def _hashed_time() -> s.CharField:
    # Not a date-time, which a generated client would write back in another form.
    return s.CharField(help_text="An RFC 3339 time. It is hashed as written, so keep it as text.")


class Penalties(Output):
    """Prices in stakes."""

    black_two = s.IntegerField()
    red_two = s.IntegerField()
    three_pairs = s.IntegerField()
    quad = s.IntegerField()
    four_pairs = s.IntegerField()
    frozen = s.IntegerField()


class Rules(Output):
    """A value for every option."""

    three_player_deal = s.IntegerField(help_text="13 or 17.")
    first_lead = s.ChoiceField(get_args(rules.FirstLead))
    pair_runs = s.BooleanField()
    twos_in_runs = s.BooleanField()
    follow_suit = s.BooleanField()
    finish_on_two = s.BooleanField()
    pass_locks_out = s.BooleanField()
    bombs = s.DictField(child=s.ListField(child=s.CharField()), help_text="What each shape beats.")
    interrupts = s.ListField(child=s.CharField())
    jump_in = s.BooleanField()
    peeks = s.IntegerField()
    instant_wins = s.ListField(child=s.ChoiceField(get_args(rules.InstantWin)))
    instant_win_price = s.IntegerField()
    scoring = s.ChoiceField(get_args(rules.Scoring))
    penalties = Penalties(allow_null=True)
    loss_cap = s.IntegerField(allow_null=True)


class RuleSet(Output):
    name = s.CharField()
    description = s.CharField()
    rules = Rules()


class Clock(Output):
    turn_seconds = s.IntegerField()
    reserve_seconds = s.IntegerField()
    missed_turns = s.IntegerField()


class Seat(Output):
    seat = s.IntegerField()
    player = Player(allow_null=True)
    bot = s.ChoiceField(LEVELS, allow_null=True)
    invited = Player(allow_null=True, help_text="The player for whom this free seat is kept.")
    client_seed = s.CharField(allow_blank=True)
    state = s.ChoiceField(["free", "waiting", *get_args(state.SeatState)])
    cards_left = s.IntegerField()
    declined = s.BooleanField()
    locked_out = s.BooleanField()
    place = s.IntegerField(allow_null=True)
    reserve_seconds = s.IntegerField(help_text="As it stood when the present turn began.")
    series_stakes = s.IntegerField(help_text="The running score of the series, up to this game.")


class Table(Output):
    """The play to beat."""

    seat = s.IntegerField()
    cards = _cards()
    shape = s.CharField()


class Peeked(Output):
    seat = s.IntegerField()
    cards = _cards()
    move = s.IntegerField()


class Orders(Output):
    auto_pass = s.BooleanField()
    trick = s.IntegerField(allow_null=True)
    pass_trick = s.BooleanField()
    play = _cards(allow_null=True)


class You(Output):
    seat = s.IntegerField()
    hand = _cards()
    legal_plays = s.ListField(child=_cards(), help_text="Fewest cards first, then lowest.")
    can_pass = s.BooleanField()
    peeks_left = s.IntegerField()
    peeked = Peeked(many=True)
    orders = Orders()


class Payment(Output):
    """Between seats."""

    vars()["from"] = s.IntegerField()
    to = s.IntegerField()
    stakes = s.IntegerField()
    amount = s.IntegerField()
    reason = s.ChoiceField(get_args(state.Reason))


class Result(Output):
    places = s.ListField(child=s.IntegerField(), help_text="By seat, from 1.")
    instant_win = s.ChoiceField(get_args(rules.InstantWin), allow_null=True)
    payments = Payment(many=True)


class Game(Output):
    """A game as the caller may see it."""

    id = s.UUIDField()
    status = s.ChoiceField(models.Game.Status.values)
    version = s.IntegerField(help_text="Rises with every change that all can see.")
    creator = s.UUIDField(help_text="The id of the player who opened the table.")
    created_at = s.DateTimeField()
    ruleset = s.CharField()
    rules = Rules()
    stake = s.IntegerField()
    hold = s.IntegerField(help_text="The chips that each seat sets aside.")
    clock = Clock()
    private = s.BooleanField()
    invite_code = s.CharField(allow_null=True)
    invite_url = s.CharField(allow_null=True)
    expires_at = s.DateTimeField(allow_null=True)
    commitment = s.CharField()
    server_seed = s.CharField(allow_null=True, help_text="Once the game has finished.")
    series = s.UUIDField()
    previous = s.UUIDField(allow_null=True)
    rematch = s.UUIDField(allow_null=True)
    seats = Seat(many=True)
    turn = s.IntegerField(allow_null=True)
    deadline = s.DateTimeField(allow_null=True, help_text="Null on a bot's turn.")
    now = s.DateTimeField(help_text="The server's time, to measure `deadline` against.")
    trick = s.IntegerField(help_text="From 1; 0 before the deal.")
    table = Table(allow_null=True)
    move_count = s.IntegerField()
    head = s.CharField(allow_null=True, help_text="The latest hash of the history.")
    you = You(allow_null=True, help_text="Null for a spectator.")
    result = Result(allow_null=True)


class Move(Output):
    number = s.IntegerField()
    seat = s.IntegerField()
    action = s.ChoiceField(get_args(state.Action))
    cards = _cards()
    target = s.IntegerField(allow_null=True)
    by = s.ChoiceField(chain.MOVERS)
    at = _hashed_time()
    hash = s.CharField()
    shape = s.CharField(allow_null=True)
    trick = s.IntegerField()
    ends_trick = s.BooleanField(help_text="Also true for a game's last move.")


class Hint(Output):
    """It can be submitted as it is."""

    action = s.ChoiceField(get_args(state.Action))
    cards = _cards()
    target = s.IntegerField(allow_null=True)
    version = s.IntegerField()


class RecordSeat(Output):
    seat = s.IntegerField()
    player_id = s.UUIDField(allow_null=True)
    bot = s.CharField(allow_null=True)
    client_seed = s.CharField(allow_blank=True)


class RecordHeader(Output):
    format = s.CharField()
    game = s.UUIDField()
    previous = s.UUIDField(allow_null=True)
    started_at = _hashed_time()
    ruleset = s.CharField()
    rules = Rules()
    stake = s.IntegerField()
    opener = s.IntegerField(allow_null=True)
    commitment = s.CharField()
    seats = RecordSeat(many=True)


class Record(Output):
    """Enough to check a game with no server."""

    header = RecordHeader()
    names = s.ListField(child=s.CharField(allow_null=True), help_text="Today's, and not checked.")
    server_seed = s.CharField()
    hands = s.ListField(child=_cards())
    moves = Move(many=True)
    result = Result()
    head = s.CharField()


class Flaw(Output):
    code = s.ChoiceField(get_args(verify.Code))
    move = s.IntegerField(allow_null=True)
    detail = s.CharField()


class Verdict(Output):
    valid = s.BooleanField()
    problems = Flaw(many=True, help_text="The first thing that differs, if any.")


class Ruling(Output):
    turn = s.IntegerField(allow_null=True)
    table = Table(allow_null=True)
    legal_plays = s.ListField(child=s.ListField(child=_cards()), help_text="By seat.")
    result = Result(allow_null=True)
