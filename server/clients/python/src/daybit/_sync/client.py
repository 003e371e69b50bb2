# Generated from _async/client.py by `./check generate`. Do not edit.
"""The client, with a method for each of the common routes."""

from collections.abc import Iterable, Mapping
from datetime import date, datetime

import httpx

from .. import models
from .._pages import (
    parse_code_page,
    parse_event_page,
    parse_group_page,
    parse_member_page,
    parse_own_group_page,
    parse_user_page,
)
from .._request import (
    M,
    Query,
    Request,
    Server,
    UserId,
    as_id,
    fill_route,
    group_path,
    idempotency_header,
    item_path,
    parse,
    user_path,
)
from .._retry import RetryPolicy
from .._transport import Transport
from .call import Call
from .check_ins import send_batch, send_check_in
from .items import Items


class Daybit:
    """A client of one daybit. Make one and keep it.

    Threads can share the blocking client, and the tasks of one event loop can share the async one.
    Pass your own `http` client to set proxies, certificates and the like. It is left open.
    """

    def __init__(
        self,
        url: str,
        api_key: str,
        *,
        retry: RetryPolicy | None = None,
        http: httpx.Client | None = None,
    ) -> None:
        self._transport = Transport(Server(url, api_key), http)
        self._retry = retry or RetryPolicy()

    def state(
        self,
        user: UserId,
        *,
        month: str | None = None,
        zone: str | None = None,
        track: str | None = None,
    ) -> models.State:
        """Reads a user's streak, balances and month. A month is written as `2026-08`."""
        query = {"month": month, "zone": zone, "track": track}
        request = Request("GET", user_path(user), query)
        return self._send(request, models.State)

    def check_in(
        self,
        user: UserId,
        *,
        zone: str | None = None,
        day: date | None = None,
        at: datetime | None = None,
        source: str | None = None,
        track: str | None = None,
    ) -> models.Outcome:
        """Checks the user's today, and pays for it once. `zone` is for a user who has none yet."""
        body = models.CheckIn(zone=zone, day=day, at=at, source=source)
        response = send_check_in(self._new_call(), user, body, track)
        return parse(models.Outcome, response)

    def check_in_batch(
        self, check_ins: Iterable[models.BatchCheckIn], *, track: str | None = None
    ) -> list[models.BatchResult]:
        """Checks in up to 1,000 users. An item that fails has a `code`, and raises nothing."""
        batch = models.BatchCheckIns(check_ins=list(check_ins), track=track)
        response = send_batch(self._new_call(), batch)
        return parse(models.BatchResults, response).results

    def make_up(
        self,
        user: UserId,
        day: date,
        *,
        price: models.Price | None = None,
        zone: str | None = None,
        reason: str | None = None,
        source: str | None = None,
        dry_run: bool | None = None,
        track: str | None = None,
    ) -> models.Outcome:
        """Checks a past day. With `price`, it is refused if it would cost anything else."""
        body = models.MakeUp(
            day=day, price=price, zone=zone, reason=reason, source=source, dry_run=dry_run
        )
        path = user_path(user) + "/make-ups"
        request = Request("POST", path, {"track": track}, body)
        return self._send(request, models.Outcome)

    def add_activity(
        self,
        user: UserId,
        amount: int,
        *,
        at: datetime | None = None,
        zone: str | None = None,
        source: str | None = None,
        idempotency_key: str | None = None,
        track: str | None = None,
    ) -> models.Outcome:
        """Adds to a day's progress, and checks the day once that reaches the track's goal."""
        body = models.Activity(amount=amount, at=at, zone=zone, source=source)
        path = user_path(user) + "/activities"
        headers = idempotency_header(idempotency_key)
        request = Request("POST", path, {"track": track}, body, headers)
        return self._send(request, models.Outcome)

    def adjust(
        self,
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
    ) -> models.State:
        """Adds to the user's balances, or takes from them with negative amounts."""
        body = models.Adjustment(
            reason=reason, points=points, freezes=freezes, cards=cards, items=items, source=source
        )
        path = user_path(user) + "/adjustments"
        headers = idempotency_header(idempotency_key)
        request = Request("POST", path, {"track": track}, body, headers)
        return self._send(request, models.State)

    def purchase(
        self,
        user: UserId,
        offer: str,
        *,
        price: int | None = None,
        idempotency_key: str | None = None,
        track: str | None = None,
    ) -> models.PurchaseOutcome:
        """Buys an offer. With `price`, it is refused if it would cost anything else.

        The answer is the state with the `reward`. A repeat of the key has the same draw and codes.
        """
        body = models.Purchase(offer=offer, price=price)
        path = user_path(user) + "/purchases"
        headers = idempotency_header(idempotency_key)
        request = Request("POST", path, {"track": track}, body, headers)
        return self._send(request, models.PurchaseOutcome)

    def draw_odds(self, user: UserId, draw: str) -> models.DrawOdds:
        """Reads a draw's prizes, with the chance that the user has of each now."""
        path = user_path(user) + fill_route("/draws/{draw}", {"draw": draw})
        return self._send(Request("GET", path), models.DrawOdds)

    def update_settings(self, user: UserId, settings: models.SettingsPatch) -> models.State:
        """Changes only the settings that were given. `name=None` removes the name."""
        path = user_path(user) + "/settings"
        request = Request("PATCH", path, body=settings)
        return self._send(request, models.State)

    def update_preferences(
        self, user: UserId, preferences: models.PreferencesPatch, *, track: str | None = None
    ) -> models.State:
        """Sets the user's own goal or reminder time in one track. `goal=None` removes the goal."""
        path = user_path(user) + "/preferences"
        request = Request("PATCH", path, {"track": track}, preferences)
        return self._send(request, models.State)

    def repair_streak(
        self,
        user: UserId,
        *,
        price: int | None = None,
        idempotency_key: str | None = None,
        track: str | None = None,
    ) -> models.State:
        """Buys the state's `streak_repair`. With `price`, it is refused at any other price."""
        body = models.StreakRepair(price=price)
        path = user_path(user) + "/streak-repairs"
        headers = idempotency_header(idempotency_key)
        request = Request("POST", path, {"track": track}, body, headers)
        return self._send(request, models.State)

    def undo(
        self,
        user: UserId,
        *,
        reason: str,
        day: date | None = None,
        key: str | None = None,
        event: str | None = None,
        force: bool | None = None,
        track: str | None = None,
    ) -> models.State:
        """Takes back what a write paid, and returns what it cost.

        Name the write by one of its `day`, its idempotency `key` and the id of its `event`.
        """
        body = models.Undo(reason=reason, day=day, key=key, event=event, force=force)
        request = Request("POST", user_path(user) + "/undo", {"track": track}, body)
        if day is None:
            return self._send(request, models.State)
        # A second attempt could take back a day that the user has earned again since.
        return parse(models.State, self._new_call().send_at_most_once(request))

    def merge(self, user: UserId, *, from_user: UserId, track: str | None = None) -> models.State:
        """Moves `from_user` into `user`, and erases `from_user`."""
        body = {"from": as_id("from_user", from_user)}
        request = Request("POST", user_path(user) + "/merge", {"track": track}, body)
        return self._send(request, models.State)

    def summary(
        self, user: UserId, first_day: date, last_day: date, *, track: str | None = None
    ) -> models.DaysSummary:
        """Adds up what the user did in these days, as for a year in review."""
        query: Query = {"from": first_day, "to": last_day, "track": track}
        request = Request("GET", user_path(user) + "/summary", query)
        return self._send(request, models.DaysSummary)

    def end_tokens(self, user: UserId) -> None:
        """Ends every token and sign-in link that the user has been given so far."""
        self._new_call().send_idempotent(Request("DELETE", user_path(user) + "/tokens"))

    def leaderboard(
        self,
        *,
        by: str | None = None,
        group: str | None = None,
        limit: int | None = None,
        track: str | None = None,
    ) -> list[models.Entry]:
        """Ranks users by `current`, `longest`, `month` or `points`."""
        query = {"by": by, "group": group, "limit": limit, "track": track}
        request = Request("GET", "/v1/leaderboard", query)
        board = self._send(request, models.Leaderboard)
        return board.entries

    def period_leaderboard(
        self,
        period: str,
        *,
        by: str,
        date: date | None = None,
        group: str | None = None,
        limit: int | None = None,
        track: str | None = None,
    ) -> models.Leaderboard:
        """Ranks the `day`, `week` or `month` that holds `date`, which is today if left out.

        It ranks by `days`, `earned` or `amount`, and a day also by `order`.
        """
        query: Query = {
            "by": by,
            "period": period,
            "date": date,
            "group": group,
            "limit": limit,
            "track": track,
        }
        return self._send(Request("GET", "/v1/leaderboard", query), models.Leaderboard)

    def put_group(
        self, group: str, *, name: str | None = None, visible: bool | None = None
    ) -> models.GroupSummary:
        """Makes a group, or changes what is given. A new one is hidden unless it is `visible`."""
        body = models.GroupChange(name=name, visible=visible)
        return self._send(Request("PUT", group_path(group), body=body), models.GroupSummary)

    def group(self, group: str, *, track: str | None = None) -> models.Group:
        """Reads a group with its shared streak and its first 100 members. `members` lists all."""
        return self._send(Request("GET", group_path(group), {"track": track}), models.Group)

    def delete_group(self, group: str) -> None:
        """Removes a group. Its members keep their days."""
        self._new_call().send_idempotent(Request("DELETE", group_path(group)))

    def add_members(self, group: str, users: Iterable[UserId]) -> None:
        """Adds up to 1,000 users. Those who are members already stay as they are."""
        if isinstance(users, str):
            raise TypeError("users must be a list of ids, not one id")
        body = {"users": [as_id("user", user) for user in users]}
        request = Request("POST", group_path(group) + "/members", body=body)
        self._new_call().send_idempotent(request)

    def remove_member(self, group: str, user: UserId) -> None:
        """Takes a user out of a group. They keep their days."""
        path = group_path(group) + fill_route("/members/{user}", {"user": user})
        self._new_call().send_idempotent(Request("DELETE", path))

    def nudge(
        self, user: UserId, *, group: str, member: UserId, track: str | None = None
    ) -> models.NudgeResult:
        """Has `user` ask `member` to check in. `new` is false if they have done so today."""
        body = models.Nudge(group=group, member=as_id("member", member))
        request = Request("POST", user_path(user) + "/nudges", {"track": track}, body)
        return self._send(request, models.NudgeResult)

    def item_stock(self, item: str) -> models.ItemStock:
        """Reads how many of an item have been given, and how many are left."""
        return self._send(Request("GET", item_path(item)), models.ItemStock)

    def add_codes(self, item: str, codes: list[str]) -> models.CodesAdded:
        """Adds up to 100,000 codes to a pool. Those that daybit knows count as `existing`."""
        request = Request("POST", item_path(item) + "/codes", body=models.NewCodes(codes=codes))
        return self._send(request, models.CodesAdded)

    def remove_unused_codes(self, item: str) -> models.CodesRemoved:
        """Empties an item's pool. Users keep the codes that they have been given."""
        request = Request("DELETE", item_path(item) + "/codes")
        # A second attempt could remove codes that someone has added since.
        return parse(models.CodesRemoved, self._new_call().send_at_most_once(request))

    def codes(self, user: UserId, *, after: str | None = None) -> Items[models.ItemCode]:
        """Lists the codes that a user has been given, newest first."""
        first = Request("GET", user_path(user) + "/codes", {"after": after})
        return Items(self._new_call, first, parse_code_page)

    def groups(
        self, *, after: str | None = None, page_size: int | None = None
    ) -> Items[models.GroupSummary]:
        """Lists every group, also those that users have made."""
        first = Request("GET", "/v1/groups", {"after": after, "limit": page_size})
        return Items(self._new_call, first, parse_group_page)

    def members(
        self,
        group: str,
        *,
        after: str | None = None,
        page_size: int | None = None,
        track: str | None = None,
    ) -> Items[models.GroupMember]:
        """Lists how a group's members are doing, in the order of their ids."""
        query = {"after": after, "limit": page_size, "track": track}
        first = Request("GET", group_path(group), query)
        return Items(self._new_call, first, parse_member_page)

    def groups_of(
        self, user: UserId, *, after: str | None = None, track: str | None = None
    ) -> Items[models.OwnGroup]:
        """Lists a user's groups as they see them: none that is hidden, and nobody's id."""
        first = Request("GET", user_path(user) + "/groups", {"after": after, "track": track})
        return Items(self._new_call, first, parse_own_group_page)

    def ledger(
        self, user: UserId, *, after: str | None = None, page_size: int | None = None
    ) -> Items[models.Event]:
        """Lists a user's events, oldest first."""
        path = user_path(user) + "/ledger"
        first = Request("GET", path, {"after": after, "limit": page_size})
        return Items(self._new_call, first, parse_event_page)

    def feed(
        self,
        *,
        types: list[str] | None = None,
        since: datetime | None = None,
        after: str | None = None,
        page_size: int | None = None,
    ) -> Items[models.Event]:
        """Lists everyone's events, and ends when it has caught up."""
        names = None if types is None else ",".join(types)
        query: Query = {"type": names, "from": since, "after": after, "limit": page_size}
        first = Request("GET", "/v1/events", query)
        return Items(self._new_call, first, parse_event_page)

    def users(
        self,
        *,
        name: str | None = None,
        checked_today: bool | None = None,
        min_streak: int | None = None,
        after: str | None = None,
        page_size: int | None = None,
    ) -> Items[models.State]:
        """Lists the stored users who pass every filter."""
        query = {
            "name": name,
            "checked_today": checked_today,
            "min_streak": min_streak,
            "after": after,
            "limit": page_size,
        }
        first = Request("GET", "/v1/users", query)
        return Items(self._new_call, first, parse_user_page)

    def request(
        self,
        method: str,
        route: str,
        *,
        path: Mapping[str, str | int | date] | None = None,
        query: Query | None = None,
        body: object = None,
        headers: Mapping[str, str] | None = None,
    ) -> httpx.Response:
        """Calls any route, such as `/v1/users/{user}/boost`, with `path` filling its braces.

        `body` is a model or plain data. A write that may have arrived is never sent again.
        """
        request = Request(method, fill_route(route, path or {}), query or {}, body, headers or {})
        if method.upper() == "GET":
            return self._new_call().send_idempotent(request)
        return self._new_call().send_at_most_once(request)

    def close(self) -> None:
        self._transport.close()

    def __enter__(self) -> "Daybit":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _new_call(self) -> Call:
        return Call(self._transport, self._retry)

    def _send(self, request: Request, answer: type[M]) -> M:
        """Sends an idempotent request, and parses its answer."""
        return parse(answer, self._new_call().send_idempotent(request))
