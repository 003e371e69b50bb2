"""Works out from a user's state on which of their days a check-in was first sent.

The day's edges come from the server, because this machine's zone rules may be older.
"""

from dataclasses import dataclass
from datetime import date, timedelta

from .models import State

MAX_CLOCK_SKEW = timedelta(seconds=10)
"""How far the server that took the first attempt may be behind the one that gave the state."""

RECENT = timedelta(days=3)
"""A zone hint can move today back by two days, and the day before that matters too."""

SHORTEST_DAY = timedelta(hours=20)
"""The state does not say when yesterday began, but no change of the clocks made it shorter."""

SAME_ZONE = timedelta(hours=1)
"""After this long the user may be in another zone, where the same instant is on another day."""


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
    today_began = state.today_starts_at
    # Today is ahead of the wall clock for someone who flew west, so it did not just begin.
    is_ahead = today_began > state.now
    age = timedelta(seconds=elapsed)
    sent = state.now - age
    yesterday = state.today - timedelta(days=1)

    if not is_ahead and sent < today_began:
        if sent < today_began - SHORTEST_DAY:
            raise UnknownDayError("it may be older than yesterday")
        return yesterday
    if age > SAME_ZONE:
        raise UnknownDayError("it is so old that the user may have changed zone")
    if not is_ahead and sent < today_began + MAX_CLOCK_SKEW and state.last_checked == yesterday:
        raise UnknownDayError("it was sent so near midnight that it may have checked yesterday")
    return state.today
