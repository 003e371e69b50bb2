"""A retried check-in never pays for a day other than the one on which it was asked for."""

from datetime import date, datetime, timedelta
from time import monotonic, time

import pytest
from proxy import lose_answer, lose_request, pass_on, refuse, then_set_clock

from daybit import DaybitError
from daybit.models import BatchCheckIn, SettingsPatch

ZONE = "Asia/Shanghai"
MIDNIGHT = datetime.fromisoformat("2026-08-08T00:00:00+08:00")
FRIDAY = date(2026, 8, 7)
SATURDAY = date(2026, 8, 8)


def after(instant, seconds):
    return (instant + timedelta(seconds=seconds)).isoformat()


@pytest.fixture
def across(server, proxy, monkeypatch):
    """Has the next request be handled 20 seconds before an instant, and end 20 seconds after."""
    skipped = []
    monkeypatch.setattr("daybit._retry.monotonic", lambda: monotonic() + sum(skipped))

    def plan(instant, handler):
        def slow_handler(exchange):
            handler(exchange)
            skipped.append(40)

        server.set_clock(after(instant, -20))
        proxy.plan(then_set_clock(slow_handler, after(instant, 20)))

    return plan


@pytest.fixture
def asleep(server, proxy, monkeypatch):
    """Has the next answer be lost 20 seconds before midnight, and the machine then sleep."""

    def plan(hours, on_waking=lambda: None):
        seconds = hours * 3600

        def fall_asleep(exchange):
            lose_answer(exchange)
            server.set_clock(after(MIDNIGHT, seconds - 20))
            on_waking()
            monkeypatch.setattr("daybit._retry.time", lambda: time() + seconds)

        server.set_clock(after(MIDNIGHT, -20))
        proxy.plan(fall_asleep)

    return plan


def test_an_answer_lost_before_midnight_pays_no_second_day(client, across, user):
    across(MIDNIGHT, lose_answer)
    outcome = client.check_in(user, zone=ZONE)
    assert (outcome.day, outcome.state.today) == (FRIDAY, SATURDAY)
    assert (outcome.state.points, outcome.state.checked_today) == (10, False)


def test_nor_does_it_on_a_machine_that_sleeps_through_the_night(client, asleep, user):
    asleep(hours=8)
    outcome = client.check_in(user, zone=ZONE)
    assert (outcome.day, outcome.state.today, outcome.state.points) == (FRIDAY, SATURDAY, 10)


def test_nor_where_the_server_s_zone_rules_differ_from_this_machine_s(client, across, user):
    # Every real version of the rules has Vancouver at UTC-8 on this date.
    across(datetime.fromisoformat("2025-12-16T00:00:00-07:00"), lose_answer)
    outcome = client.check_in(user, zone="America/Vancouver")
    assert (outcome.day, outcome.state.today) == (date(2025, 12, 15), date(2025, 12, 16))
    assert outcome.state.points == 10


def test_it_is_not_repeated_on_a_machine_that_sleeps_through_the_next_day(
    client, asleep, proxy, user
):
    asleep(hours=32)
    with pytest.raises(DaybitError, match="unreachable"):
        client.check_in(user, zone=ZONE)
    assert len(proxy.seen) == 2


@pytest.mark.parametrize(
    ("old_zone", "new_zone"),
    [
        pytest.param(ZONE, "America/New_York", id="west"),
        pytest.param("America/New_York", "Asia/Tokyo", id="east"),
    ],
)
def test_it_is_not_repeated_on_a_machine_that_sleeps_while_its_user_moves(
    client, asleep, server, user, old_zone, new_zone
):
    def move():
        server.http.patch(f"/v1/users/{user}/settings", json={"zone": new_zone}).raise_for_status()

    asleep(hours=10, on_waking=move)
    with pytest.raises(DaybitError, match="unreachable"):
        client.check_in(user, zone=old_zone)
    state = server.state(user)
    assert (state["today"], state["last_checked"]) == (str(SATURDAY), str(FRIDAY))


