import json

from client.generate import PACKAGE, sources
from tienlen_service.openapi import document


def test_the_client_does_not_lag_behind_the_api():
    for name, source in sources(json.loads(document())).items():
        assert (PACKAGE / name).read_text("utf-8") == source, "Run `make client`."
