"""For mypy alone: both clients' methods have exact types.

An ignored error that goes away is itself an error, so each one proves that a mistake is caught.
"""

from datetime import date

from typing_extensions import assert_type

from daybit import AsyncDaybit, Daybit
from daybit.models import Event, ItemCode, Outcome, State


def blocking(client: Daybit) -> None:
    assert_type(client.check_in("42", zone="UTC"), Outcome)
    assert_type(client.state(42).today, date)
    assert_type(list(client.users()), list[State])
    assert_type(list(client.codes("42")), list[ItemCode])
    assert_type(client.purchase("42", "spin").reward.points, int)
    client.check_in("42", zoen="UTC")  # type: ignore[call-arg]
    client.adjust("42", points=5)  # type: ignore[call-arg]


async def awaited(client: AsyncDaybit) -> None:
    assert_type(await client.check_in("42", zone="UTC"), Outcome)
    assert_type([event async for event in client.feed()], list[Event])
    await client.make_up("42", 20260806)  # type: ignore[arg-type]
