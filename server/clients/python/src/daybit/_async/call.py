"""One call of a client's method, which may send several requests."""

from collections.abc import Callable

import httpx

from .._errors import DaybitError, error_from_network, error_from_response
from .._request import Request
from .._retry import RetryBudget, RetryPolicy, had_no_effect, is_transient
from .._transport import AsyncTransport


class AsyncCall:
    """Sends requests that share one deadline and one count of attempts."""

    def __init__(self, transport: AsyncTransport, policy: RetryPolicy) -> None:
        self._transport = transport
        self._budget = RetryBudget(policy)

    def elapsed(self) -> float:
        return self._budget.elapsed()

    async def send_idempotent(self, request: Request) -> httpx.Response:
        """Retries any transient failure. The request must be harmless if it arrives twice."""
        return await self._send_while(is_transient, request)

    async def send_at_most_once(self, request: Request) -> httpx.Response:
        """Retries only if the server cannot have acted on the request."""
        return await self._send_while(had_no_effect, request)

    async def attempt(self, request: Request) -> httpx.Response:
        """Sends the request with no retry."""
        try:
            response = await self._transport.send(request, self._budget.next_timeout())
        except httpx.RequestError as cause:
            raise error_from_network(cause) from cause
        if not response.is_success:
            raise error_from_response(response)
        return response

    async def back_off(self, failure: DaybitError) -> None:
        """Waits before a retry. Raises the failure if no attempt or no time is left."""
        await self._transport.sleep(self._budget.wait_after(failure))

    async def _send_while(
        self, may_retry: Callable[[DaybitError], bool], request: Request
    ) -> httpx.Response:
        while True:
            try:
                return await self.attempt(request)
            except DaybitError as failure:
                if not may_retry(failure):
                    raise
                await self.back_off(failure)
