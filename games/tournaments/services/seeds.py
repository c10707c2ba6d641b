"""A tournament's secret seeds: the first, and those that take over after a restore."""

from accounts.models.players import new_seed
from games.engine.deal import commitment_to
from games.proof.tournaments.records import RenewalJson
from games.tournaments.models import UNFINISHED, Status, Tournament
from games.tournaments.services import access


def new_pair() -> tuple[str, str]:
    """A seed, and the commitment to it."""
    seed = new_seed()
    return seed, commitment_to(bytes.fromhex(seed))


def renew() -> None:
    """One that a backup holds as unfinished may since have finished, and shown its seed."""
    for id in list(Tournament.objects.filter(status__in=UNFINISHED).values_list("id", flat=True)):
        with access.locked(id) as tournament:
            if tournament.has_ended:
                continue
            if tournament.status == Status.OPEN:
                tournament.seed, tournament.commitment = new_pair()
            else:
                tournament.renewals.append(_renewal(tournament))
            access.save(tournament)


def _renewal(tournament: Tournament) -> RenewalJson:
    seed, commitment = new_pair()
    tables = tournament.tables.filter(round=tournament.round).order_by("number")
    return {
        "commitment": commitment,
        "seed": seed,
        "round": tournament.round,
        "from_games": [len(dealt) + 1 for dealt in tables.values_list("games", flat=True)],
    }
