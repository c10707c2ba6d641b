"""Real threads and transactions, let go at once."""

from functools import partial
from uuid import uuid4

from games.clubs.models import Club, Member, Score
from games.clubs.services import founding, scores
from games.services import audit
from tests.games.clubs.circles import Circle
from tests.harness.clients import PASSWORD, seat_players
from tests.helpers import together
from tienlen_service.plumbing.db.transactions import writing


def outcomes(answers):
    return sorted("ok" if answer.is_success else answer.json()["code"] for answer in answers)


def test_one_joiner_becomes_the_500th_member(lan, minh, hoa, outsider):
    club = Circle(lan)
    club.pad_to(499)
    answers = together(*(partial(club.join, player) for player in (minh, hoa, outsider)))
    assert outcomes(answers) == ["club_full", "club_full", "ok"]
    assert lan.get(club.path)["member_count"] == 500


def test_one_call_gives_a_player_their_20th_club(lan, minh):
    for _ in range(19):
        Circle(lan)
    joins = [partial(Circle(minh).join, lan) for _ in range(2)]
    founding = partial(lan.call, "POST", "/clubs", {"name": "One more"})
    assert outcomes(together(*joins, founding, founding)) == ["ok", *["too_many_clubs"] * 3]
    assert len(lan.all("/clubs")) == 20
    assert Club.objects.count() == Member.objects.filter(role="owner").count()


def test_an_owner_and_both_heirs_go_at_once(lan, minh, hoa, outsider):
    club = Circle(lan, minh, hoa, outsider)
    answers = together(
        partial(lan.call, "POST", f"{club.path}/leave", {}),
        partial(minh.call, "DELETE", "/me", {"password": PASSWORD}),
        partial(hoa.call, "POST", f"{club.path}/leave", {}),
    )
    assert outcomes(answers) == ["ok"] * 3
    assert club.roles() == {"outsider": "owner"}


def test_one_who_joins_as_the_last_member_leaves_owns_the_club_or_finds_none(lan, minh):
    for _ in range(3):
        club = Circle(lan)
        joined, _ = together(partial(club.join, minh), partial(lan.post, f"{club.path}/leave"))
        assert (joined.status_code, club.roles()) in ((200, {"minh": "owner"}), (404, {}))


def test_a_game_ends_as_its_club_is_deleted(lan, minh):
    club = Circle(lan, minh)
    game = seat_players([lan, minh], club=club.id, stake=1)
    together(partial(lan.ok, "DELETE", club.path), partial(minh.move, game, action="resign"))
    assert lan.look(game)["status"] == "finished"
    assert list(audit.faults()) == []
    assert not Score.objects.exists()


def test_scores_that_a_clubs_deletion_did_not_see_go_after_it(time, lan):
    first, second = Circle(lan), Circle(lan)
    where = {"source": uuid4(), "at": time.now}
    with writing():
        founding.delete_as_operator(first.id)
        Score.objects.create(club_id=first.id, seat=0, won=True, stakes=1, **where)
    assert not Score.objects.exists()
    with writing():
        scores.add(club_id=second.id, lines=[scores.Line(0, lan.id, True, 1)], **where)
        unseen = Score.objects.get()
        Club.objects.filter(id=second.id).delete()
        unseen.save()
    assert not Score.objects.exists()
