"""One page of a list, and how each kind of page is read from an answer."""

from dataclasses import dataclass
from typing import Generic, TypeVar

import httpx

from ._request import parse
from .models import (
    Event,
    EventPage,
    Group,
    GroupMember,
    GroupPage,
    GroupSummary,
    ItemCode,
    OwnGroup,
    OwnGroups,
    State,
    UserCodes,
    UserPage,
)

T = TypeVar("T")


@dataclass(frozen=True)
class Page(Generic[T]):
    items: list[T]
    next: str | None
    """Pass this as `after` to read the next page. A page of events always has one."""
    is_last: bool


def parse_event_page(response: httpx.Response) -> Page[Event]:
    page = parse(EventPage, response)
    return Page(items=page.events, next=page.next, is_last=not page.events)


def parse_user_page(response: httpx.Response) -> Page[State]:
    page = parse(UserPage, response)
    # Unlike a page of events, this one can be empty before the end.
    return Page(items=page.users, next=page.next, is_last=page.next is None)


def parse_code_page(response: httpx.Response) -> Page[ItemCode]:
    page = parse(UserCodes, response)
    return Page(items=page.codes, next=page.next, is_last=page.next is None)


def parse_group_page(response: httpx.Response) -> Page[GroupSummary]:
    page = parse(GroupPage, response)
    return Page(items=page.groups, next=page.next, is_last=page.next is None)


def parse_member_page(response: httpx.Response) -> Page[GroupMember]:
    page = parse(Group, response)
    return Page(items=page.members, next=page.next, is_last=page.next is None)


def parse_own_group_page(response: httpx.Response) -> Page[OwnGroup]:
    page = parse(OwnGroups, response)
    return Page(items=page.groups, next=page.next, is_last=page.next is None)
