"""The client that blocks."""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import wraps
from time import monotonic, sleep
from typing import Concatenate, ParamSpec, TypeVar

import httpx

from . import _routes
from ._flow import Flow, Send, Sleep
from ._pages import Items, Listing
from ._request import Server
from ._retry import RetryPolicy

P = ParamSpec("P")
T = TypeVar("T")


def method(
    route: Callable[Concatenate[RetryPolicy, P], Flow[T]],
) -> Callable[Concatenate["Daybit", P], T]:
    @wraps(route)
    def call(self: "Daybit", /, *args: P.args, **kwargs: P.kwargs) -> T:
        return self._run(route(self._retry, *args, **kwargs))

    return call


def list_method(
    route: Callable[Concatenate[RetryPolicy, P], Listing[T]],
) -> Callable[Concatenate["Daybit", P], Items[T]]:
    @wraps(route)
    def call(self: "Daybit", /, *args: P.args, **kwargs: P.kwargs) -> Items[T]:
        read_page = route(self._retry, *args, **kwargs)
        return Items(lambda after: self._run(read_page(after)))

    return call


class Daybit:
    """A client of one daybit. Make one and keep it: threads can share it.

    An `http` client of your own sets proxies, certificates and the like. It is left open.
    """

    def __init__(
        self,
        url: str,
        api_key: str,
        *,
        retry: RetryPolicy | None = None,
        http: httpx.Client | None = None,
    ) -> None:
        self._server = Server(url, api_key)
        self._retry = retry or RetryPolicy()
        self._http = http or httpx.Client()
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

    def close(self) -> None:
        if self._owns_http:
            self._http.close()

    def __enter__(self) -> "Daybit":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _run(self, flow: Flow[T]) -> T:
        answer = None
        while True:
            try:
                step = flow.send(answer)
            except StopIteration as finished:
                result: T = finished.value
                return result
            if isinstance(step, Sleep):
                sleep(step.seconds)
                answer = None
            else:
                answer = self._send(step)

    def _send(self, step: Send) -> httpx.Response | httpx.RequestError:
        request = self._server.build(self._http, step.request, step.timeout)
        ends = monotonic() + step.timeout
        try:
            with closing(self._http.send(request, stream=True)) as response:
                assert isinstance(response.stream, httpx.SyncByteStream)
                response.stream = TimedBody(response.stream, ends)
                response.read()
        except httpx.RequestError as error:
            return error
        return response


class TimedBody(httpx.SyncByteStream):
    """httpx times each read by itself, so without this a body could trickle in for ever."""

    def __init__(self, body: httpx.SyncByteStream, ends: float) -> None:
        self._body = body
        self._ends = ends

    def __iter__(self) -> Iterator[bytes]:
        for chunk in self._body:
            if monotonic() > self._ends:
                raise httpx.ReadTimeout("the answer came too slowly")
            yield chunk

    def close(self) -> None:
        self._body.close()
