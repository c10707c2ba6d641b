"""Reads a seat's view back from the JSON that the arena and the API give a program."""

from collections.abc import Sequence
from itertools import pairwise

from games.engine.cards import lowest, read_set
from games.engine.notation import Json
from games.engine.options import read_rules
from games.engine.payments import price_of
from games.engine.rules import Rules
from games.engine.shapes import SHAPES, Combination
from games.engine.state import Chop, Peek, PlayedMove, Table
from games.engine.view import PublicView, SeatView


def read_turn(line: Json) -> tuple[SeatView, list[PlayedMove]]:
    """From a `game` in progress, as one of its players sees it, and all of its `moves`."""
    game, history = line["game"], [_played(move) for move in line["moves"]]
    rules, seats, you = read_rules(game["rules"]), game["seats"], game["you"]
    hand, legal_plays = read_set(you["hand"]), tuple(map(read_set, you["legal_plays"]))
    plays = [move for move in history if move.cards]
    cards_left = tuple(seat["cards_left"] for seat in seats)
    public = PublicView(
        rules=rules,
        cards_left=cards_left,
        seat_states=tuple(seat["state"] for seat in seats),
        places=tuple(seat["place"] for seat in seats),
        turn=game["turn"],
        must_open_with_lowest=not plays and all(play & lowest(hand) for play in legal_plays),
        table=_table(plays[-1]) if game["table"] else None,
        declined=frozenset(seat["seat"] for seat in seats if seat["declined"]),
        locked_out=frozenset(seat["seat"] for seat in seats if seat["locked_out"]),
        has_played=frozenset(move.seat for move in plays),
        trick=game["trick"],
        move_count=game["move_count"],
        chops=_chops(rules, plays, cards_left),
        result=None,
    )
    me = you["seat"]
    peeked = tuple(Peek(me, p["seat"], read_set(p["cards"]), p["move"]) for p in you["peeked"])
    view = SeatView(public, me, hand, legal_plays, you["can_pass"], you["peeks_left"], peeked)
    return view, history


def _played(move: Json) -> PlayedMove:
    given = PlayedMove(*(move[field] for field in PlayedMove._fields))
    return given._replace(cards=read_set(move["cards"]), shape=SHAPES.get(move["shape"]))


def _table(play: PlayedMove) -> Table:
    assert play.shape is not None
    return Table(play.seat, Combination(play.shape, play.cards))


def _chops(
    rules: Rules, plays: Sequence[PlayedMove], cards_left: Sequence[int]
) -> tuple[Chop, ...]:
    last_plays, by_trick = {play.seat: play for play in plays}, dict[int, Chop]()
    for beaten, play in pairwise(plays):
        if rules.penalties and play.trick == beaten.trick and play.shape in rules.bomb_shapes:
            pot = price_of(_table(beaten).play, rules.penalties)
            pot += by_trick[play.trick].pot if play.trick in by_trick else 0
            went_out = beaten == last_plays[beaten.seat] and not cards_left[beaten.seat]
            by_trick[play.trick] = Chop(play.trick, beaten.seat, play.seat, pot, went_out)
    return tuple(by_trick.values())
