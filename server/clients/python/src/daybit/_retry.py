"""Deadlines, and when a request is sent again."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic, time

import httpx

from ._errors import DaybitError, error_from_network, error_from_refusal
from ._flow import Flow, Send, Sleep
from ._request import Request

LONGEST_BACKOFF_SECONDS = 5.0
PASSING_STATUSES = {429, 502, 503, 504}
NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout)


@dataclass(frozen=True, kw_only=True)
class RetryPolicy:
    """How long a call may take, and how often it is tried. Times are in seconds."""

    attempts: int = 4
    """The most times that a request is sent. 1 turns retries off."""
    attempt_timeout: float = 10.0
    deadline: float = 30.0
    """For the whole call, with its attempts and waits. Each page of a list is a call."""
    backoff: float = 0.25
    """The longest first wait. It doubles with each retry."""

    def __post_init__(self) -> None:
        for name in ("attempts", "attempt_timeout", "deadline", "backoff"):
            if not getattr(self, name) > 0:
                raise ValueError(f"{name} must be more than 0, not {getattr(self, name)}")


class Call:
    """One call's attempts, and the time that it has left."""

    def __init__(self, policy: RetryPolicy) -> None:
        self._policy = policy
        self._monotonic_start = monotonic()
        self._wall_start = time()
        self._failures = 0
        self._backoff = policy.backoff

    def elapsed(self) -> float:
        """The monotonic clock can stop while a machine sleeps. The wall clock can be set back."""
        return max(self._seconds_awake(), time() - self._wall_start)

    def send_repeatable(self, request: Request) -> Flow[httpx.Response]:
        """For a request that does no more when it arrives twice."""
        return self._send_while(may_pass, request)

    def send_unrepeatable(self, request: Request) -> Flow[httpx.Response]:
        """Sends it again only if the server cannot have acted on it."""
        return self._send_while(had_no_effect, request)

    def send_once(self, request: Request) -> Flow[httpx.Response]:
        timeout = min(self._policy.attempt_timeout, self._seconds_left())
        if timeout <= 0:
            raise DaybitError("timeout", f"the deadline of {self._policy.deadline} s has passed")
        answer: httpx.Response | httpx.RequestError = yield Send(request, timeout)
        if isinstance(answer, httpx.RequestError):
            raise error_from_network(answer)
        if not answer.is_success:
            raise error_from_refusal(answer)
        return answer

    def back_off(self, failure: DaybitError) -> Flow[None]:
        """Waits before a retry. Raises the failure if there is no attempt or time left for one."""
        self._failures += 1
        wait = (failure.retry_after or 0) + random.uniform(self._backoff / 2, self._backoff)
        if self._failures >= self._policy.attempts or wait >= self._seconds_left():
            raise failure
        self._backoff = min(self._backoff * 2, LONGEST_BACKOFF_SECONDS)
        yield Sleep(wait)

    def _send_while(
        self, may_retry: Callable[[DaybitError], bool], request: Request
    ) -> Flow[httpx.Response]:
        while True:
            try:
                return (yield from self.send_once(request))
            except DaybitError as failure:
                if not may_retry(failure):
                    raise
                yield from self.back_off(failure)

    def _seconds_left(self) -> float:
        return self._policy.deadline - self._seconds_awake()

    def _seconds_awake(self) -> float:
        return monotonic() - self._monotonic_start


def may_pass(failure: DaybitError) -> bool:
    return failure.status is None or failure.status in PASSING_STATUSES


def had_no_effect(failure: DaybitError) -> bool:
    return failure.status == 429 or isinstance(failure.__cause__, NEVER_SENT)
