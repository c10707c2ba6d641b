"""A release's Python names, arguments, tables, tasks, commands and flags are all still there."""

import inspect
import json
import sys

import pytest

from tests.harness.services import ROOT, Service
from tests.releases import kept


def parameters(signature):
    return inspect.signature(eval(f"lambda {signature[1:-1]}: None")).parameters


def takes_the_same_calls(then, now):
    """Tries the longest and the shortest call, each by position and by name."""
    old = parameters(then).values()
    new = inspect.Signature(list(parameters(now).values()))
    starred = {p.kind for p in old} & {
        inspect.Parameter.VAR_POSITIONAL,
        inspect.Parameter.VAR_KEYWORD,
    }
    named = [p for p in old if p.kind not in starred]
    for given in (named, [p for p in named if p.default is p.empty]):
        for last in (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD):
            by_name = {p.name: p.name for p in given if p.kind > last}
            try:
                bound = new.bind(*(p.name for p in given if p.kind <= last), **by_name).arguments
            except TypeError:
                return False
            if any(bound.get(p.name, p.name) != p.name for p in given):
                return False
    return starred <= {p.kind for p in new.parameters.values()}


@pytest.mark.parametrize("release", kept.RELEASES)
def test_nothing_has_gone(release, tmp_path):
    lister = Service(
        tmp_path, [sys.executable, "-m", "tests.releases.surface"], PYTHONPATH=str(ROOT)
    )
    listed = lister.run(kept.HERE / release / "surface.json")
    assert listed.returncode == 0, listed.stderr
    then, now = kept.read_json(release, "surface.json"), json.loads(listed.stdout)

    found = [f"{name} has gone" for part in then for name in then[part] if name not in now[part]]
    for name, old in then["python"].items():
        new = now["python"].get(name)
        if old and new is not None and not (new and takes_the_same_calls(old, new)):
            found.append(f"{name} took {old}, and takes {new or 'no call'}")
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("now", "same"),
    [
        ("(a, b=None, *, c, d=None)", True),
        ("(a=None, b=None, e=None, *, c=None, d=None, f=None)", True),
        ("(a, b, *, c, d=None)", False),
        ("(a, *, b=None, c, d=None)", False),
        ("(b=None, a=None, *, c, d=None)", False),
        ("(x, b=None, *, c, d=None)", False),
        ("(a, b=None, *, c)", False),
        ("(a, b=None, *, c, d=None, e)", False),
    ],
)
def test_a_change_of_arguments_is_noticed(now, same):
    assert takes_the_same_calls("(a, b=None, *, c, d=None)", now) == same
