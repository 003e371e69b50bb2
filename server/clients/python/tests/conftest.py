import asyncio
import inspect
from contextlib import ExitStack, contextmanager
from uuid import uuid4

import httpx
import pytest
from proxy import Proxy
from servers import API_KEY, NOON, PATIENCE_SECONDS, SUB_PATH, new_http, run_daybit, run_site

from daybit import AsyncDaybit, AsyncItems, Daybit, RetryPolicy

CONFIG = """
[make_up]
cost = 5

[shop.freeze]
price = 200
gives = { freezes = 1 }

[tracks.lessons]
goal = 50
late_minutes = 1440
rewards = { daily = [7] }
"""

HOURS_BY_ZONE = {"America/Vancouver": -7}

QUICK_RETRIES = {"backoff": 0.001, "attempt_timeout": PATIENCE_SECONDS, "deadline": 600}


class Awaited:
    """Makes the async client and its lists block, so that one test serves both clients."""

    def __init__(self, target, loop):
        self._target = target
        self._loop = loop

    def __getattr__(self, name):
        def call(*args, **kwargs):
            result = getattr(self._target, name)(*args, **kwargs)
            if isinstance(result, AsyncItems) or inspect.isasyncgen(result):
                return Awaited(result, self._loop)
            return self._loop.run_until_complete(result)

        return call

    def __iter__(self):
        async def collect():
            return [item async for item in self._target]

        return iter(self._loop.run_until_complete(collect()))


@contextmanager
def blocking_client(url, api_key, retry):
    with new_http() as http, Daybit(url, api_key, retry=retry, http=http) as client:
        yield client


@contextmanager
def async_client(url, api_key, retry):
    loop = asyncio.new_event_loop()
    http = new_http(httpx.AsyncClient)
    try:
        yield Awaited(AsyncDaybit(url, api_key, retry=retry, http=http), loop)
    finally:
        loop.run_until_complete(http.aclose())
        loop.run_until_complete(loop.shutdown_asyncgens())
        loop.close()


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with run_daybit(tmp_path_factory.mktemp("daybit"), CONFIG, HOURS_BY_ZONE) as server:
        yield server


@pytest.fixture
def server(shared_server):
    shared_server.set_clock(NOON)
    return shared_server


@pytest.fixture
def proxy(server):
    proxy = Proxy(server)
    with run_site(proxy.handle) as origin:
        proxy.url = origin + SUB_PATH
        yield proxy


@pytest.fixture(params=[blocking_client, async_client])
def connect(request, proxy):
    """Makes a client that goes through the proxy. A test runs once with each kind."""
    with ExitStack() as clients:

        def connect(url=proxy.url, api_key=API_KEY, **policy):
            retry = RetryPolicy(**(QUICK_RETRIES | policy))
            return clients.enter_context(request.param(url, api_key, retry))

        yield connect


@pytest.fixture
def client(connect):
    return connect()


@pytest.fixture
def user():
    return f"user-{uuid4().hex}"
