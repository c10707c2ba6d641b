"""A game as one caller may see it. Every answer and every stream gets its games from here."""

from django.conf import settings
from django.http import HttpRequest

from accounts.api.outputs import player_json
from accounts.models import Player
from games.engine import notation
from games.engine.cards import names
from games.engine.notation import Json
from games.engine.view import PublicView, public_view, seat_view
from games.models import Game, Seat
from games.services.sittings import Sitting
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.clock import rfc3339

_NO_POSITION: Json = {"turn": None, "trick": 0, "table": None, "move_count": 0, "result": None}
_NO_CARDS: Json = {"cards_left": 0, "declined": False, "locked_out": False, "place": None}
_NO_HAND: Json = {"hand": [], "legal_plays": [], "can_pass": False, "peeks_left": 0, "peeked": []}


def game_json(sitting: Sitting, viewer: Player | None, request: HttpRequest) -> Json:
    game = sitting.game
    mine = next((seat for seat in sitting.seats if viewer and seat.sitter == viewer), None)
    public = public_view(sitting.state) if sitting.dealt else None
    invite_code = game.invite_code if mine and game.private else None
    return {
        "id": game.id,
        "status": game.status,
        "version": game.version,
        "creator": game.creator_id,
        "created_at": rfc3339(game.created_at),
        "ruleset": game.ruleset,
        "rules": game.rules,
        "stake": game.stake,
        "hold": game.hold,
        "clock": {
            "turn_seconds": game.turn_seconds,
            "reserve_seconds": game.reserve_seconds,
            "missed_turns": game.missed_turns,
        },
        "private": game.private,
        "invite_code": invite_code,
        "invite_url": invite_code and _link(request, f"/play/{game.id}?invite_code={invite_code}"),
        "expires_at": rfc3339(game.expires_at),
        "commitment": game.commitment,
        "server_seed": game.server_seed if game.status == Game.Status.FINISHED else None,
        "series": game.series,
        "previous": game.previous_id,
        "rematch": game.rematch_id,
        "seats": [_seat_json(seat, public) for seat in sitting.seats],
        "deadline": rfc3339(game.deadline),
        "now": rfc3339(clock.now()),
        **(notation.position_json(public, game.stake) if public else _NO_POSITION),
        "head": game.head or None,
        "you": mine and _you_json(sitting, mine),
    }


def _seat_json(seat: Seat, public: PublicView | None) -> Json:
    before_deal = {"state": "waiting" if seat.joined or seat.bot else "free", **_NO_CARDS}
    person = seat.player and player_json(seat.player)
    return {
        "seat": seat.number,
        "player": person if seat.joined else None,
        "bot": seat.bot or None,
        "invited": None if seat.joined else person,
        "client_seed": seat.client_seed,
        **(notation.seat_json(public, seat.number) if public else before_deal),
        "reserve_seconds": round(seat.reserve.total_seconds()),
        "series_stakes": seat.series_stakes,
    }


def _you_json(sitting: Sitting, seat: Seat) -> Json:
    hand = notation.you_json(seat_view(sitting.state, seat.number)) if sitting.dealt else _NO_HAND
    orders = {
        "auto_pass": seat.auto_pass,
        "trick": seat.order_trick,
        "pass_trick": seat.order_pass_trick,
        "play": names(seat.order_play) if seat.order_play else None,
    }
    return {"seat": seat.number, **hand, "orders": orders}


def _link(request: HttpRequest, path: str) -> str:
    public_url: str = settings.TIENLEN_PUBLIC_URL
    return public_url + path if public_url else request.build_absolute_uri(path)
