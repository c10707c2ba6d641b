"""Schemathesis calls every operation with generated input, in this process.

Published tasks are held and never run, so no generated address is looked up or contacted.
"""

import json

import openapi_spec_validator
import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from games.schemas.fields import RULE_CODES
from tests.harness.clients import play_together, seat_players
from tienlen_service.openapi import document
from tienlen_service.plumbing.problems import STATUSES

CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]
OPERATIONS = [
    (path, method) for path, item in json.loads(document())["paths"].items() for method in item
]


@pytest.mark.slow
@pytest.mark.parametrize(("path", "method"), OPERATIONS)
def test_generated_calls_get_only_documented_answers(path, method, wsgi, lan, minh):
    players, ids = [lan, minh], []
    if "games/{id}" in path:
        finished = lan.move(seat_players(players), action="resign")
        active = play_together(players, seat_players(players, ruleset="street"), moves=1)
        ids = [game["id"] for game in (finished, active, lan.post("/games"), minh.post("/games"))]
    elif "webhooks/{id}" in path:
        ids = [lan.post("/me/webhooks", url="https://hook.invalid/")["id"]]
    operation = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", wsgi)[path][method]
    cases = st.one_of(operation.as_strategy(generation_mode=m) for m in schemathesis.GenerationMode)

    @settings(
        max_examples=25,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(cases, st.sampled_from([*ids, None]))
    def call(case, id):
        if id:
            case.path_parameters = {**(case.path_parameters or {}), "id": id}
        case.call_and_validate(headers={"Authorization": f"Bearer {lan.token}"}, checks=CHECKS)

    call()


def test_every_error_code_is_documented_on_a_route():
    described = str(json.loads(document())["paths"])
    undocumented = [code for code in (*STATUSES, *RULE_CODES) if f"`{code}`" not in described]
    assert undocumented == ["method_not_allowed", "server_error"]


def test_the_document_is_valid_and_says_how_to_sign_in_and_to_delete_an_account():
    described = json.loads(document())
    openapi_spec_validator.validate(described)
    assert described["components"]["securitySchemes"]["token"]["scheme"] == "bearer"
    assert "Deletion" in str(described["paths"]["/api/v1/me"]["delete"]["requestBody"])
    assert "password" in described["components"]["schemas"]["Deletion"]["properties"]
