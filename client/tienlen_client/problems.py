"""The service's refusals, as exceptions."""

from typing import Any, ClassVar

import httpx


class ApiError(Exception):
    """`errors` has a subclass for each code. A code that it lacks raises this class itself."""

    _by_code: ClassVar[dict[str, type["ApiError"]]] = {}

    def __init_subclass__(cls, code: str = "") -> None:
        if code:
            ApiError._by_code[code] = cls

    def __init__(self, status: int, problem: dict[str, Any]) -> None:
        super().__init__(status, problem)
        self.status, self.problem = status, problem
        # OAuth's routes have their own names for these two.
        self.code: str = problem.get("code") or problem.get("error", "")
        self.detail: str = problem.get("detail") or problem.get("error_description", self.code)

    def __str__(self) -> str:
        return self.detail or f"The service answered with status {self.status}."

    @staticmethod
    def of(response: httpx.Response) -> "ApiError":
        # A proxy's own error page is not JSON.
        problem = response.json() if "json" in response.headers.get("content-type", "") else {}
        kind = ApiError._by_code.get(problem.get("code", ""), ApiError)
        return kind(response.status_code, problem)
