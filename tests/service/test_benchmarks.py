"""The benchmarks are seldom run, so a new route must not break one unnoticed."""

import json

from benchmarks.requests import path_of
from tienlen_service.openapi import document


def test_the_flood_can_fill_in_the_path_of_every_route():
    for route in json.loads(document())["paths"]:
        assert "{" not in path_of(route, "id", "lan")
