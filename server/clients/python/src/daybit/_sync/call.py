# Generated from _async/call.py by `./check generate`. Do not edit.
"""One call of a client's method, which may send several requests."""

from collections.abc import Callable

import httpx

from .._errors import DaybitError, error_from_network, error_from_response
from .._request import Request
from .._retry import RetryBudget, RetryPolicy, had_no_effect, is_transient
from .._transport import Transport


class Call:
    """Sends requests that share one deadline and one count of attempts."""

    def __init__(self, transport: Transport, policy: RetryPolicy) -> None:
        self._transport = transport
        self._budget = RetryBudget(policy)

    def elapsed(self) -> float:
        return self._budget.elapsed()

    def send_idempotent(self, request: Request) -> httpx.Response:
        """Retries any transient failure. The request must be harmless if it arrives twice."""
        return self._send_while(is_transient, request)

    def send_at_most_once(self, request: Request) -> httpx.Response:
        """Retries only if the server cannot have acted on the request."""
        return self._send_while(had_no_effect, request)

    def attempt(self, request: Request) -> httpx.Response:
        """Sends the request with no retry."""
        try:
            response = self._transport.send(request, self._budget.next_timeout())
        except httpx.RequestError as cause:
            raise error_from_network(cause) from cause
        if not response.is_success:
            raise error_from_response(response)
        return response

    def back_off(self, failure: DaybitError) -> None:
        """Waits before a retry. Raises the failure if no attempt or no time is left."""
        self._transport.sleep(self._budget.wait_after(failure))

    def _send_while(
        self, may_retry: Callable[[DaybitError], bool], request: Request
    ) -> httpx.Response:
        while True:
            try:
                return self.attempt(request)
            except DaybitError as failure:
                if not may_retry(failure):
                    raise
                self.back_off(failure)
