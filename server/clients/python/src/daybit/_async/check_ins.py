"""Retries of check-ins, which must stay on the day of their first attempt.

A check-in with no `day` or `at` means today, so a plain repeat after midnight would pay a second
day. Only the server knows a user's day, and asking first would double the cost of every check-in.
So the first attempt goes as it is. Only if it fails do we read the user's state, work out the day
on which it was sent, and name that day in every retry.
"""

from dataclasses import replace
from datetime import date

import httpx

from .._days import DayCacheKey, UnknownDayError, day_cache_key, day_of_first_attempt
from .._errors import DaybitError
from .._request import Request, UserId, is_user_id, parse, user_path
from .._retry import is_transient
from ..models import BatchCheckIn, BatchCheckIns, CheckIn, State, States, StatesRequest
from .call import AsyncCall


async def send_check_in(
    call: AsyncCall, user: UserId, check_in: CheckIn, track: str | None
) -> httpx.Response:
    request = Request("POST", user_path(user) + "/check-ins", {"track": track}, check_in)
    if is_dated(check_in):
        return await call.send_idempotent(request)

    first = await attempt_or_back_off(call, request)
    if isinstance(first, httpx.Response):
        return first
    try:
        state = await read_state(call, user, check_in.zone, track)
        day = day_of_first_attempt(state, call.elapsed())
    except (DaybitError, UnknownDayError) as cause:
        # The read's own error, such as 403, would suggest that nothing was written.
        raise first from cause
    dated = check_in.model_copy(update={"day": day})
    return await call.send_idempotent(replace(request, body=dated))


async def send_batch(call: AsyncCall, batch: BatchCheckIns) -> httpx.Response:
    request = Request("POST", "/v1/check-ins", body=batch)
    if all(is_dated(item) for item in batch.check_ins):
        return await call.send_idempotent(request)

    first = await attempt_or_back_off(call, request)
    if isinstance(first, httpx.Response):
        return first
    dated = batch.model_copy(deep=True)
    # A bad id is refused on any day, and would have the read of all the states refused.
    undated = [item for item in dated.check_ins if not is_dated(item) and is_user_id(item.user)]
    try:
        if undated:
            await fill_in_days(call, undated, batch.track)
    except (DaybitError, UnknownDayError) as cause:
        raise first from cause
    return await call.send_idempotent(replace(request, body=dated))


def is_dated(check_in: CheckIn | BatchCheckIn) -> bool:
    return check_in.day is not None or check_in.at is not None


async def attempt_or_back_off(call: AsyncCall, request: Request) -> httpx.Response | DaybitError:
    """Returns the response, or else a transient failure once it is time to retry."""
    try:
        return await call.attempt(request)
    except DaybitError as failure:
        if not is_transient(failure):
            raise
        await call.back_off(failure)
        return failure


async def fill_in_days(call: AsyncCall, items: list[BatchCheckIn], track: str | None) -> None:
    body = StatesRequest(users=[item.user for item in items], track=track)
    response = await call.send_idempotent(Request("POST", "/v1/states", body=body))
    elapsed = call.elapsed()
    day_cache: dict[DayCacheKey, date] = {}
    for item, answer in zip(items, parse(States, response).states, strict=True):
        if answer.code is not None:
            # The user's record is damaged, so their check-in fails on any day.
            continue
        state = State.model_validate(answer.model_dump(exclude_unset=True))
        if state.zone_set or item.zone is None:
            item.day = day_of_first_attempt(state, elapsed)
            continue
        # The hint decides this user's day, and only the route for one user takes a hint.
        key = day_cache_key(state, item.zone)
        if key not in day_cache:
            try:
                hinted = await read_state(call, item.user, item.zone, track)
                day_cache[key] = day_of_first_attempt(hinted, call.elapsed())
            except DaybitError as error:
                if error.code != "unknown_zone":
                    raise
                # The batch will refuse these items for their zone, whichever day they name.
                day_cache[key] = state.today
        item.day = day_cache[key]


async def read_state(call: AsyncCall, user: UserId, zone: str | None, track: str | None) -> State:
    request = Request("GET", user_path(user), {"zone": zone, "track": track})
    return parse(State, await call.send_idempotent(request))
