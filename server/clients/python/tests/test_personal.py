from datetime import date, datetime, timezone

import pytest
from proxy import lose_answer, lose_request, refuse, then_set_clock
from servers import run_daybit

from daybit import DaybitError
from daybit.models import PreferencesPatch

CONFIG = """
[tracks.xp]
goal = 20
goals = [10, 20, 50]
late_minutes = 10080
streak_repair = { price = 30 }
rewards = { daily = [10] }
"""


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    with run_daybit(tmp_path_factory.mktemp("daybit"), CONFIG) as server:
        yield server


def noon(day_of_august):
    return datetime(2026, 8, day_of_august, 12, tzinfo=timezone.utc)


def test_none_removes_a_preference_and_one_that_is_left_out_stays(client, proxy, user):
    proxy.plan(lose_answer)
    both = PreferencesPatch(goal=50, remind_at="19:30")
    assert client.update_preferences(user, both, track="xp").progress.goal == 50
    state = client.update_preferences(user, PreferencesPatch(goal=None), track="xp")
    assert (state.preferences.goal, state.preferences.remind_at) == (None, "19:30")


def test_a_repair_whose_answer_was_lost_is_paid_once(client, proxy, user):
    client.adjust(user, points=90, reason="A gift")
    offer = client.check_in(user, at=noon(5), track="xp").state.streak_repair
    assert offer.days == [date(2026, 8, 6)]
    with pytest.raises(DaybitError, match="price_changed"):
        client.repair_streak(user, price=offer.price - 1, track="xp")
    proxy.plan(lose_answer)
    state = client.repair_streak(user, price=offer.price, track="xp")
    assert (state.points, state.streak.current) == (70, 1)


def test_an_undo_by_key_or_by_event_is_retried(client, proxy, user):
    client.adjust(user, points=100, reason="A gift")
    [gift] = client.ledger(user)
    client.add_activity(user, 5000, idempotency_key="lesson 9", track="xp")
    proxy.plan(lose_answer)
    state = client.undo(user, key="lesson 9", reason="Fraud", track="xp")
    assert (state.progress.amount, state.points) == (0, 100)

    client.adjust(user, points=-40, reason="Spent")
    with pytest.raises(DaybitError, match="not_enough_balance"):
        client.undo(user, event=gift.id, reason="A slip")
    proxy.plan(lose_answer)
    assert client.undo(user, event=gift.id, reason="A slip", force=True).points == 0


def test_an_undo_of_a_day_is_repeated_only_if_it_had_no_effect(client, proxy, user):
    day = client.check_in(user).day
    proxy.plan(lose_answer)
    with pytest.raises(DaybitError, match="unreachable"):
        client.undo(user, day=day, reason="A slip")
    assert client.check_in(user).new
    proxy.plan(refuse(429, "rate_limited"))
    assert not client.undo(user, day=day, reason="A slip").checked_today


def test_a_merge_whose_answer_was_lost_moves_everything_once(client, proxy, user):
    old = f"{user}-old"
    client.add_activity(old, 30, at=noon(6), track="xp")
    client.add_activity(user, 25, track="xp")
    proxy.plan(lose_answer)
    state = client.merge(user, from_user=old, track="xp")
    assert (state.points, state.streak.current) == (20, 2)

    year = client.summary(user, date(2026, 1, 1), date(2026, 12, 31), track="xp")
    assert (year.checked, year.longest, year.amount, year.points) == (2, 2, 55, 20)
    with pytest.raises(TypeError, match="from_user"):
        client.merge(user, from_user=None)


def test_a_check_in_that_is_nearly_a_week_late_keeps_its_day_over_midnight(client, proxy, user):
    proxy.plan(then_set_clock(lose_request, "2026-08-08T00:30:00Z"))
    outcome = client.check_in(user, at=noon(1), track="xp")
    assert (outcome.new, outcome.day) == (True, date(2026, 8, 1))
    assert len(proxy.seen) == 2
