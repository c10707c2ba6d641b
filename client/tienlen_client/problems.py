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
        problem = _problem_in(response)
        kind = ApiError._by_code.get(problem.get("code", ""), ApiError)
        return kind(response.status_code, problem)

    @staticmethod
    def not_the_service(status: int = 200) -> "ApiError":
        return ApiError(status, {"detail": "This answer is not from a Tiến Lên service."})


def _problem_in(response: httpx.Response) -> dict[str, Any]:
    """Empty for a proxy's own error, which can have any shape."""
    if response.has_redirect_location:
        return {"detail": f"This address redirects to {response.headers['Location']!r}."}
    try:
        body = response.json()
    except ValueError:
        return {}
    is_ours = isinstance(body, dict) and all(
        isinstance(body.get(name, ""), str) for name in ("code", "detail", "error")
    )
    return body if is_ours else {}
