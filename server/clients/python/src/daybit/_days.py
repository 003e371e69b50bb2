"""Works out from a user's state on which of their days a check-in was first sent."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, timezone
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from .models import State

MAX_CLOCK_SKEW = timedelta(seconds=10)
"""How far the server that took the first attempt may be behind the one that gave the state."""

RECENT = timedelta(days=3)
"""A zone hint can move today back by two days, and the day before that matters too."""


class UnknownDayError(Exception):
    """There is no telling which day the first attempt was for."""


@dataclass(frozen=True)
class DayCacheKey:
    """Users with no zone who are alike in these have the same day, so one read serves them all."""

    hint: str
    day_start: str
    today: date
    recently_checked: date | None


def day_cache_key(state: State, hint: str) -> DayCacheKey:
    is_recent = state.last_checked is not None and state.today - state.last_checked <= RECENT
    return DayCacheKey(
        hint=hint,
        day_start=state.day_start,
        today=state.today,
        recently_checked=state.last_checked if is_recent else None,
    )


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
    if sent < today_began + MAX_CLOCK_SKEW and state.last_checked == yesterday:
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
