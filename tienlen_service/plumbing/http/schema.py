"""A drf-spectacular schema class that also describes the body of a DELETE."""

from typing import Any

from drf_spectacular.openapi import AutoSchema


class Schema(AutoSchema):
    def _get_request_body(self, direction: Any = "request") -> Any:
        """drf-spectacular leaves out the body of a DELETE, and `DELETE /me` needs its password."""
        serializer = self.get_request_serializer()
        if self.method == "DELETE" and serializer:
            schema = self.resolve_serializer(serializer, direction).ref
            return {"content": {"application/json": {"schema": schema}}}
        return super()._get_request_body(direction)  # type: ignore[no-untyped-call]
