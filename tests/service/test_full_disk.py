import pytest
from django.db import connection

from tests.helpers import refused
from tienlen_service.plumbing.db import writes


def test_a_full_disk_is_named_and_the_service_is_not_ready(lan, monkeypatch):
    if connection.vendor != "sqlite":
        pytest.skip("only SQLite can be given a small disk")
    monkeypatch.setattr(writes, "_full_until", 0.0)
    assert lan.http.get("http://localhost/readyz").status_code == 200
    with connection.cursor() as cursor:
        # It cannot be set below the file's size, which counts the pages that earlier tests freed.
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA max_page_count = 1")
        try:
            answers = (lan.call("POST", "/games") for _ in range(200))
            refusal = next(answer for answer in answers if not answer.is_success)
        finally:
            cursor.execute("PRAGMA max_page_count = 1073741823")
    for answer in (refusal, lan.http.get("http://localhost/readyz")):
        assert refused(answer) == (503, "unavailable")
        assert "disk is full" in answer.json()["detail"]
