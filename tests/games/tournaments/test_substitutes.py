import json
from importlib import import_module
from uuid import UUID

import pytest
from django.apps import apps

from accounts.moderation.services import acts
from games.services import audit
from games.tournaments.models import Entry, Tournament
from tests.games.tournaments.test_records import changed, flaw_in
from tests.helpers import bad_fields, chips, refused


@pytest.fixture
def cup(league, lan, minh, hoa):
    """In round 2 of 4. Lan won the first, and has left."""
    cup = league(lan, minh, hoa, rounds=4, terms={"players": 3}, private=True, prizes=[100])
    return cup.start().withdraw(lan, winner=lan)


def test_a_place_that_is_held_cannot_be_offered(league, organiser, lan, minh, hoa):
    cup = league(lan, minh, hoa, rounds=4)
    assert refused(cup.try_offer(lan, organiser)) == (409, "place_held")
    cup.start()
    assert refused(cup.try_offer(lan, organiser)) == (409, "place_held")
    lan.post(f"{cup.path}/leave")
    assert refused(cup.try_offer(lan, organiser)) == (409, "place_held")
    assert refused(organiser.call("POST", f"{cup.path}/join")) == (409, "not_open")
    assert (cup.get()["offers"], chips(organiser)) == ([], (1000, 0))


def test_a_substitute_pays_into_the_pot_and_has_the_score(cup, lan, minh, hoa, outsider, verify):
    assert bad_fields(cup.try_offer(outsider, outsider)) == ["player"]
    assert bad_fields(cup.try_offer(lan, minh)) == ["substitute"]
    body = {"player": "lan", "substitute": outsider.username}
    assert refused(minh.call("POST", f"{cup.path}/substitutes", body)) == (403, "forbidden")
    cup.offer(lan, outsider)
    assert (cup.join(outsider)["you"]["state"], chips(outsider)) == ("accepted", (990, 10))
    assert refused(cup.try_offer(lan, cup.organiser)) == (409, "place_held")
    assert list(audit.faults()) == []
    assert (outsider.post(f"{cup.path}/leave")["offers"], chips(outsider)) == ([], (1000, 0))
    cup.offer(lan, outsider)
    cup.join(outsider)

    cup.finish(winner=outsider)

    assert (cup.get()["pot"], cup.standings[outsider.username]["wins"]) == (40, 3)
    assert (chips(lan), chips(outsider)) == ((990, 0), (1030, 0))
    assert ", and paid 10." in verify(cup.record())[1]
    for player in (lan, outsider):
        assert verify(player.call("GET", "/me/export").content)[0] == 0
    record, path = json.loads(cup.record()), ["rounds", 1, "changes", 0]
    flaw_in(changed(record, [*path, "fee"], lambda _: 0))
    unpaid = changed(record, path, lambda change: {k: change[k] for k in change.keys() - {"fee"}})
    assert "could not have been made" in str(flaw_in(unpaid))


def test_one_who_comes_back_pays_again(league, lan, minh, hoa, outsider, organiser, verify):
    cup = league(lan, minh, hoa, outsider, rounds=6, terms={"players": 4}).start()
    minh.post(f"{cup.path}/leave")
    cup.withdraw(lan)
    for player, substitute in [(lan, organiser), (minh, lan)]:
        cup.offer(player, substitute)
        cup.join(substitute)
        cup.end_games()
    assert (chips(lan), cup.get()["pot"]) == ((980, 20), 60)
    cup.finish()
    assert verify(lan.call("GET", "/me/export").content)[0] == 0


@pytest.mark.parametrize("fee", [10, 0])
def test_with_a_fee_none_comes_in_after_the_first_half(league, lan, minh, hoa, outsider, fee):
    cup = league(lan, minh, hoa, rounds=4, entry_fee=fee).start().withdraw(lan)
    cup.offer(lan, outsider)
    cup.end_games()
    assert cup.get()["takes_substitutes"] == (not fee)
    answers = [outsider.call("POST", f"{cup.path}/join"), cup.try_offer(lan, outsider)]
    assert [answer.status_code for answer in answers] == [409 if fee else 200] * 2
    assert chips(outsider) == (1000, 0)


def test_one_who_cannot_pay_does_not_accept(league, lan, minh, hoa, outsider):
    league(outsider, entry_fee=995)
    cup = league(lan, minh, hoa, rounds=4).start().withdraw(lan)
    cup.offer(lan, outsider)
    assert refused(outsider.call("POST", f"{cup.path}/join")) == (409, "insufficient_chips")
    assert outsider.get(cup.path)["you"]["state"] == "offered"


@pytest.mark.parametrize("why", ["suspended", "nobody is left"])
def test_the_fee_is_returned_to_one_who_does_not_come_in(cup, lan, minh, hoa, outsider, why):
    cup.offer(lan, outsider)
    cup.join(outsider)
    if why == "suspended":
        acts.suspend(player_id=UUID(outsider.id), operator="root", reason="cheating")
    else:
        for player in (minh, hoa):
            player.post(f"{cup.path}/leave")
    cup.finish()
    assert sum(chips(player)[0] for player in (lan, minh, hoa)) == 3000
    assert outsider.username not in cup.standings


def test_a_block_declines_an_offer_and_refuses_the_next(cup, lan, outsider):
    cup.offer(lan, outsider)
    outsider.ok("PUT", "/me/blocks/organiser")
    assert (cup.get()["offers"], outsider.all("/tournaments?mine=true")) == ([], [])
    assert bad_fields(cup.try_offer(lan, outsider)) == ["substitute"]


def test_an_offer_accepted_under_the_old_rules_takes_no_place(
    league, lan, minh, hoa, outsider, organiser, verify
):
    cup = league(lan, minh, hoa, rounds=4)
    Tournament.objects.update(holiday_days=None)
    cup.start().withdraw(lan)
    for holder, substitute in [(lan, outsider), (minh, organiser)]:
        Entry.objects.filter(player=holder.id).update(substitute=substitute.id, accepted=True)

    import_module("games.tournaments.migrations.0003_upgrade_entries").void_old_offers(apps, None)

    assert [(o["player"]["id"], o["accepted"]) for o in cup.get()["offers"]] == [(lan.id, False)]
    assert cup.finish().standings.keys() == {"lan", "minh", "hoa"}
    assert json.loads(cup.record())["format"] == "tienlen-tournament/1"
    assert verify(cup.record())[0] == 0
