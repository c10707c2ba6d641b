"""The codes that let someone sign up: the operator's, and the clubs'."""

import hashlib
import secrets
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import F, Q, QuerySet

from accounts.models import Player
from accounts.services import players
from accounts.services.locks import locked_player
from accounts.signup.models import Founder, Invitation
from games.clubs.services import access, members
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db.transactions import writing
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem, new_code

INVITATION_NEEDED = new_code("invitation_needed", 403)
REFUSALS = (INVITATION_NEEDED, members.CLUB_FULL)


def invite(*, uses: int, lasts: timedelta) -> str:
    code = secrets.token_hex(12)
    with writing():
        Invitation.objects.filter(Q(expires_at__lte=clock.now()) | Q(uses_left=0)).delete()
        Invitation.objects.create(
            digest=_digest(code), uses_left=uses, expires_at=clock.now() + lasts
        )
    return code


def revoke(code: str) -> bool:
    return bool(_usable(code).delete()[0])


def check_code(code: str) -> None:
    """Call it before checking the name, so that a stranger cannot learn which names are taken."""
    if not code and settings.TIENLEN_INVITE_ONLY:
        why = say("This server is for invited players. Ask a club's owner for its link.")
        raise Problem(INVITATION_NEEDED, why)
    if code and not (_usable(code).exists() or access.invited_to(code)):
        raise _void()


def sign_up(*, invite_code: str, **account: Any) -> Player:
    """In one transaction, so a code is used up only by an account that is made."""
    with writing():
        player = players.sign_up(**account)
        if invite_code:
            _redeem(invite_code, player)
    return player


def _redeem(code: str, player: Player) -> None:
    if _usable(code).update(uses_left=F("uses_left") - 1):
        Founder.objects.create(player=player)
        return
    club = access.invited_to(code)
    if club is None:
        raise _void()
    try:
        members.join(club_id=club.id, player=player, invite_code=code)
    except Problem as problem:
        # The code was replaced, or the club deleted, a moment ago.
        raise _void() if problem.code == "not_found" else problem from None


def make_founder(player: Player) -> None:
    with locked_player(player.id) as current:
        players.check_active(current)
        Founder.objects.get_or_create(player=current)


def forget(*, player: Player, **_: object) -> bool:
    return bool(Founder.objects.filter(player=player).delete()[0])


def check_may_make_clubs(player: Player) -> None:
    """Only founders may, even among older accounts, as a club's code lets anyone sign up."""
    if not settings.TIENLEN_INVITE_ONLY or player.is_staff:
        return
    if not Founder.objects.filter(player=player).exists():
        why = say("On this server, only those whom its operator has invited can make a club.")
        raise Problem("forbidden", why)


def _usable(code: str) -> QuerySet[Invitation]:
    unused = Invitation.objects.filter(uses_left__gt=0, expires_at__gt=clock.now())
    return unused.filter(digest=_digest(code))


def _digest(code: str) -> str:
    return hashlib.sha256(code.strip().lower().encode(errors="replace")).hexdigest()


def _void() -> Problem:
    why = say("This invitation is wrong, used up or out of date. Ask for a new one.")
    return Problem(INVITATION_NEEDED, why)
