"""Late entries. Each pays on entering, and comes in as the round ends, with the lowest score."""

from accounts.models import Player
from games.proof.tournaments import standings
from games.tournaments.models import Tournament
from games.tournaments.services import endings
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem


def check_may_enter(tournament: Tournament, player: Player) -> None:
    if not tournament.takes_late_entries:
        why = say("Late entry has closed. It lasts for the first half of the rounds.")
        raise Problem("not_open", why)
    if (
        tournament.entries.filter(entrant=player).exists()
        or tournament.changes.filter(player=player).exists()
    ):
        raise Problem("already_seated", say("You have already had a place in this tournament."))


def bring_in(tournament: Tournament) -> None:
    """At the end of a round. One who cannot come in gets the fee back."""
    waiting = list(tournament.entries.filter(number=None).select_related("player").order_by("id"))
    if not waiting:
        return
    scores = [entry.score for entry in tournament.entries.exclude(number=None)]
    coming = [entry for entry in waiting if entry.player.is_active]
    # With nobody to play against, a latecomer would win the pot without a game.
    if sum(not score.withdrawn for score in scores) + len(coming) < standings.FEWEST_ENTRANTS:
        coming = []
    endings.drop(tournament, [entry for entry in waiting if entry not in coming])
    score = standings.late_score(scores)
    for number, entry in enumerate(coming, len(scores) + 1):
        entry.number, entry.history = number, [score.stakes] * tournament.round
        entry.set_score(score)
        tournament.record_change(entry, "entered")
