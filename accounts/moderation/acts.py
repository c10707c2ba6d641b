"""What an operator can do to an account. Each act is logged with who did it and why."""

from uuid import UUID

from django.db.models import Q

from accounts.models import Player
from accounts.moderation.models import Act, Block, Report
from accounts.services import ledger, players
from tienlen_service.plumbing.db.transactions import writing


def suspend(*, player_id: UUID, operator: str, reason: str) -> None:
    """Once this has committed, the player's tables are left and their games resigned."""
    with writing():
        players.set_suspended(player_id=player_id, suspended=True)
        _log(Act.Kind.SUSPEND, player_id, operator, reason)


def reinstate(*, player_id: UUID, operator: str, reason: str) -> None:
    with writing():
        players.set_suspended(player_id=player_id, suspended=False)
        _log(Act.Kind.REINSTATE, player_id, operator, reason)


def erase(*, player_id: UUID, operator: str, reason: str) -> None:
    # Committed first, so that the player leaves their tables and can sit down at no other.
    players.set_suspended(player_id=player_id, suspended=True)
    with writing():
        players.delete(player_id=player_id, even_if_seated=True)
        _log(Act.Kind.ERASE, player_id, operator, reason)


def adjust(
    *, player_id: UUID, operator: str, reason: str, amount: int, game: UUID | None = None
) -> Player:
    """The reason is also shown on the player's statement."""
    with writing():
        player = ledger.adjust(player_id=player_id, amount=amount, reason=reason, game=game)
        detail = f"{amount:+,} chips" + (f" for game {game}" if game else "")
        _log(Act.Kind.ADJUST, player_id, operator, reason, detail)
    return player


def close_report(*, report: Report, operator: str, reason: str) -> None:
    with writing():
        if Report.objects.filter(id=report.id, closed=False).update(closed=True):
            _log(Act.Kind.CLOSE_REPORT, report.player_id, operator, reason, f"report {report.id}")


def forget(*, player: Player, **_: object) -> None:
    """The acts and reports of an erased account stay, without its names and its messages."""
    Block.objects.filter(Q(player=player) | Q(blocked=player)).delete()
    Report.objects.filter(player=player).update(quote="")
    Act.objects.filter(player=player, kind=Act.Kind.RENAME).update(detail="")


def _log(kind: Act.Kind, player_id: UUID, operator: str, reason: str, detail: str = "") -> None:
    Act.objects.create(
        kind=kind, player_id=player_id, operator=operator, reason=reason, detail=detail
    )
