"""Sends one request within a time limit.

This is the only code that is written twice, because threads and asyncio limit time differently.
"""

import asyncio
from collections.abc import Iterator
from contextlib import closing
from time import monotonic, sleep

import httpx

from ._request import Request, Server


class AsyncTransport:
    def __init__(self, server: Server, http: httpx.AsyncClient | None) -> None:
        self._server = server
        self._http = http or httpx.AsyncClient()
        self._owns_http = http is None

    async def send(self, request: Request, timeout: float) -> httpx.Response:
        built = self._server.build(self._http, request, timeout)
        try:
            return await asyncio.wait_for(self._http.send(built), timeout)
        except asyncio.TimeoutError:
            raise httpx.TimeoutException("the answer came too slowly") from None

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    async def aclose(self) -> None:
        if self._owns_http:
            await self._http.aclose()


class Transport:
    def __init__(self, server: Server, http: httpx.Client | None) -> None:
        self._server = server
        self._http = http or httpx.Client()
        self._owns_http = http is None

    def send(self, request: Request, timeout: float) -> httpx.Response:
        built = self._server.build(self._http, request, timeout)
        ends = monotonic() + timeout
        with closing(self._http.send(built, stream=True)) as response:
            assert isinstance(response.stream, httpx.SyncByteStream)
            response.stream = TimedBody(response.stream, ends)
            response.read()
        return response

    def sleep(self, seconds: float) -> None:
        sleep(seconds)

    def close(self) -> None:
        if self._owns_http:
            self._http.close()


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
