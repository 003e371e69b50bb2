"""The client for asyncio."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import httpx

from . import _routes
from ._flow import Flow, Send, Sleep
from ._pages import AsyncItems, Listing
from ._request import Server
from ._retry import RetryPolicy

P = ParamSpec("P")
T = TypeVar("T")


def method(
    route: Callable[Concatenate[RetryPolicy, P], Flow[T]],
) -> Callable[Concatenate["AsyncDaybit", P], Coroutine[Any, Any, T]]:
    @wraps(route)
    async def call(self: "AsyncDaybit", /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._run(route(self._retry, *args, **kwargs))

    return call


def list_method(
    route: Callable[Concatenate[RetryPolicy, P], Listing[T]],
) -> Callable[Concatenate["AsyncDaybit", P], AsyncItems[T]]:
    @wraps(route)
    def call(self: "AsyncDaybit", /, *args: P.args, **kwargs: P.kwargs) -> AsyncItems[T]:
        read_page = route(self._retry, *args, **kwargs)
        return AsyncItems(lambda after: self._run(read_page(after)))

    return call


class AsyncDaybit:
    """A client of one daybit. Make one and keep it: the tasks of one event loop can share it.

    An `http` client of your own sets proxies, certificates and the like. It is left open.
    """

    def __init__(
        self,
        url: str,
        api_key: str,
        *,
        retry: RetryPolicy | None = None,
        http: httpx.AsyncClient | None = None,
    ) -> None:
        self._server = Server(url, api_key)
        self._retry = retry or RetryPolicy()
        self._http = http or httpx.AsyncClient()
        self._owns_http = http is None

    state = method(_routes.state)
    check_in = method(_routes.check_in)
    check_in_batch = method(_routes.check_in_batch)
    make_up = method(_routes.make_up)
    add_activity = method(_routes.add_activity)
    adjust = method(_routes.adjust)
    purchase = method(_routes.purchase)
    update_settings = method(_routes.update_settings)
    leaderboard = method(_routes.leaderboard)
    request = method(_routes.request)
    ledger = list_method(_routes.ledger)
    feed = list_method(_routes.feed)
    users = list_method(_routes.users)

    async def aclose(self) -> None:
        if self._owns_http:
            await self._http.aclose()

    async def __aenter__(self) -> "AsyncDaybit":
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()

    async def _run(self, flow: Flow[T]) -> T:
        answer = None
        while True:
            try:
                step = flow.send(answer)
            except StopIteration as finished:
                result: T = finished.value
                return result
            if isinstance(step, Sleep):
                await asyncio.sleep(step.seconds)
                answer = None
            else:
                answer = await self._send(step)

    async def _send(self, step: Send) -> httpx.Response | httpx.RequestError:
        request = self._server.build(self._http, step.request, step.timeout)
        try:
            return await asyncio.wait_for(self._http.send(request), step.timeout)
        except asyncio.TimeoutError:
            return httpx.TimeoutException("the answer came too slowly")
        except httpx.RequestError as error:
            return error
