"""The libraries' underscored methods that we override. One that is renamed would fail silently."""

import inspect

import pytest
from drf_spectacular.openapi import AutoSchema
from kombu.transport import filesystem


@pytest.mark.parametrize(
    ("owner", "method", "parameters"),
    [
        (AutoSchema, "_get_request_body", ["self", "direction"]),
        (filesystem.Channel, "_put", ["self", "queue", "payload", "kwargs"]),
        (filesystem.Channel, "_get", ["self", "queue"]),
    ],
)
def test_the_library_still_has_the_method(owner, method, parameters):
    assert list(inspect.signature(vars(owner)[method]).parameters) == parameters
