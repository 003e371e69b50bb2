"""Lists that come a page at a time."""

from collections.abc import AsyncIterator, Callable
from dataclasses import replace
from typing import Generic, TypeVar

import httpx

from .._pages import Page
from .._request import Request
from .call import AsyncCall

T = TypeVar("T")


class AsyncItems(Generic[T]):
    """Iterates over a list, and reads each page when it is reached."""

    def __init__(
        self,
        new_call: Callable[[], AsyncCall],
        first: Request,
        parse_page: Callable[[httpx.Response], Page[T]],
    ) -> None:
        self._new_call = new_call
        self._first = first
        self._parse_page = parse_page

    async def pages(self) -> AsyncIterator[Page[T]]:
        request = self._first
        while True:
            response = await self._new_call().send_idempotent(request)
            page = self._parse_page(response)
            yield page
            if page.is_last:
                return
            request = replace(request, query={**request.query, "after": page.next})

    async def __aiter__(self) -> AsyncIterator[T]:
        async for page in self.pages():
            for item in page.items:
                yield item