def test_a_request_lost_before_midnight_is_not_moved_to_the_next_day(client, across, server, user):
    across(MIDNIGHT, lose_request)
    with pytest.raises(DaybitError, match="day_changed"):
        client.check_in(user, zone=ZONE)
    assert server.state(user)["points"] == 0


def test_a_request_that_arrived_after_midnight_counts_there(client, across, server, user):
    def arrive_late(exchange):
        server.set_clock(after(MIDNIGHT, 1))
        lose_answer(exchange)

    across(MIDNIGHT, arrive_late)
    outcome = client.check_in(user, zone=ZONE)
    assert (outcome.day, outcome.state.points) == (SATURDAY, 10)


def test_a_later_retry_keeps_the_day_too(client, server, proxy, user):
    server.set_clock(after(MIDNIGHT, -1))
    proxy.plan(lose_request, pass_on, then_set_clock(lose_answer, after(MIDNIGHT, 3600)))
    outcome = client.check_in(user, zone=ZONE)
    assert (outcome.day, outcome.state.today, outcome.state.points) == (FRIDAY, SATURDAY, 10)


def test_a_streak_goes_on_when_a_request_is_lost_in_the_day(client, server, proxy, user):
    client.check_in(user, zone=ZONE)
    server.set_clock(after(MIDNIGHT, 600))
    proxy.plan(refuse(503, "store_unavailable"))
    outcome = client.check_in(user)
    assert (outcome.new, outcome.day, outcome.state.streak.current) == (True, SATURDAY, 2)


def test_it_is_not_repeated_if_clocks_leave_the_day_in_doubt(
    client, server, proxy, user, monkeypatch
):
    monkeypatch.setattr("daybit._retry.monotonic", lambda: 0)
    monkeypatch.setattr("daybit._retry.time", lambda: 0)
    server.set_clock(after(MIDNIGHT, -1))
    proxy.plan(then_set_clock(lose_answer, after(MIDNIGHT, 5)))
    with pytest.raises(DaybitError, match="unreachable"):
        client.check_in(user, zone=ZONE)
    assert server.state(user)["points"] == 10


@pytest.mark.parametrize(
    "day_ends",
    [
        pytest.param("2026-03-08T01:30:00-05:00", id="before_a_day_of_23_hours"),
        pytest.param("2026-03-09T01:30:00-04:00", id="after_a_day_of_23_hours"),
        pytest.param("2026-11-01T01:30:00-04:00", id="at_a_time_that_comes_twice"),
    ],
)
def test_a_day_ends_by_the_user_s_own_clock(client, across, server, user, day_ends):
    instant = datetime.fromisoformat(day_ends)
    server.set_clock(after(instant, -60))
    client.update_settings(user, SettingsPatch(zone="America/New_York", day_start="01:30"))
    across(instant, lose_answer)
    outcome = client.check_in(user)
    assert (outcome.day + timedelta(days=1), outcome.state.points) == (outcome.state.today, 10)


def test_someone_who_flew_west_checks_the_day_that_they_kept(client, proxy, user):
    client.update_settings(user, SettingsPatch(zone="Pacific/Kiritimati"))
    client.update_settings(user, SettingsPatch(zone="UTC"))
    proxy.plan(lose_request)
    outcome = client.check_in(user)
    assert (outcome.new, outcome.day) == (True, SATURDAY)


def test_the_day_is_read_from_the_check_in_s_track(client, across, server, user):
    def check_the_default_track_on_saturday(exchange):
        lose_answer(exchange)
        server.set_clock(after(MIDNIGHT, 1))
        server.http.post(f"/v1/users/{user}/check-ins").raise_for_status()

    across(MIDNIGHT, check_the_default_track_on_saturday)
    outcome = client.check_in(user, zone=ZONE, track="lessons")
    assert (outcome.day, outcome.state.streak.total) == (FRIDAY, 1)


