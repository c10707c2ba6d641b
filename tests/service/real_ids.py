"""Things that exist, for each parameter of the API's paths, so that fuzzing gets past 404.

Each function makes them in every state that matters. Lan is the one who then calls.
"""

import re

from games.engine.cards import names
from games.review.findings import key_of
from games.review.models import Drill
from games.review.services import replays
from games.services import sittings
from tests.accounts.notices.push_service import Device
from tests.games.tournaments.leagues import League
from tests.harness.clients import PASSWORD, play_together, seat_players


def games(lan, minh, worker):
    players = [lan, minh]
    finished = lan.move(seat_players(players), action="resign")
    active = play_together(players, seat_players(players, ruleset="street"), moves=1)
    hers, his = lan.post("/games", bots=["easy"]), minh.post("/games")
    return [game["id"] for game in (finished, active, hers, his)]


def tournaments(lan, minh, worker):
    finished = League(lan, worker, [lan, minh], rounds=1).start()
    finished.end_games()
    active = League(lan, worker, [lan, minh], rounds=4).start()
    hers, his = League(lan, worker, [lan, minh]), League(minh, worker, [minh])
    return [league.id for league in (finished, active, hers, his)]


def clubs(lan, minh, worker):
    hers, his = lan.post("/clubs", name="Hers"), minh.post("/clubs", name="His")
    for club, member in ((hers, minh), (his, lan)):
        member.post(f"/clubs/{club['id']}/join", invite_code=club["invite_code"])
    lan.move(seat_players([lan, minh], club=hers["id"]), action="resign")
    return [hers["id"], his["id"]]


def drills(lan, minh, worker):
    """Made without the search, which takes seconds to load. Any play or pass will do."""
    game = play_together([lan, minh], seat_players([lan, minh]))
    sitting = sittings.load(game["id"])
    number, hers = next(p for p in replays.positions_of(sitting).items() if p[1].move.seat == 0)
    grade = {"loss": 1.0, "verdict": "mistake"}
    drill = Drill.objects.create(
        player=sitting.seats[0].player,
        game=sitting.game,
        move=number,
        loss=1,
        best={"action": hers.move.action, "cards": names(hers.made)},
        grades={key_of(cards): grade for cards in (0, *hers.view.legal_plays)},
    )
    return [str(drill.id)]


def sheets(lan, minh, worker):
    made = [each.post("/sheets", players=[{"name": "Bà"}, {"name": "Tí"}]) for each in (lan, minh)]
    lan.post(f"/sheets/{made[0]['id']}/hands", places=[1, 2])
    return [sheet["id"] for sheet in made]


def usernames(lan, minh, worker):
    return [minh.username, lan.username]


def subscriptions(lan, minh, worker):
    device = Device("https://push.invalid/lan", server_key="")
    return [lan.post("/me/push", **device.subscription)["id"]]


def webhooks(lan, minh, worker):
    return [lan.post("/me/webhooks", url="https://hook.invalid/")["id"]]


def tokens(lan, minh, worker):
    return [lan.post("/tokens", username=lan.username, password=PASSWORD)["id"]]


REAL = {
    "/clubs/{id}": clubs,
    "/clubs/{id}/members/{username}": usernames,
    "/games/{id}": games,
    "/games/{id}/seats/{seat}": lambda *_: range(4),
    "/me/apps/{id}": lambda lan, *_: [lan.post("/me/apps", name="App")["client_id"]],
    "/me/blocks/{username}": usernames,
    "/me/friends/{username}": usernames,
    "/me/drills/{id}": drills,
    "/me/push/{id}": subscriptions,
    "/me/webhooks/{id}": webhooks,
    "/players/{username}": usernames,
    "/players/{username}/versus/{other}": usernames,
    "/sheets/{id}": sheets,
    "/sheets/{id}/hands/{number}": lambda *_: range(3),
    "/tokens/{id}": tokens,
    "/tournaments/{id}": tournaments,
    "/tournaments/{id}/entrants/{username}": usernames,
}


def parameters_of(path):
    """Each one's name, by the path as far as that parameter."""
    path = path.removeprefix("/api/v1")
    return {path[: found.end()]: found[1] for found in re.finditer(r"{(\w+)}", path)}
