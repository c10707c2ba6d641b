"""Changing a tournament before its start, without changing what anyone has agreed to."""

from datetime import datetime
from typing import Any
from uuid import UUID

from accounts.models import Player
from accounts.services.locks import locked_player
from games.services import levels
from games.tournaments import notices
from games.tournaments.models import Tournament
from games.tournaments.services import access, endings, entering, opening
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem, invalid, new_code

TERMS_FIXED = new_code("terms_fixed", 409)


def change(*, tournament_id: UUID, organiser: Player, columns: dict[str, Any]) -> Tournament:
    with access.as_organiser(tournament_id, organiser) as tournament:
        access.check_before_start(tournament)
        new = {k: v for k, v in columns.items() if v != getattr(tournament, k)}
        if not new:
            return tournament
        terms = {name: new[name] for name in new if name in opening.AGREED}
        entrants = tournament.entries.exclude(player=organiser).values("player")
        others = list(Player.objects.filter(id__in=entrants))
        start_is_fair = "starts_at" not in new or _may_move(tournament, new["starts_at"])
        if others and (terms or not start_is_fair):
            why = say(
                "Others have entered, so only the name, the description and the repeat can "
                "change, and the start only to a later time."
            )
            raise Problem(TERMS_FIXED, why)
        if terms:
            _change_terms(tournament, terms)
        if terms or not start_is_fair:
            tournament.revision += 1
        vars(tournament).update(new)
        tournament.due_at = tournament.starts_at or tournament.expires_at
        if tournament.due_at and tournament.due_at <= clock.now():
            why = say("This tournament was opened too long ago to go without a start time.")
            raise invalid("starts_at", why)
        access.save(tournament)
        if new.keys() != {"repeat"}:
            notices.tell(tournament, notices.CHANGED, others)
    return tournament


def _may_move(tournament: Tournament, start: datetime | None) -> bool:
    if tournament.starts_at is None:
        # Else a time a moment ahead would get round the rule that every entrant be present.
        return not tournament.needs_presence
    return start is not None and start > tournament.starts_at


def _change_terms(tournament: Tournament, terms: dict[str, Any]) -> None:
    """The organiser, if entered, leaves on the old terms and enters on the new."""
    if terms.get("bot"):
        levels.check_available([terms["bot"]], field="bot")
    own = list(tournament.entries.all())
    endings.drop(tournament, own)
    if "entry_fee" in terms and tournament.entry_fee not in tournament.former_fees:
        tournament.former_fees.append(tournament.entry_fee)
    vars(tournament).update(terms, holiday_days=opening.HOLIDAY_DAYS)
    if "private" in terms:
        tournament.invite_code = opening.new_invite_code(tournament)
    for entry in own:
        with locked_player(entry.player_id) as player:
            entering.enter(tournament, player, entry.client_seed)
