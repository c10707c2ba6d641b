"""Nothing that a release's OpenAPI document offered has gone from today's."""

import copy
import re

import pytest

from tests.releases import kept
from tests.releases.losses import losses

THEN = kept.read_json("1.0.0", "openapi.json")
GAMES = ("paths", "/api/v1/games")
SCHEMAS = ("components", "schemas")
GAME, TABLE = (*SCHEMAS, "Game", "properties"), (*SCHEMAS, "NewTable", "properties")
GONE = object()
# The document of 1.1.0 allowed 320 characters, but the service refused more than 80 then too.
CORRECTED = {"POST /api/v1/tournaments body.name has a tighter maxLength"}
# The changelog gives the upgrade step.
NO_BOTS = re.compile(r"\w+ /api/v1/tournaments\S* 20[01]\S*\.bot may now be \['null', 'string'\]")


@pytest.mark.parametrize("release", kept.RELEASES)
def test_nothing_has_gone(release, service):
    found = losses(
        kept.read_json(release, "openapi.json"), service.anonymous().get("/openapi.json")
    )
    unexplained = [loss for loss in set(found) - CORRECTED if not NO_BOTS.fullmatch(loss)]
    assert unexplained == [], "\n".join(unexplained)


def changed(path, value):
    node = document = copy.deepcopy(THEN)
    for key in path[:-1]:
        node = node[key]
    if value is GONE:
        del node[path[-1]]
    else:
        node[path[-1]] = value
    return document


@pytest.mark.parametrize(
    ("path", "value", "loss"),
    [
        (GAMES, GONE, "GET /api/v1/games has gone"),
        ((*GAMES, "post"), GONE, "POST /api/v1/games has gone"),
        ((*GAMES, "get", "operationId"), "other", "no longer called list_games"),
        ((*GAMES, "get", "security"), [{"token": []}], "no longer takes the credentials"),
        ((*GAMES, "get", "parameters", 0), GONE, "query parameter cursor has gone"),
        ((*GAMES, "get", "parameters", 0, "required"), True, "cursor is now required"),
        ((*GAMES, "post", "requestBody", "required"), True, "now requires a body"),
        ((*GAMES, "post", "requestBody"), GONE, "body application/json has gone"),
        ((*GAMES, "post", "responses", "201"), GONE, "201 has gone"),
        ((*GAMES, "post", "responses", "201", "content"), {}, "201 application/json has gone"),
        ((*GAMES, "post", "responses", "400", "description"), "", "no longer lists invalid"),
        (
            (*GAMES, "post", "responses", "201", "content", "application/json", "schema"),
            THEN["components"]["schemas"]["Game"],
            "201 is no longer called Game",
        ),
        ((*GAME, "head"), GONE, "200.results[].head has gone"),
        ((*GAME, "stake"), {"type": ["integer", "null"]}, "stake may now be"),
        ((*GAME, "status"), {"enum": ["open"]}, "status has lost the value active"),
        ((*SCHEMAS, "Game", "required"), [], "stake may now be left out"),
        ((*SCHEMAS, "Problem", "properties", "code", "enum", 0), GONE, "code has lost the value"),
        ((*TABLE, "stake"), GONE, "body.stake has gone"),
        ((*TABLE, "stake", "maximum"), 10, "stake has a tighter maximum"),
        ((*TABLE, "expires_at"), {"type": "string"}, "expires_at now takes only"),
        ((*TABLE, "ruleset"), {"enum": ["classic"]}, "ruleset has lost the value street"),
        ((*SCHEMAS, "NewTable", "required"), ["stake"], "body.stake is now required"),
    ],
)
def test_each_kind_of_loss_is_noticed(path, value, loss):
    assert loss in "\n".join(losses(THEN, changed(path, value)))


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ((*GAME, "deadline"), {"anyOf": [{"type": "string"}, {"type": "null"}]}),
        ((*GAME, "clock"), {"allOf": [{"$ref": "#/components/schemas/Clock"}]}),
        ((*GAME, "status"), {"enum": ["open", "active", "finished", "cancelled", "paused"]}),
        ((*GAME, "colour"), {"type": "string"}),
        ((*TABLE, "colour"), {"type": "string"}),
        ((*TABLE, "stake", "maximum"), 10**9),
    ],
)
def test_another_spelling_or_an_addition_is_no_loss(path, value):
    assert losses(THEN, changed(path, value)) == []
