"""Small words that the API tests share."""

import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection


def refused(answer):
    """The status and code of a problem answer."""
    assert answer.headers["content-type"] == "application/problem+json", answer.text
    problem = answer.json()
    assert problem["status"] == answer.status_code
    assert problem["title"]
    assert problem["detail"]
    return answer.status_code, problem["code"]


def bad_fields(answer):
    assert refused(answer) == (400, "invalid")
    return sorted(answer.json()["errors"])


def chips(player):
    me = player.get("/me")
    return me["balance"], me["held"]


def at(game, route=""):
    return f"/games/{game['id']}{route}"


def together(*calls):
    """Each call in a thread and a database connection of its own, all let go at once."""
    start = threading.Barrier(len(calls))

    def run(call):
        try:
            start.wait()
            return call()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))
