"""Taking a name and giving it up. Players passed in must be locked."""

from datetime import timedelta

from django.db.models import F, Min, Q, QuerySet

from accounts import names
from accounts.models import Claim, Player
from accounts.reserved import is_reserved
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db.transactions import lock_name
from tienlen_service.plumbing.http.throttles import Rate
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.messages import Message
from tienlen_service.plumbing.problems import Problem, invalid

KEPT_FOR = timedelta(days=30)
NAMES_KEPT = 2
RENAMES = Rate(Message("changes of name"), 10, 24 * 3600)


def take(player: Player, username: str, *, limited: bool = True) -> None:
    """Checks only the looks that the player lacks, so that names older than the rules are kept."""
    looks = names.looks_of(username)
    new = looks - set(player.claims.filter(until=None).values_list("look", flat=True))
    # No unique index can settle a race here, as those older names may share a look.
    for look in sorted(new):
        lock_name(f"name {look}")
    _check(username, new, Claim.objects.exclude(player=player))
    if new and player.username and limited:
        RENAMES.spend(player.id)
    now, again = clock.now(), player.claims.filter(look__in=looks)
    since = again.aggregate(first=Min("since"))["first"] or now
    again.delete()
    player.claims.filter(until=None).update(until=now + KEPT_FOR)
    Claim.objects.bulk_create(Claim(look=look, player=player, since=since) for look in looks)
    if limited:
        _free_spare_names(player)
    player.rename(username)


def check_free(username: str) -> None:
    """For a newcomer."""
    _check(username, names.looks_of(username), Claim.objects.all())


def _check(username: str, new_looks: set[str], rivals: QuerySet[Claim]) -> None:
    if new_looks and is_reserved(names.tidy(username)):
        raise invalid(
            "username", say("This name could be taken for the house, an operator or a bot.")
        )
    if rivals.filter(Q(until=None) | Q(until__gt=clock.now()), look__in=new_looks).exists():
        raise taken()


def _free_spare_names(player: Player) -> None:
    """Keeps the former names that were held longest, so quick renames cannot free the real one."""
    given_up = player.claims.filter(until__gt=clock.now())
    longest_first = given_up.order_by(F("since") - F("until"), "id")
    # The claims of one name have the same times.
    spans = list(dict.fromkeys(longest_first.values_list("since", "until")))
    for since, until in spans[NAMES_KEPT if player.has_played or not player.guest else 0 :]:
        given_up.filter(since=since, until=until).delete()


def impose(player: Player, username: str) -> None:
    """For a while nobody can have the player's earlier names, they included."""
    take(player, username, limited=False)
    player.claims.exclude(until=None).update(player=None)


def forfeit(player: Player) -> None:
    """Leaves the player nameless. For a while nobody can have the name, they included."""
    player.claims.filter(until=None).update(until=clock.now() + KEPT_FOR)
    player.claims.update(player=None)
    player.username = player.username_key = None
    player.username_spelling = player.username_search = None


def taken() -> Problem:
    return invalid("username", say("This name is taken, or looks too much like one that is."))
