"""The routes, each written once. Both clients make their methods from these functions."""

from collections.abc import Iterable, Mapping
from datetime import date, datetime
from uuid import uuid4

import httpx

from . import models
from ._flow import Flow
from ._keep_day import send_batch, send_check_in
from ._pages import Listing, event_listing, user_listing
from ._request import M, Query, Request, UserId, fill_route, parse
from ._retry import Call, RetryPolicy


def state(
    policy: RetryPolicy,
    /,
    user: UserId,
    *,
    month: str | None = None,
    zone: str | None = None,
    track: str | None = None,
) -> Flow[models.State]:
    """Reads a user's streak, balances and month. A month is written as `2026-08`."""
    query = {"month": month, "zone": zone, "track": track}
    return _ask(policy, Request("GET", _user_path(user), query), models.State)


def check_in(
    policy: RetryPolicy,
    /,
    user: UserId,
    *,
    zone: str | None = None,
    day: date | None = None,
    at: datetime | None = None,
    source: str | None = None,
    track: str | None = None,
) -> Flow[models.Outcome]:
    """Checks the user's today, and pays for it once. `zone` is used only if they have none yet."""
    body = models.CheckIn(zone=zone, day=day, at=at, source=source)
    response = yield from send_check_in(Call(policy), user, body, track)
    return parse(models.Outcome, response)


def check_in_batch(
    policy: RetryPolicy, /, check_ins: Iterable[models.BatchCheckIn], *, track: str | None = None
) -> Flow[list[models.BatchResult]]:
    """Checks in up to 1,000 users. An item that fails raises nothing: its result has a `code`."""
    batch = models.BatchCheckIns(check_ins=list(check_ins), track=track)
    response = yield from send_batch(Call(policy), batch)
    return parse(models.BatchResults, response).results


def make_up(
    policy: RetryPolicy,
    /,
    user: UserId,
    day: date,
    *,
    price: models.Price | None = None,
    zone: str | None = None,
    reason: str | None = None,
    source: str | None = None,
    dry_run: bool | None = None,
    track: str | None = None,
) -> Flow[models.Outcome]:
    """Checks a past day. With `price`, it is refused if it would cost anything else."""
    body = models.MakeUp(
        day=day, price=price, zone=zone, reason=reason, source=source, dry_run=dry_run
    )
    path = _user_path(user) + "/make-ups"
    return _ask(policy, Request("POST", path, {"track": track}, body), models.Outcome)


def add_activity(
    policy: RetryPolicy,
    /,
    user: UserId,
    amount: int,
    *,
    at: datetime | None = None,
    zone: str | None = None,
    source: str | None = None,
    idempotency_key: str | None = None,
    track: str | None = None,
) -> Flow[models.Outcome]:
    """Adds to a day's progress, and checks the day once that reaches the track's goal."""
    body = models.Activity(amount=amount, at=at, zone=zone, source=source)
    path = _user_path(user) + "/activities"
    headers = _key_header(idempotency_key)
    return _ask(policy, Request("POST", path, {"track": track}, body, headers), models.Outcome)


def adjust(
    policy: RetryPolicy,
    /,
    user: UserId,
    *,
    reason: str,
    points: int | None = None,
    freezes: int | None = None,
    cards: int | None = None,
    items: dict[str, int] | None = None,
    source: str | None = None,
    idempotency_key: str | None = None,
    track: str | None = None,
) -> Flow[models.State]:
    """Adds to the user's balances, or takes from them with negative amounts."""
    body = models.Adjustment(
        reason=reason, points=points, freezes=freezes, cards=cards, items=items, source=source
    )
    path = _user_path(user) + "/adjustments"
    headers = _key_header(idempotency_key)
    return _ask(policy, Request("POST", path, {"track": track}, body, headers), models.State)


def purchase(
    policy: RetryPolicy,
    /,
    user: UserId,
    offer: str,
    *,
    price: int | None = None,
    idempotency_key: str | None = None,
    track: str | None = None,
) -> Flow[models.State]:
    """Buys an offer of the shop. With `price`, it is refused if it would cost anything else."""
    body = models.Purchase(offer=offer, price=price)
    path = _user_path(user) + "/purchases"
    headers = _key_header(idempotency_key)
    return _ask(policy, Request("POST", path, {"track": track}, body, headers), models.State)


def update_settings(
    policy: RetryPolicy, /, user: UserId, settings: models.SettingsPatch
) -> Flow[models.State]:
    """Changes only the settings that were given. `name=None` removes the name."""
    path = _user_path(user) + "/settings"
    return _ask(policy, Request("PATCH", path, body=settings), models.State)


def leaderboard(
    policy: RetryPolicy,
    /,
    *,
    by: str | None = None,
    limit: int | None = None,
    track: str | None = None,
) -> Flow[list[models.Entry]]:
    """Ranks users by `current`, `longest`, `month` or `points`."""
    query = {"by": by, "limit": limit, "track": track}
    board = yield from _ask(policy, Request("GET", "/v1/leaderboard", query), models.Leaderboard)
    return board.entries


def ledger(
    policy: RetryPolicy, /, user: UserId, *, after: str | None = None, page_size: int | None = None
) -> Listing[models.Event]:
    """Lists a user's events, oldest first."""
    path = _user_path(user) + "/ledger"
    return event_listing(policy, Request("GET", path, {"after": after, "limit": page_size}))


def feed(
    policy: RetryPolicy,
    /,
    *,
    types: list[str] | None = None,
    since: datetime | None = None,
    after: str | None = None,
    page_size: int | None = None,
) -> Listing[models.Event]:
    """Lists everyone's events, and ends when it has caught up."""
    names = None if types is None else ",".join(types)
    query: Query = {"type": names, "from": since, "after": after, "limit": page_size}
    return event_listing(policy, Request("GET", "/v1/events", query))


def users(
    policy: RetryPolicy,
    /,
    *,
    name: str | None = None,
    checked_today: bool | None = None,
    min_streak: int | None = None,
    after: str | None = None,
    page_size: int | None = None,
) -> Listing[models.State]:
    """Lists the stored users who pass every filter."""
    query = {
        "name": name,
        "checked_today": checked_today,
        "min_streak": min_streak,
        "after": after,
        "limit": page_size,
    }
    return user_listing(policy, Request("GET", "/v1/users", query))


def request(
    policy: RetryPolicy,
    /,
    method: str,
    route: str,
    *,
    path: Mapping[str, str | int | date] | None = None,
    query: Query | None = None,
    body: object = None,
    headers: Mapping[str, str] | None = None,
) -> Flow[httpx.Response]:
    """Calls any route, such as `/v1/users/{user}/boost`, with `path` filling its braces.

    `body` is a model or plain data. A write that may have arrived is never sent again.
    """
    to_send = Request(method, fill_route(route, path or {}), query or {}, body, headers or {})
    if method.upper() == "GET":
        return Call(policy).send_repeatable(to_send)
    return Call(policy).send_unrepeatable(to_send)


def _ask(policy: RetryPolicy, repeatable: Request, answer: type[M]) -> Flow[M]:
    response = yield from Call(policy).send_repeatable(repeatable)
    return parse(answer, response)


def _user_path(user: UserId) -> str:
    return fill_route("/v1/users/{user}", {"user": user})


def _key_header(key: str | None) -> dict[str, str]:
    if key is None:
        key = str(uuid4())
    # The server takes the quotes off. They keep spaces at the key's ends.
    return {"Idempotency-Key": f'"{key}"'}
