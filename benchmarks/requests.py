"""Expensive requests for every route of the OpenAPI document, so new routes are covered too.

Each route gets its plain call, and each of its fields and parameters is in turn made as large as
it can be. Expensive cases that a schema cannot show are listed in `_written_out`.
"""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple
from uuid import uuid4

from benchmarks.measures import in_django
from tests.harness.clients import PASSWORD, Client, seat_players
from tests.harness.services import Service

ENTRANTS = 256
_PADDINGS = {
    "a long text": "ệ3 " * 7000,
    "21,000 objects": [{}] * 21_000,
    "12,000 cards": ["3S"] * 12_000,
    "6,000 keys": dict.fromkeys(map(str, range(6000)), 0),
}
_OUTSIDE_THE_API = ("/", "/readyz", "/log/checkpoint", "/log/tile/entries/000", "/admin/login/")
_LARGEST_HAND = "3S 3C 3D 3H 4S 4C 4D 4H 5S 5C 5D 5H 6S 6C 6D 6H 7S 7C"


class Request(NamedTuple):
    name: str
    method: str
    path: str
    token: str
    body: bytes | None = None


def all_requests(service: Service) -> Iterator[Request]:
    """Most are made by a player with 50 games, 10,000 ledger entries and a full tournament."""
    in_django(service, "inside.finished_games", 300)
    me = Client(service.url).use(in_django(service, "inside.tokens", 1).strip())
    in_django(service, "inside.entries", me.get("/me")["id"], 10_000)
    finished = me.get("/games?mine=true")["results"][0]["id"]
    active = seat_players([me, service.guest()], clock={"turn_seconds": 86400})["id"]
    tournament, other = _full_tournament(service, me), service.guest().username
    document = me.get("/openapi.json")
    for route, operations in document["paths"].items():
        for method, operation in operations.items():
            game = finished if method == "get" or route.endswith("/review") else active
            ids = {"games": game, "tournaments": tournament}
            id = ids.get(route.split("/")[3], uuid4())
            path = path_of(route, id, other)
            # Nothing may delete the player.
            token = service.guest().token if method == "delete" else me.token
            plain = Request(f"{method.upper()} {route[7:]}", method.upper(), path, token)
            if not route.endswith(("/stream", "/cancel", "/leave")):
                yield from _variants(plain, operation, document)
    yield from (Request(f"GET {path}", "GET", path, "") for path in _OUTSIDE_THE_API)
    yield from _written_out(service, me.get(f"/games/{finished}/record"), me.token)


def path_of(route: str, id: object, username: str) -> str:
    return route.format(id=id, username=username, other=username, seat=1, number=1)


def _variants(plain: Request, operation: Any, document: Any) -> Iterator[Request]:
    queries = [each["name"] for each in operation.get("parameters", []) if each["in"] == "query"]
    yield plain._replace(path=plain.path + "?limit=200" * ("limit" in queries))
    for query in queries:
        path = f"{plain.path}?{query}={'3S+' * 10_000}"
        yield plain._replace(name=f"{plain.name} with a long {query}", path=path)
    for content in operation.get("requestBody", {}).get("content", {}).values():
        schemas = document["components"]["schemas"]
        schema = schemas.get(content["schema"].get("$ref", "").split("/")[-1], content["schema"])
        for field in schema.get("properties", []):
            for padding, value in _PADDINGS.items():
                name = f"{plain.name} with {padding} as {field}"
                yield plain._replace(name=name, body=_json({field: value}))


def _written_out(service: Service, record: Any, token: str) -> Iterator[Request]:
    Client(service.url).sign_up(username="lan", password=PASSWORD)
    wrong = {"seat": 0, "action": "play", "cards": "3s 3s 3s 3s 3s 3s"}
    bodies = {
        "/referee with the most plays": {"ruleset": "thirteen", "hands": [_LARGEST_HAND, "2H"]},
        "/referee with 21,000 empty moves": {"hands": ["3S", "4S"], "moves": [{}] * 21_000},
        "/referee with 1,000 wrong moves": {"hands": ["3S", "4S"], "moves": [wrong] * 1000},
        "/verify of a record": record,
        "/verify padded with text": record | {"header": record["header"] | {"x": "ệ" * 340_000}},
        "/verify padded with values": record | {"header": record["header"] | {"x": [0] * 500_000}},
        "/tokens with the right password": {"username": "lan", "password": PASSWORD},
        "/accounts for a guest": {"guest": True},
    }
    for name, body in bodies.items():
        yield Request(f"POST {name}", "POST", f"/api/v1{name.split()[0]}", "", _json(body))
    bots = _json({"bots": ["master"] * 3})
    yield Request("POST /games with three masters", "POST", "/api/v1/games", token, bots)


def _full_tournament(service: Service, organiser: Client) -> str:
    terms = {"players": 4, "clock": {"turn_seconds": 86400}}
    id = organiser.post("/tournaments", name="Tết", terms=terms, rounds=30)["id"]
    for _ in range(ENTRANTS):
        service.guest().post(f"/tournaments/{id}/join")
    return str(organiser.post(f"/tournaments/{id}/start")["id"])


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
