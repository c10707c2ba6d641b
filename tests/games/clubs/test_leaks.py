"""Those outside a club learn nothing of it, from any operation in the OpenAPI document."""

import io
import json
import zipfile
from functools import cache
from uuid import uuid4

import pytest

from games.log.services import seals
from tests.games.clubs.circles import Circle
from tests.games.tournaments.leagues import League
from tests.harness.clients import seat_players
from tests.helpers import at
from tests.service import walk

SECRET, NO_SUCH_ID = "hushhush", str(uuid4())
# Any game, however private, moves its players' public totals.
PUBLIC_TOTALS = {"/players/{username}", "/players/{username}/ratings", "/leaderboard"}


class Family:
    """A club that has one of everything. Each text in it has the word `SECRET`."""

    def __init__(self, club, players, worker):
        self.club, self.players, self.worker = club, players, worker
        self.ids = {"clubs": [club.id], "games": [], "tournaments": [], "sheets": []}
        self.marks = {SECRET}

    def keep_busy(self):
        club, (lan, minh) = self.club.id, self.players
        texts = {"name": f"{SECRET} {uuid4()}", "description": SECRET}
        self.marks.add(lan.ok("PATCH", self.club.path, texts)["invite_code"])
        finished = self.club.play(lan, minh, stake=1)
        active = seat_players(self.players, club=club)
        lan.post(at(active, "/messages"), text=SECRET)
        leagues = [
            League(lan, self.worker, self.players, name=SECRET, club=club, rounds=1)
            for _ in range(2)
        ]
        leagues[0].start().end_games()
        self.ids["tournaments"] += [league.id for league in leagues]
        self.marks.update(league.code for league in leagues)
        games = [
            finished,
            active,
            lan.post("/games", club=club),
            *leagues[0].get("/games")["results"],
        ]
        self.ids["games"] += [game["id"] for game in games]
        self.marks.update(game[name] for game in games for name in ("commitment", "invite_code"))
        sheet = lan.post("/sheets", club=club, players=[{"username": "minh"}, {"name": SECRET}])
        lan.post(f"/sheets/{sheet['id']}/hands", places=[1, 2])
        self.ids["sheets"].append(sheet["id"])
        seals.enter_all()

    def found_in(self, answer, call):
        text = text_of(answer)
        # The event of a removal names the club.
        told = {call.id, self.club.id if '"club_removed"' in text else None}
        ids = {id for some in self.ids.values() for id in some} - told
        return [mark for mark in self.marks | ids if mark in text]


def text_of(answer):
    if answer.headers.get("content-type") != "application/zip":
        return answer.text
    archive = zipfile.ZipFile(io.BytesIO(answer.content))
    return "".join(name + archive.read(name).decode() for name in archive.namelist())


def gist(answer, call):
    return answer.status_code, text_of(answer).replace(call.id or "ID", "ID")


@cache
def about_nothing(caller, decoy):
    call = walk.Call(*json.loads(decoy))
    return gist(call.by(caller), call)


def leaks(family, caller, call, earlier):
    """What the call tells. `earlier` is its gist before the club's latest doings."""
    answer = call.by(caller)
    yield from family.found_in(answer, call)
    if call.id:
        if gist(answer, call) != about_nothing(caller, json.dumps(call.naming(NO_SUCH_ID))):
            yield "that the id is real"
        if answer.status_code == 400 and f"/{call.id}" in call.url:
            yield f"nothing yet, for want of a valid example: {answer.text}"
    elif call.route not in PUBLIC_TOTALS and gist(answer, call) != earlier:
        yield "that the club is busy"


def test_links_that_a_removed_member_kept_are_void(worker, lan, minh, hoa):
    club = Circle(lan, minh, hoa)
    table = lan.post("/games", club=club.id, players=3)
    cups = [League(lan, worker, [lan, minh, hoa], club=club.id, late_entry=True) for _ in range(2)]
    kept = {at(table, ""): hoa.post(at(table, "/join"))["invite_code"]}
    kept |= {cup.path: cup.code for cup in cups}
    for path in kept:
        hoa.post(f"{path}/leave")
    cups[0].start()
    club.remove(hoa)
    for path, code in kept.items():
        assert hoa.call("GET", f"{path}?invite_code={code}").status_code == 404
        assert hoa.call("POST", f"{path}/join", {"invite_code": code}).status_code == 404
        assert minh.get(path)["club"] == club.id


def test_what_a_removed_member_has_yet_to_start_leaves_the_club(worker, lan, minh, hoa):
    club = Circle(lan, minh, hoa)
    table = hoa.post("/games", club=club.id)
    started, coming = [League(hoa, worker, [minh, hoa], club=club.id) for _ in range(2)]
    started.start()
    club.remove(hoa)
    assert lan.all(f"/games?club={club.id}&status=open") == []
    assert [cup["id"] for cup in lan.all(f"/tournaments?club={club.id}")] == [started.id]
    assert (hoa.look(table)["private"], minh.get(coming.path)["private"]) == (True, True)
    coming.start().finish()


@pytest.mark.slow
def test_nothing_leaks(time, worker, lan, minh, hoa, outsider, anonymous):
    family = Family(Circle(lan, minh, hoa), [lan, minh], worker)
    family.keep_busy()
    # A write that names no id can only be about the caller.
    calls = [c for c in walk.calls(family.ids, ["lan", "minh"]) if c.id or c.method == "GET"]
    reads = [call for call in calls if call.method == "GET"]
    # A member is told, which shows that the walk would notice.
    told = {call.route for call in reads if family.found_in(call.by(hoa), call)}
    assert told >= {"/clubs", "/games", "/games/{id}/stream", "/tournaments"}

    family.club.remove(hoa)
    callers = {"removed member": hoa, "outsider": outsider, "visitor": anonymous}
    earlier = {
        (who, call.url): gist(call.by(caller), call)
        for who, caller in callers.items()
        for call in reads
        if not call.id
    }
    family.keep_busy()
    found = [
        f"{call.method} {call.url} {call.body or ''} tells the {who} {leak}"
        for who, caller in callers.items()
        for call in calls
        for leak in leaks(family, caller, call, earlier.get((who, call.url)))
    ]
    assert not found, "\n".join(found)
