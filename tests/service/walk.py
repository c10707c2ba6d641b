"""Calls for every operation of the OpenAPI document, so that a test covers routes yet to come."""

import json
import re
from itertools import product
from typing import Any, NamedTuple
from urllib.parse import quote, urlencode

from tienlen_service.openapi import document


class Call(NamedTuple):
    method: str
    route: str
    """As the document has it, without `/api/v1`."""
    url: str
    body: Any
    id: str | None
    """Which of the given ids it names, in its path, its query or its body."""

    def by(self, client):
        return client.call(self.method, self.url, self.body)

    def naming(self, other):
        """The same call, about another id."""
        body = json.loads(json.dumps(self.body).replace(self.id, other))
        return self._replace(url=self.url.replace(self.id, other), body=body, id=other)


def calls(ids, usernames):
    """Reads come first. `ids` has a list of ids for each kind of thing, such as `games`.

    Each operation is called plainly, and then with each value of one parameter at a time.
    """
    described = json.loads(document())
    walk = _Walk(described["components"]["schemas"], ids, usernames)
    found = [
        call
        for path, item in described["paths"].items()
        for method, operation in item.items()
        for call in walk.calls(method.upper(), path.removeprefix("/api/v1"), operation)
    ]
    return sorted(found, key=lambda call: call.method != "GET")


class _Walk(NamedTuple):
    schemas: dict
    ids: dict
    usernames: list

    def calls(self, method, route, operation):
        parameters = operation.get("parameters", [])
        in_path = {p["name"]: p["schema"] for p in parameters if p["in"] == "path"}
        in_query = {p["name"]: p["schema"] for p in parameters if p["in"] == "query"}
        needed = {p["name"] for p in parameters if p["in"] == "query" and p.get("required")}
        query = {name: self.sample(in_query[name]) for name in needed}
        body, fields = self.body_of(operation)
        choices = [self.in_path(route, name, schema) for name, schema in in_path.items()]
        for parts in product(*choices):
            named = dict(zip(in_path, parts, strict=True))
            path = route.format(**{name: quote(str(part)) for name, part in named.items()})
            # Where a path names a thing, access to that is what matters, whatever the filters.
            filters = {} if self.id_among(parts) else in_query
            queries = [{name: v} for name, each in filters.items() for v in self.values(name, each)]
            bodies = [{name: id} for name in fields for id in self.of_kind(f"{name}s")]
            for asked, sent in [({}, {}), *((q, {}) for q in queries), *(({}, b) for b in bodies)]:
                url = f"{path}?{urlencode(query | asked)}".removesuffix("?")
                id = self.id_among([*parts, *asked.values(), *sent.values()])
                yield Call(method, route, url, body | sent if sent else body, id)

    def of_kind(self, kind):
        """For a kind that is not known, every id."""
        return self.ids.get(kind) or [id for some in self.ids.values() for id in some]

    def id_among(self, values):
        return next((value for value in values if value in self.of_kind(None)), None)

    def in_path(self, route, name, schema):
        if schema.get("format") == "uuid":
            return self.of_kind(re.search(rf"([^/]*)/{{{name}}}", route)[1])
        return [1] if schema["type"] == "integer" else self.usernames

    def values(self, name, schema):
        if schema.get("format") == "uuid":
            return self.of_kind(f"{name}s")
        if schema.get("type") == "boolean":
            return ["true", "false"]
        if "enum" in schema:
            return schema["enum"]
        is_text = schema.get("type") == "string" and "format" not in schema
        return self.usernames if is_text else []

    def body_of(self, operation):
        """One that is valid, and the names of its fields that take an id."""
        content = operation.get("requestBody", {}).get("content", {}).get("application/json")
        if not content:
            return None, []
        schema = self.resolved(content["schema"])
        examples = [example["value"] for example in content.get("examples", {}).values()]
        fields = schema.get("properties", {})
        takes_id = [name for name, field in fields.items() if field.get("format") == "uuid"]
        return examples[0] if examples else self.sample(schema), takes_id

    def sample(self, schema):
        schema = self.resolved(schema)
        if "enum" in schema:
            return schema["enum"][0]
        if "properties" in schema:
            fields = schema["properties"]
            return {name: self.sample(fields[name]) for name in schema.get("required", [])}
        plain = {"string": self.usernames[0], "integer": 1, "boolean": True, "array": []}
        return plain.get(str(schema.get("type")), {})

    def resolved(self, schema):
        (schema,) = schema.get("allOf", [schema])
        return self.schemas[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
