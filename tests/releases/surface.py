"""Lists what programs may use besides HTTP: Python names, tables, tasks, commands and flags.

It prints JSON, and runs in a process of its own so that it can be pointed at a release's code.
Given a kept listing's path, it describes that listing's names, wherever they are now defined.
"""

import ast
import enum
import inspect
import io
import json
import pkgutil
import re
import runpy
import sys
from contextlib import redirect_stdout, suppress
from importlib import import_module
from pathlib import Path

WHOLE = ("games.engine", "games.bots", "games.models", "accounts.models")
USE_CASES = ("games.services", "accounts.services")
OTHERS = (
    "tienlen_service.plumbing.problems:Problem",
    "tienlen_service.asgi:application",
    "tienlen_service.celery:app",
    "tienlen_service.settings:DATABASES",
)
OURS = ("games.", "accounts.", "tienlen_service.")


def released_names():
    for module in _modules(WHOLE):
        for name in _defined_in(module):
            yield f"{module.__name__}:{name}"
            if _is_our_class(value := getattr(module, name)):
                yield from (f"{module.__name__}:{name}.{member}" for member in _members(value))
    for module in _modules(USE_CASES):
        for name in _defined_in(module):
            if inspect.isfunction(value := getattr(module, name)):
                kinds = {p.kind for p in inspect.signature(value).parameters.values()}
                if kinds == {inspect.Parameter.KEYWORD_ONLY}:
                    yield f"{module.__name__}:{name}"
    yield from OTHERS


def _modules(packages):
    for package in map(import_module, packages):
        yield package
        for found in pkgutil.walk_packages(
            getattr(package, "__path__", []), f"{package.__name__}."
        ):
            if not found.name.endswith("__main__"):
                yield import_module(found.name)


def _defined_in(module):
    names = [*getattr(module, "__all__", [])]
    for node in ast.parse(Path(module.__file__).read_text(encoding="utf-8")).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.append(node.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            parts = [part for part in ast.walk(node) if isinstance(part, ast.Name)]
            names += [p.id for p in parts if isinstance(p.ctx, ast.Store) and p.id in vars(module)]
    return [name for name in dict.fromkeys(names) if not name.startswith("_")]


def _is_our_class(value):
    return inspect.isclass(value) and value.__module__.startswith(OURS)


def _members(cls):
    names = dict.fromkeys([*vars(cls), *getattr(cls, "__dataclass_fields__", ())])
    return [name for name in names if not name.startswith("_")]


def describe(name):
    """Its parameters, such as "(a, *, b=None)", or "" if it is no function or class of ours."""
    owner, _, member = name.rpartition(".")
    if ":" in owner and member in getattr(pkgutil.resolve_name(owner), "__dataclass_fields__", ()):
        return ""
    value = pkgutil.resolve_name(name)
    value = inspect.unwrap(value) if callable(value) and ".celery:" not in name else value
    # An enum's signature is Python's own, and differs between its versions.
    if not (inspect.isroutine(value) or inspect.isclass(value)) or isinstance(value, enum.EnumType):
        return ""
    if not (getattr(value, "__module__", None) or "").startswith(OURS):
        return ""
    try:
        parameters = inspect.signature(value).parameters.values()
    except ValueError:
        return ""
    bare = [
        p.replace(annotation=p.empty, default=p.empty if p.default is p.empty else None)
        for p in parameters
    ]
    return str(inspect.Signature(bare))


def _help(*command):
    sys.argv = ["tienlen", *command, "--help"]
    with redirect_stdout(io.StringIO()) as text, suppress(SystemExit):
        runpy.run_module("tienlen_service", run_name="__main__")
    return text.getvalue()


def listing(names):
    from tienlen_service.celery import app  # noqa: I001 (it sets Django up)
    from django.apps import apps

    python = {}
    for name in names or released_names():
        with suppress(*([ImportError, AttributeError] if names else [])):
            python[name] = describe(name)
    commands = re.findall(r"(?m)^  ([a-z-]+)  ", _help())
    return {
        "python": python,
        "tables": sorted(model._meta.db_table for model in apps.get_models()),
        "tasks": sorted(name for name in app.tasks if not name.startswith("celery.")),
        "commands": [
            f"{command} {flag}"
            for command in commands
            for flag in sorted(set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", _help(command))))
        ],
    }


if __name__ == "__main__":
    listed = [json.loads(Path(path).read_bytes())["python"] for path in sys.argv[1:]]
    print(json.dumps(listing([name for names in listed for name in names])))
