"""Joins the page's ES modules into scripts, so that a browser needs few requests for them all.

Bundlers need Node or a built file in the repository, and the service must run from its source with
Python alone. So this handles just the syntax that the page uses, and refuses the rest: named
imports and exports as Prettier formats them, with no renaming and no import cycles.
"""

import json
import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass
from graphlib import TopologicalSorter
from pathlib import Path
from typing import NamedTuple

_IMPORT = re.compile(r'^(import|export) \{((?:\s*\w+,)*\s*\w*)\s*\} from "(\.[^"]+)";\n', re.M)
_EXPORT = re.compile(r"^export ((?:async )?function\*?|class|const|let) (\w+)", re.M)
_OTHER_SYNTAX = re.compile(r"^(?:import|export)\b.*", re.M)
_COMMENT_LINES = re.compile(r"^ *(?://.*|/\*(?:[^*]|\*(?!/))*\*/)\n", re.M)


@dataclass
class _Module:
    body: str
    imports: dict[str, str]
    """Each imported name, with the path of its module."""
    exports: list[str]
    variables: list[str]
    """Those exported with `let`. Importers must see them change, so they cannot be copied."""


class Script(NamedTuple):
    text: str
    modules: dict[str, _Module]
    """By path."""


def bundle(root: Path, main: str, screens: Mapping[str, str | None]) -> Script:
    """A script that calls `main`'s `start` with the screens, each given as "path#function"."""
    modules = _with_dependencies(root, [main, *_paths_of(screens)])
    lines = [
        "export const modules = {};",
        *_definitions(modules, modules),
        f'modules["{main}"].start({_object_of(screens)});\n',
    ]
    return Script("\n".join(lines), modules)


def bundle_more(root: Path, screens: Mapping[str, str], first: Script, first_url: str) -> str:
    """A script that exports more screens. It shares the modules of `first`, and adds the rest."""
    modules = _with_dependencies(root, _paths_of(screens))
    added = {path: module for path, module in modules.items() if path not in first.modules}
    shared = [name for module in first.modules.values() for name in module.variables]
    lines = [
        f'import {{ {", ".join(["modules", *shared])} }} from "{first_url}";',
        *_definitions(added, modules),
        f"export const screens = {_object_of(screens)};\n",
    ]
    return "\n".join(lines)


def without_comments(source: str) -> str:
    """Drops only comments that have their lines to themselves, which takes no parser."""
    return _COMMENT_LINES.sub("", source)


def _paths_of(screens: Mapping[str, str | None]) -> list[str]:
    return [screen.partition("#")[0] for screen in screens.values() if screen]


def _object_of(screens: Mapping[str, str | None]) -> str:
    def function(screen: str | None) -> str:
        return 'modules["{}"].{}'.format(*screen.split("#")) if screen else "null"

    entries = (f"{json.dumps(route)}: {function(screen)}" for route, screen in screens.items())
    return "{" + ",\n".join(entries) + "}"


def _definitions(wanted: Mapping[str, _Module], modules: Mapping[str, _Module]) -> list[str]:
    """The `wanted` modules, each after those that it imports."""
    graph = {path: module.imports.values() for path, module in wanted.items()}
    in_order = [path for path in TopologicalSorter(graph).static_order() if path in wanted]
    variables = [f"export let {name};" for path in in_order for name in modules[path].variables]
    return variables + [_wrapped(path, modules) for path in in_order]


def _with_dependencies(root: Path, paths: list[str]) -> dict[str, _Module]:
    modules: dict[str, _Module] = {}
    while paths:
        if (path := paths.pop()) not in modules:
            modules[path] = _read(root, path)
            paths += modules[path].imports.values()
    return modules


def _read(root: Path, path: str) -> _Module:
    source = without_comments((root / path).read_text("utf-8"))
    module = _Module("", {}, [], [])
    for keyword, listed, target in _IMPORT.findall(source):
        names = re.findall(r"\w+", listed)
        resolved = posixpath.normpath(posixpath.join(posixpath.dirname(path), target))
        module.imports |= dict.fromkeys(names, resolved)
        if keyword == "export":
            module.exports += names

    def declare(export: re.Match[str]) -> str:
        kind, name = export.groups()
        (module.variables if kind == "let" else module.exports).append(name)
        return name if kind == "let" else f"{kind} {name}"

    module.body = _EXPORT.sub(declare, _IMPORT.sub("", source))
    if other := _OTHER_SYNTAX.search(module.body):
        raise ValueError(f"{path}: only plain named imports and exports are bundled: {other[0]}")
    return module


def _wrapped(path: str, modules: Mapping[str, _Module]) -> str:
    """The module in a function of its own, which returns its exports."""
    module = modules[path]
    imports = "".join(
        f'const {{ {name} }} = modules["{source}"];\n'
        for name, source in module.imports.items()
        if name not in modules[source].variables
    )
    exports = ", ".join(module.exports)
    return f'modules["{path}"] = (() => {{\n{imports}{module.body}return {{ {exports} }};\n}})();'
