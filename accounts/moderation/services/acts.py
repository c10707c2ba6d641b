"""What an operator can do to an account. Each act is logged with who did it and why.

Each returns a sentence for the operator, whose tools are in English only.
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db.models import Q

from accounts.ledger import services as ledger
from accounts.models import Player
from accounts.moderation.models import Act, Block, Report
from accounts.notices.account import RENAMED
from accounts.notices.services import outbox
from accounts.services import naming, players
from accounts.services.locks import locked_player
from games.models import Game, Seat
from tienlen_service.plumbing.db.transactions import writing
from tienlen_service.plumbing.problems import Problem


def suspend(*, player_id: UUID, operator: str, reason: str) -> str:
    """Once this has committed, the player's tables are left and their games resigned."""
    with _undeleted(player_id) as player:
        players.set_suspended(player_id=player_id, suspended=True)
        _log(Act.Kind.SUSPEND, player_id, operator, reason)
    return f"{player} is suspended, and has left every table."


def reinstate(*, player_id: UUID, operator: str, reason: str) -> str:
    with _undeleted(player_id) as player:
        if player.is_active:
            raise Problem("invalid", f"{player} is not suspended.")
        players.set_suspended(player_id=player_id, suspended=False)
        _log(Act.Kind.REINSTATE, player_id, operator, reason)
    return f"{player} can play again."


def rename(*, player_id: UUID, operator: str, reason: str, username: str = "") -> str:
    """The player cannot take the old name back while it is kept."""
    with players.unique_name(), _undeleted(player_id) as player:
        old = player.username
        naming.impose(player, username or f"player-{secrets.token_hex(5)}")
        # They sign in by it.
        if player.email_confirmed:
            outbox.mail_link(player, RENAMED)
        _log(Act.Kind.RENAME, player_id, operator, reason, f"from {old} to {player}")
    return f"{old} is now called {player}."


def erase(*, player_id: UUID, operator: str, reason: str) -> str:
    """The player's tables are left and their games resigned, as after a suspension."""
    with _undeleted(player_id) as player:
        name = player.username
        players.delete(player_id=player_id, even_if_seated=True)
        _log(Act.Kind.ERASE, player_id, operator, reason)
    return f"{name} is erased. Their records stay, under the id {player_id}."


def adjust(
    *, player_id: UUID, operator: str, reason: str, amount: int, game: UUID | None = None
) -> str:
    """The reason is also shown on the player's statement."""
    if game:
        _check_payout(player_id, game)
    with writing():
        player = ledger.adjust(player_id=player_id, amount=amount, reason=reason, game=game)
        detail = f"{amount:+,} chips" + (f" for game {game}" if game else "")
        _log(Act.Kind.ADJUST, player_id, operator, reason, detail)
    return f"{player} now has {player.balance:,} free chips."


def close_report(*, report: Report, operator: str, reason: str) -> str:
    with writing():
        if not Report.objects.filter(id=report.id, closed=False).update(closed=True):
            raise Problem("invalid", "This report is closed already.")
        _log(Act.Kind.CLOSE_REPORT, report.player_id, operator, reason, f"report {report.id}")
    return f"The {report} is closed."


def forget(*, player: Player, **_: object) -> None:
    """The acts and reports of an erased account stay, without its names and its messages."""
    Block.objects.filter(Q(player=player) | Q(blocked=player)).delete()
    Report.objects.filter(player=player).update(quote="")
    Act.objects.filter(player=player, kind=Act.Kind.RENAME).update(detail="")


def _check_payout(player_id: UUID, game_id: UUID) -> None:
    seat = Seat.objects.filter(game=game_id, player=player_id, joined=True).first()
    if seat is None:
        raise Problem("not_seated", f"This player sat in no game with the id {game_id}.")
    if seat.game.status != Game.Status.FINISHED:
        raise Problem("not_finished", "This game has not finished, so it has paid nothing.")


@contextmanager
def _undeleted(player_id: UUID) -> Iterator[Player]:
    with locked_player(player_id) as player:
        if player.username is None:
            raise Problem("invalid", "This account has been deleted.")
        yield player


def _log(kind: Act.Kind, player_id: UUID, operator: str, reason: str, detail: str = "") -> None:
    Act.objects.create(
        kind=kind, player_id=player_id, operator=operator, reason=reason, detail=detail
    )
