"""Schemathesis calls every operation with generated input, in this process.

The tasks that those calls publish are never run, so no generated address is contacted.
"""

import json
from itertools import product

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
from tests.service.real_ids import REAL, parameters_of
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


@pytest.fixture(scope="module")
def schema(wsgi):
    return schemathesis.openapi.from_wsgi("/api/v1/openapi.json", wsgi)


def test_every_path_parameter_has_real_values():
    assert {start for path, _ in OPERATIONS for start in parameters_of(path)} == REAL.keys()


@pytest.mark.slow
@pytest.mark.parametrize(("path", "method"), OPERATIONS)
def test_generated_calls_get_only_documented_answers(path, method, schema, lan, minh, worker):
    real = {name: REAL[start](lan, minh, worker) for start, name in parameters_of(path).items()}
    targets = [dict(zip(real, values, strict=True)) for values in product(*real.values())]
    operation, statuses = schema[path][method], set()
    cases = st.one_of(operation.as_strategy(generation_mode=m) for m in schemathesis.GenerationMode)

    @settings(
        max_examples=25,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(cases, st.sampled_from([*targets, {}]))
    def call(case, target):
        if target:
            case.path_parameters = target
        headers = {"Authorization": f"Bearer {lan.token}"}
        answer = case.call_and_validate(headers=headers, checks=CHECKS)
        if target:
            statuses.add(answer.status_code)

    call()
    assert not real or statuses - {404}, "no call found what its path names"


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
