"""What a client of one OpenAPI document would miss in another, however each is spelled."""

import re
from dataclasses import dataclass, field

METHODS = ("get", "put", "post", "patch", "delete")
UPPER_LIMITS = ("maximum", "maxLength", "maxItems")
LOWER_LIMITS = ("minimum", "minLength", "minItems")
_TYPES = {str: "string", int: "integer", bool: "boolean", type(None): "null"}


@dataclass
class Shape:
    """A schema with its references followed and its branches merged."""

    names: set = field(default_factory=set)
    types: set = field(default_factory=set)
    values: set = field(default_factory=set)
    required: set = field(default_factory=set)
    parts: dict = field(default_factory=dict)
    limits: dict = field(default_factory=dict)

    def take(self, schema, document):
        if "$ref" in schema:
            name = schema["$ref"].rpartition("/")[2]
            self.names.add(name)
            self.take(document["components"]["schemas"][name], document)
        for key in ("allOf", "anyOf", "oneOf"):
            for branch in schema.get(key, []):
                self.take(branch, document)
        types = schema.get("type", [])
        values = [schema["const"]] if "const" in schema else schema.get("enum", [])
        self.types |= {types} if isinstance(types, str) else set(types)
        self.types |= {_TYPES[type(value)] for value in values}
        self.values |= set(values) - {None}
        self.required |= set(schema.get("required", []))
        self.parts |= {f".{name}": part for name, part in schema.get("properties", {}).items()}
        for key, label in (("items", "[]"), ("additionalProperties", "{}")):
            if schema.get(key) and isinstance(schema[key], dict):
                self.parts[label] = schema[key]
        self.limits |= {key: schema[key] for key in UPPER_LIMITS + LOWER_LIMITS if key in schema}
        return self


class Comparison:
    def __init__(self, then, now):
        self.then, self.now = then, now

    def losses(self):
        for path, operations in self.then["paths"].items():
            for method in filter(operations.get, METHODS):
                where = f"{method.upper()} {path}"
                if now := self.now["paths"].get(path, {}).get(method):
                    yield from self._operation(operations[method], now, where)
                else:
                    yield f"{where} has gone"

    def _operation(self, then, now, where):
        if then["operationId"] != now.get("operationId"):
            yield f"{where} is no longer called {then['operationId']}"
        for way in then.get("security", []):
            if way not in now.get("security", [{}]):
                yield f"{where} no longer takes the credentials {way}"
        yield from self._parameters(then, now, where)
        old_body, new_body = then.get("requestBody", {}), now.get("requestBody", {})
        if new_body.get("required") and not old_body.get("required"):
            yield f"{where} now requires a body"
        yield from self._content(old_body, new_body, f"{where} body", is_input=True)
        for status, old in then["responses"].items():
            if (new := now["responses"].get(status)) is None:
                yield f"{where} {status} has gone"
                continue
            for gone in sorted(_mentions(old) - _mentions(new)):
                yield f"{where} {status} no longer lists {gone}"
            yield from self._content(old, new, f"{where} {status}", is_input=False)

    def _parameters(self, then, now, where):
        old, new = (
            {f"{p['in']} parameter {p['name']}": p for p in operation.get("parameters", [])}
            for operation in (then, now)
        )
        for name in old:
            if name in new:
                schemas = old[name]["schema"], new[name]["schema"]
                yield from self._schema(*schemas, f"{where} {name}", is_input=True)
            else:
                yield f"{where} {name} has gone"
        for name in new:
            if new[name].get("required") and not old.get(name, {}).get("required"):
                yield f"{where} {name} is now required"

    def _content(self, then, now, where, is_input):
        for media_type, old in then.get("content", {}).items():
            if new := now.get("content", {}).get(media_type):
                yield from self._schema(old["schema"], new["schema"], where, is_input)
            else:
                yield f"{where} {media_type} has gone"

    def _schema(self, then, now, where, is_input):
        old, new = Shape().take(then, self.then), Shape().take(now, self.now)
        # Generated clients name their classes after these. An enum may be inline or named.
        if not old.values:
            yield from (f"{where} is no longer called {name}" for name in old.names - new.names)
        if new.values or not is_input:
            yield from (f"{where} has lost the value {v}" for v in sorted(old.values - new.values))
        yield from (_narrowed if is_input else _widened)(old, new, where)
        for label, part in old.parts.items():
            if label in new.parts:
                yield from self._schema(part, new.parts[label], where + label, is_input)
            else:
                yield f"{where}{label} has gone"


def _mentions(response):
    """Its headers, and the problem codes that its description names."""
    return {*response.get("headers", {}), *re.findall(r"`(\w+)`", response.get("description", ""))}


def _narrowed(old, new, where):
    """An input must accept all that it did."""
    yield from (f"{where}.{name} is now required" for name in sorted(new.required - old.required))
    taken = new.types | ({"integer"} if "number" in new.types else set())
    if new.types and (not old.types or old.types - taken):
        yield f"{where} now takes only {sorted(new.types)}"
    if new.values and not old.values:
        yield f"{where} now takes only {sorted(new.values)}"
    for key, limit in new.limits.items():
        tighter = min if key in UPPER_LIMITS else max
        if key in old.limits and tighter(limit, old.limits[key]) != old.limits[key]:
            yield f"{where} has a tighter {key}"


def _widened(old, new, where):
    """An answer must promise all that it did."""
    for name in sorted(old.required - new.required):
        if f".{name}" in new.parts:
            yield f"{where}.{name} may now be left out"
    expected = old.types | ({"integer"} if "number" in old.types else set())
    if old.types and (not new.types or new.types - expected):
        yield f"{where} may now be {sorted(new.types) or 'anything'}"


def losses(then, now):
    return list(Comparison(then, now).losses())
