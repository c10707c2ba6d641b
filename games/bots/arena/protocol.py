"""The lines that an `exec:` player reads and writes, in the forms of the HTTP API."""

import json
import uuid
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from games.bots.arena.match import ArenaGame, PlayerError
from games.bots.levels import LEVELS
from games.engine.cards import UnreadableCard, read_cards
from games.engine.notation import Json, played_json, position_json, seat_json, you_json
from games.engine.payments import most_at_risk
from games.engine.state import ACTIONS, Move, PlayedMove, Seat
from games.engine.view import SeatView
from games.engine.wording import quoted

STAKE = 1
_FIELDS = {"action", "cards", "target", "version"}
_NO_ORDERS = {"auto_pass": False, "trick": None, "pass_trick": False, "play": None}
# A commitment or a seed would give the deal away here, where it is played again from every seat.
_NO_HASH = "0" * 64


def line_for(
    game: ArenaGame, view: SeatView, history: Sequence[PlayedMove], timeout: float
) -> bytes:
    """A seat's turn, or the result if the game is over."""
    now = datetime.now(UTC)
    message = {
        "type": "result" if view.public.result else "turn",
        "game": _game_json(game, view, now, timeout),
        "moves": moves_json(game, history, time_text(now)),
    }
    return json.dumps(message).encode() + b"\n"


def moves_json(game: ArenaGame, history: Sequence[PlayedMove], at: str) -> list[Json]:
    by = ["bot" if player.name in LEVELS else "player" for player in game.players]
    return [played_json(m) | {"by": by[m.seat], "at": at, "hash": _NO_HASH} for m in history]


def clock_json(timeout: float) -> Json:
    return {"turn_seconds": max(1, int(timeout)), "reserve_seconds": 0, "missed_turns": 1}


def read_move(line: bytes, seat: Seat) -> Move:
    def unreadable(why: str) -> PlayerError:
        return PlayerError(f"wrote {quoted(line.decode(errors='replace').strip())}: {why}")

    try:
        move = json.loads(line)
    except (ValueError, RecursionError):
        raise unreadable("that is not JSON.") from None
    if not isinstance(move, dict) or move.get("action") not in ACTIONS:
        raise unreadable(f"a move is an object whose action is one of {', '.join(ACTIONS)}.")
    if unknown := move.keys() - _FIELDS:
        raise unreadable(f"a move has no field {quoted(min(unknown))}.")
    cards, target = move.get("cards") or [], move.get("target")
    if not isinstance(cards, str | list) or not all(isinstance(card, str) for card in cards):
        raise unreadable('cards are a list such as ["9S", "9H"].')
    if target is not None and type(target) is not int:
        raise unreadable("a target is the number of a seat.")
    try:
        return Move(seat, move["action"], read_cards(cards), target)
    except UnreadableCard as error:
        raise unreadable(str(error)) from None


def _game_json(game: ArenaGame, view: SeatView, now: datetime, timeout: float) -> Json:
    public, game_id = view.public, str(uuid.UUID(int=game.number))
    return {
        "id": game_id,
        "status": "finished" if public.result else "active",
        "version": public.move_count + 1,
        "creator": str(uuid.UUID(int=0)),
        "created_at": time_text(now),
        "ruleset": game.ruleset,
        "rules": public.rules.as_options(),
        "stake": STAKE,
        "hold": STAKE * most_at_risk(public.rules, len(game.players)),
        "clock": clock_json(timeout),
        "private": False,
        "invite_code": None,
        "invite_url": None,
        "expires_at": None,
        "commitment": _NO_HASH,
        "server_seed": None,
        "series": game_id,
        "previous": None,
        "rematch": None,
        "seats": [
            seat_json(public, seat) | occupant_json(seat, player.name)
            for seat, player in enumerate(game.players)
        ],
        "deadline": None if public.result else time_text(now + timedelta(seconds=timeout)),
        "now": time_text(now),
        "head": _NO_HASH,
        "you": you_json(view) | {"orders": _NO_ORDERS},
    } | position_json(public, STAKE)


def occupant_json(seat: Seat, name: str) -> Json:
    player = {"id": str(uuid.UUID(int=seat)), "username": f"seat{seat}"}
    return {
        "player": None if name in LEVELS else player,
        "bot": name if name in LEVELS else None,
        "invited": None,
        "client_seed": "",
        "reserve_seconds": 0,
        "series_stakes": 0,
    }


def time_text(moment: datetime) -> str:
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")
