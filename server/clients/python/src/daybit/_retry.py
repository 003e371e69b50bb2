"""Decides whether a request is sent again, and how long a call may wait."""

import random
from dataclasses import dataclass
from time import monotonic, time

import httpx

from ._errors import DaybitError

LONGEST_BACKOFF_SECONDS = 5.0
TRANSIENT_STATUSES = {429, 502, 503, 504}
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


class RetryBudget:
    """The attempts and the time that one call has left."""

    def __init__(self, policy: RetryPolicy) -> None:
        self._policy = policy
        self._monotonic_start = monotonic()
        self._wall_start = time()
        self._failures = 0
        self._backoff = policy.backoff

    def elapsed(self) -> float:
        """The monotonic clock can stop while a machine sleeps. The wall clock can be set back."""
        return max(self._seconds_awake(), time() - self._wall_start)

    def next_timeout(self) -> float:
        """How long the next attempt may take. Raises if the deadline has passed."""
        timeout = min(self._policy.attempt_timeout, self._seconds_left())
        if timeout <= 0:
            raise DaybitError("timeout", f"the deadline of {self._policy.deadline} s has passed")
        return timeout

    def wait_after(self, failure: DaybitError) -> float:
        """How long to wait for a retry. Raises the failure if no attempt or no time is left."""
        self._failures += 1
        wait = (failure.retry_after or 0) + random.uniform(self._backoff / 2, self._backoff)
        if self._failures >= self._policy.attempts or wait >= self._seconds_left():
            raise failure
        self._backoff = min(self._backoff * 2, LONGEST_BACKOFF_SECONDS)
        return wait

    def _seconds_left(self) -> float:
        return self._policy.deadline - self._seconds_awake()

    def _seconds_awake(self) -> float:
        return monotonic() - self._monotonic_start


def is_transient(failure: DaybitError) -> bool:
    return failure.status is None or failure.status in TRANSIENT_STATUSES


def had_no_effect(failure: DaybitError) -> bool:
    return failure.status == 429 or isinstance(failure.__cause__, NEVER_SENT)
