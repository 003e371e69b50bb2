"""Retries of check-ins, which must stay on the day of their first attempt.

A check-in with no `day` or `at` means today, so a plain repeat after midnight would pay a second
day. Only the server knows a user's day, and asking first would double the cost of every check-in.
So the first attempt goes as it is. Only if it fails do we read the user's state, work out the day
on which it was sent, and name that day in every retry.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta, timezone
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import httpx

from ._errors import DaybitError
from ._flow import Flow
from ._request import Request, UserId, fill_route, parse
from ._retry import Call, may_pass
from .models import BatchCheckIn, BatchCheckIns, CheckIn, State, States, StatesRequest

CLOCK_DOUBT = timedelta(seconds=10)
"""How far the server that took the first attempt may be behind the one that gave the state."""

HINT_REACH = timedelta(days=3)
"""A hint can move today back by two days, and the day before that matters too."""

LONGEST_ID_BYTES = 128
CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f-\x9f]")


class UnknownDayError(Exception):
    """There is no telling which day the first attempt was for."""


@dataclass(frozen=True)
class HintGroup:
    """Users with no zone who are alike in these have the same day, so one read serves them all."""

    hint: str
    day_start: str
    today: date
    recently_checked: date | None


def send_check_in(
    call: Call, user: UserId, check_in: CheckIn, track: str | None
) -> Flow[httpx.Response]:
    path = fill_route("/v1/users/{user}/check-ins", {"user": user})
    request = Request("POST", path, {"track": track}, check_in)
    if is_dated(check_in):
        return call.send_repeatable(request)

    def with_day() -> Flow[Request]:
        state = yield from read_state(call, user, check_in.zone, track)
        day = day_of_first_attempt(state, call.elapsed())
        return replace(request, body=check_in.model_copy(update={"day": day}))

    return send_keeping_days(call, request, with_day)


def send_batch(call: Call, batch: BatchCheckIns) -> Flow[httpx.Response]:
    request = Request("POST", "/v1/check-ins", body=batch)
    if all(is_dated(item) for item in batch.check_ins):
        return call.send_repeatable(request)

    def with_days() -> Flow[Request]:
        dated = batch.model_copy(deep=True)
        # A bad id is refused on any day, and would have the read of all the states refused.
        undated = [item for item in dated.check_ins if not is_dated(item) and is_user_id(item.user)]
        if undated:
            yield from fill_in_days(call, undated, batch.track)
        return replace(request, body=dated)

    return send_keeping_days(call, request, with_days)


def is_dated(check_in: CheckIn | BatchCheckIn) -> bool:
    return check_in.day is not None or check_in.at is not None


def is_user_id(text: str) -> bool:
    if text in ("", ".", ".."):
        return False
    return len(text.encode()) <= LONGEST_ID_BYTES and not CONTROL_CHARACTER.search(text)


def send_keeping_days(
    call: Call, request: Request, with_days: Callable[[], Flow[Request]]
) -> Flow[httpx.Response]:
    try:
        return (yield from call.send_once(request))
    except DaybitError as failure:
        if not may_pass(failure):
            raise
        yield from call.back_off(failure)
        try:
            dated = yield from with_days()
        except (DaybitError, UnknownDayError) as obstacle:
            # A refusal of the read, such as 403, would suggest that nothing was written.
            raise failure from obstacle
    return (yield from call.send_repeatable(dated))


def fill_in_days(call: Call, items: list[BatchCheckIn], track: str | None) -> Flow[None]:
    body = StatesRequest(users=[item.user for item in items], track=track)
    response = yield from call.send_repeatable(Request("POST", "/v1/states", body=body))
    elapsed = call.elapsed()
    hinted_days: dict[HintGroup, date] = {}
    for item, answer in zip(items, parse(States, response).states, strict=True):
        if answer.code is not None:
            # The user's record is damaged, so their check-in fails on any day.
            continue
        state = State.model_validate(answer.model_dump(exclude_unset=True))
        if state.zone_set or item.zone is None:
            item.day = day_of_first_attempt(state, elapsed)
            continue
        # The hint decides this user's day, and only the route for one user takes a hint.
        group = hint_group(state, item.zone)
        if group not in hinted_days:
            try:
                hinted = yield from read_state(call, item.user, item.zone, track)
                hinted_days[group] = day_of_first_attempt(hinted, call.elapsed())
            except DaybitError as refusal:
                if refusal.code != "unknown_zone":
                    raise
                # The batch will refuse these items for their zone, whichever day they name.
                hinted_days[group] = state.today
        item.day = hinted_days[group]


def hint_group(state: State, hint: str) -> HintGroup:
    is_recent = state.last_checked is not None and state.today - state.last_checked <= HINT_REACH
    return HintGroup(
        hint=hint,
        day_start=state.day_start,
        today=state.today,
        recently_checked=state.last_checked if is_recent else None,
    )


def read_state(call: Call, user: UserId, zone: str | None, track: str | None) -> Flow[State]:
    path = fill_route("/v1/users/{user}", {"user": user})
    response = yield from call.send_repeatable(Request("GET", path, {"zone": zone, "track": track}))
    return parse(State, response)


def day_of_first_attempt(state: State, elapsed: float) -> date:
    """Counts back from the server's clock, so this machine's may be set wrong."""
    # The attempt may have arrived just after midnight. Naming a checked day pays nothing.
    if state.checked_today:
        return state.today
    today_began = start_of_today(state)
    # Today is ahead of the wall clock for someone who flew west, so it did not just begin.
    if today_began > state.now:
        return state.today
    sent = state.now - timedelta(seconds=elapsed)
    yesterday = state.today - timedelta(days=1)
    if sent < today_began:
        return yesterday
    if sent < today_began + CLOCK_DOUBT and state.last_checked == yesterday:
        raise UnknownDayError("it was sent so near midnight that it may have checked yesterday")
    return state.today


def start_of_today(state: State) -> datetime:
    try:
        zone = ZoneInfo(state.zone)
    except ZoneInfoNotFoundError as cause:
        raise UnknownDayError(f"this machine's tzdata lacks {state.zone}") from cause
    start = datetime.combine(state.today, time.fromisoformat(state.day_start), zone)
    # Adding to a local time would ignore a change of the clocks.
    return start.astimezone(timezone.utc)