def test_a_check_in_that_names_its_day_needs_no_read(client, across, proxy, user):
    across(MIDNIGHT, lose_answer)
    assert client.check_in(user, zone=ZONE, day=FRIDAY).state.points == 10
    assert [exchange.client.command for exchange in proxy.seen] == ["POST", "POST"]


def test_it_is_not_repeated_if_the_day_cannot_be_read(client, proxy, user):
    proxy.plan(lose_answer, refuse(403, "forbidden"))
    with pytest.raises(DaybitError) as raised:
        client.check_in(user)
    assert (raised.value.code, raised.value.__cause__.code) == ("unreachable", "forbidden")
    assert len(proxy.seen) == 2


def test_each_user_of_a_batch_keeps_their_own_day(client, across, user):
    items = [BatchCheckIn(user=f"{user}-east", zone=ZONE), BatchCheckIn(user=f"{user}-utc")]
    across(MIDNIGHT, lose_answer)
    east, utc = client.check_in_batch(items)
    assert (east.day, east.state.today, east.state.points) == (FRIDAY, SATURDAY, 10)
    assert (utc.day, utc.state.today, utc.state.points) == (FRIDAY, FRIDAY, 10)
    assert [item.day for item in items] == [None, None]


def test_a_lost_batch_takes_a_new_user_s_day_from_their_hint(client, proxy, user):
    proxy.plan(lose_request)
    (result,) = client.check_in_batch([BatchCheckIn(user=user, zone="Pacific/Kiritimati")])
    assert (result.status, result.day) == (201, SATURDAY)


@pytest.mark.parametrize("bad_id", ["", ".", "..", "a\n", "a\x85", "é" * 65])
def test_a_bad_id_does_not_stop_a_batch_s_retry(client, across, user, bad_id):
    items = [BatchCheckIn(user=bad_id), BatchCheckIn(user=user.ljust(128, "x"), zone=ZONE)]
    across(MIDNIGHT, lose_answer)
    bad, good = client.check_in_batch(items)
    assert bad.code == "invalid_request"
    assert (good.day, good.state.today, good.state.points) == (FRIDAY, SATURDAY, 10)


def test_a_batch_of_nothing_but_bad_ids_is_retried(client, proxy):
    proxy.plan(lose_answer)
    (result,) = client.check_in_batch([BatchCheckIn(user="")])
    assert result.code == "invalid_request"


def test_an_unknown_zone_does_not_stop_a_batch_s_retry(client, across, user):
    items = [BatchCheckIn(user=f"{user}-bad", zone="Mars/Base"), BatchCheckIn(user=user, zone=ZONE)]
    across(MIDNIGHT, lose_answer)
    bad, good = client.check_in_batch(items)
    assert bad.code == "unknown_zone"
    assert (good.day, good.state.today, good.state.points) == (FRIDAY, SATURDAY, 10)


def test_a_batch_s_new_users_share_a_read_for_each_zone(client, proxy, user):
    zones = ["Pacific/Kiritimati", ZONE] * 3
    items = [BatchCheckIn(user=f"{user}-{index}", zone=zone) for index, zone in enumerate(zones)]
    proxy.plan(lose_request)
    assert [result.day for result in client.check_in_batch(items)] == [SATURDAY, FRIDAY] * 3
    assert [exchange.client.command for exchange in proxy.seen].count("GET") == 2


def test_only_a_recent_check_in_gets_a_user_a_read_of_their_own(client, server, proxy, user):
    server.set_clock("2026-08-01T12:00:00Z")
    client.check_in(f"{user}-lapsed")
    server.set_clock("2026-08-08T01:00:00Z")
    client.check_in(f"{user}-checked")
    kinds = ["new", "lapsed", "checked"]
    items = [BatchCheckIn(user=f"{user}-{kind}", zone="America/New_York") for kind in kinds]
    proxy.plan(lose_request)
    assert [result.day for result in client.check_in_batch(items)] == [FRIDAY, FRIDAY, SATURDAY]
    assert [exchange.client.command for exchange in proxy.seen].count("GET") == 2
