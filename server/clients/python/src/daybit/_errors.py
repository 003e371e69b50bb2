import httpx
from pydantic import ValidationError

from .models import Problem

QUOTED_CHARACTERS = 200


class DaybitError(Exception):
    """A call that was refused, or that got no usable answer."""

    code: str
    """The server's code, or else `unreachable`, `timeout` or `unexpected_answer`."""
    detail: str
    status: int | None
    """None if no answer came."""
    retry_after: int | None
    """The seconds that the server asked to be left alone for."""

    def __init__(
        self, code: str, detail: str, status: int | None = None, retry_after: int | None = None
    ) -> None:
        # Task queues pickle errors, which makes them again from these arguments.
        super().__init__(code, detail, status, retry_after)
        self.code = code
        self.detail = detail
        self.status = status
        self.retry_after = retry_after

    def __str__(self) -> str:
        return f"{self.code}: {self.detail}"


def error_from_response(response: httpx.Response) -> DaybitError:
    status = response.status_code
    header = response.headers.get("Retry-After", "")
    retry_after = int(header) if header.isdecimal() else None
    try:
        problem = Problem.model_validate_json(response.content)
    except ValidationError:
        detail = f"status {status}, and not from daybit: {response.text[:QUOTED_CHARACTERS]!r}"
        return DaybitError("unexpected_answer", detail, status, retry_after)
    return DaybitError(problem.code, problem.detail, status, retry_after)


def error_from_network(cause: httpx.RequestError) -> DaybitError:
    code = "timeout" if isinstance(cause, httpx.TimeoutException) else "unreachable"
    return DaybitError(code, f"daybit did not answer: {cause!r}")
