"""Lists that come a page at a time."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from ._flow import Flow
from ._request import Request, parse
from ._retry import Call, RetryPolicy
from .models import Event, EventPage, State, UserPage

T = TypeVar("T")


@dataclass(frozen=True)
class Page(Generic[T]):
    items: list[T]
    next: str | None
    """Pass this as `after` to go on. For events it is always given."""
    is_last: bool


Listing = Callable[[str | None], Flow[Page[T]]]
"""Reads the page after a cursor, or else the first one that was asked for."""


def event_listing(policy: RetryPolicy, first: Request) -> Listing[Event]:
    def read(after: str | None) -> Flow[Page[Event]]:
        response = yield from Call(policy).send_repeatable(continued(first, after))
        page = parse(EventPage, response)
        return Page(items=page.events, next=page.next, is_last=not page.events)

    return read


def user_listing(policy: RetryPolicy, first: Request) -> Listing[State]:
    def read(after: str | None) -> Flow[Page[State]]:
        response = yield from Call(policy).send_repeatable(continued(first, after))
        page = parse(UserPage, response)
        # Unlike a page of events, this one can be empty before the end.
        return Page(items=page.users, next=page.next, is_last=page.next is None)

    return read


def continued(first: Request, after: str | None) -> Request:
    return first if after is None else replace(first, query={**first.query, "after": after})


class Items(Generic[T]):
    """Iterates over a list, and reads each page when it is reached."""

    def __init__(self, read: Callable[[str | None], Page[T]]) -> None:
        self._read = read

    def pages(self) -> Iterator[Page[T]]:
        page = self._read(None)
        yield page
        while not page.is_last:
            page = self._read(page.next)
            yield page

    def __iter__(self) -> Iterator[T]:
        for page in self.pages():
            yield from page.items


class AsyncItems(Generic[T]):
    """Iterates over a list with `async for`, and reads each page when it is reached."""

    def __init__(self, read: Callable[[str | None], Awaitable[Page[T]]]) -> None:
        self._read = read

    async def pages(self) -> AsyncIterator[Page[T]]:
        page = await self._read(None)
        yield page
        while not page.is_last:
            page = await self._read(page.next)
            yield page

    async def __aiter__(self) -> AsyncIterator[T]:
        async for page in self.pages():
            for item in page.items:
                yield item
