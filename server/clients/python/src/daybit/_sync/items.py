# Generated from _async/items.py by `./check generate`. Do not edit.
"""Lists that come a page at a time."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Generic, TypeVar

import httpx

from .._pages import Page
from .._request import Request
from .call import Call

T = TypeVar("T")


class Items(Generic[T]):
    """Iterates over a list, and reads each page when it is reached."""

    def __init__(
        self,
        new_call: Callable[[], Call],
        first: Request,
        parse_page: Callable[[httpx.Response], Page[T]],
    ) -> None:
        self._new_call = new_call
        self._first = first
        self._parse_page = parse_page

    def pages(self) -> Iterator[Page[T]]:
        request = self._first
        while True:
            response = self._new_call().send_idempotent(request)
            page = self._parse_page(response)
            yield page
            if page.is_last:
                return
            request = replace(request, query={**request.query, "after": page.next})

    def __iter__(self) -> Iterator[T]:
        for page in self.pages():
            for item in page.items:
                yield item
