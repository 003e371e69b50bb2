import asyncio
from datetime import date, datetime, timezone

import pytest
from proxy import rewrite_answer
from servers import API_KEY, new_http, until

from daybit import AsyncDaybit, Daybit, DaybitError
from daybit.models import BatchCheckIn, NewPause, Price, SettingsPatch, State

TODAY = date(2026, 8, 7)
YESTERDAY = date(2026, 8, 6)


def test_a_check_in_is_one_request_and_pays_once(client, proxy, user):
    first = client.check_in(user, zone="Asia/Shanghai")
    assert len(proxy.seen) == 1
    assert (first.new, first.day, first.reward.points) == (True, TODAY, 10)
    assert first.state.today_ends_at == datetime(2026, 8, 7, 16, tzinfo=timezone.utc)

    repeat = client.check_in(user)
    assert (repeat.new, repeat.reward.points, repeat.state.points) == (False, 0, 10)


def test_state_takes_a_month_a_zone_and_a_track(client, user):
    state = client.state(user, month="2026-07", zone="Pacific/Kiritimati", track="lessons")
    assert (state.month.month, state.today, state.track) == ("2026-07", date(2026, 8, 8), "lessons")


def test_a_make_up_keeps_to_its_price(client, user):
    client.check_in(user)
    with pytest.raises(DaybitError, match="price_changed"):
        client.make_up(user, YESTERDAY, price=Price(points=0, cards=0))
    assert client.make_up(user, YESTERDAY, dry_run=True).cost == 5
    outcome = client.make_up(user, YESTERDAY, price=Price(points=5, cards=0))
    assert (outcome.new, outcome.cost, outcome.state.streak.current) == (True, 5, 2)


def test_each_item_of_a_batch_has_its_own_result(client, user):
    items = [BatchCheckIn(user=user), BatchCheckIn(user=user, zone="Mars/Olympus")]
    paid, refused = client.check_in_batch(items, track="lessons")
    assert (paid.user, paid.status, paid.code, paid.reward.points) == (user, 201, None, 7)
    assert (refused.status, refused.code, refused.reward) == (400, "unknown_zone", None)


def test_activities_add_up_to_a_late_check_in(client, user):
    at = datetime(2026, 8, 6, 23, 50, tzinfo=timezone.utc)
    assert not client.add_activity(user, 25, at=at, track="lessons").new
    outcome = client.add_activity(user, 25, at=at, track="lessons")
    assert (outcome.new, outcome.day) == (True, YESTERDAY)


def test_a_purchase_spends_adjusted_points(client, user):
    assert client.adjust(user, points=250, cards=1, reason="A gift").cards == 1
    state = client.purchase(user, "freeze", price=200)
    assert (state.points, state.freezes) == (50, 1)


def test_a_setting_of_none_differs_from_one_left_out(client, user):
    client.update_settings(user, SettingsPatch(name="Ada"))
    state = client.update_settings(user, SettingsPatch(day_start="03:00"))
    assert (state.name, state.day_start) == ("Ada", "03:00")
    assert client.update_settings(user, SettingsPatch(name=None)).name is None


def test_the_leaderboard_ranks_by_points(client, user):
    client.adjust(user, points=1_000_000, reason="The most")
    until(lambda: user in [entry.user for entry in client.leaderboard(by="points", limit=2)])
    assert [entry.value for entry in client.leaderboard(by="points", limit=1)] == [1_000_000]


def test_any_other_route_is_reached_with_request(client, user):
    pause = NewPause(from_=date(2026, 8, 10), to=date(2026, 8, 14))
    answer = client.request("POST", "/v1/users/{user}/pauses", path={"user": user}, body=pause)
    assert State.model_validate_json(answer.content).pauses[0].from_ == pause.from_

    path = {"user": user, "from": pause.from_}
    answer = client.request("DELETE", "/v1/users/{user}/pauses/{from}", path=path)
    assert answer.json()["pauses"] == []

    answer = client.request("POST", "/v1/states", body={"users": [user]})
    assert answer.json()["states"][0]["user"] == user
    answer = client.request("GET", "/v1/stats/days", query={"from": YESTERDAY, "to": TODAY})
    assert len(answer.json()["days"]) == 2
    assert "redis_shards_behind" in client.request("GET", "/metrics").text


@pytest.mark.parametrize("name", ["a/b", "../rules", "a?b#c", "%2F 100%", "{user}", "张三", 42])
def test_an_id_stays_text(client, name):
    assert client.check_in(name).state.user == str(name)
    assert client.check_in_batch([BatchCheckIn(user=name)])[0].user == str(name)


def test_an_idempotency_key_stays_text(client, user):
    key = ' 订单 "1" '
    client.adjust(user, points=5, reason="An order", idempotency_key=key)
    assert client.adjust(user, points=5, reason="An order", idempotency_key=key).points == 5
    assert [event.key for event in until(lambda: list(client.ledger(user)))] == [key]


def test_a_later_server_may_add_fields_and_names(client, proxy, user):
    def add_to_outcome(outcome):
        outcome["state"]["mood"] = "glad"
        outcome["state"]["streak"]["unit"] = "fortnight"
        outcome["reward"]["parts"][0]["rule"] = "birthday"

    proxy.plan(rewrite_answer(add_to_outcome))
    outcome = client.check_in(user)
    assert outcome.state.model_extra == {"mood": "glad"}
    assert (outcome.state.streak.unit, outcome.reward.parts[0].rule) == ("fortnight", "birthday")

    until(lambda: list(client.ledger(user)))
    proxy.plan(rewrite_answer(lambda page: page["events"][0].update(type="day.blessed")))
    assert [event.type for event in client.ledger(user)] == ["day.blessed"]


def test_tasks_share_a_client_that_closes_itself(server, user):
    async def check_in_together():
        async with AsyncDaybit(server.url, API_KEY) as client:
            outcomes = await asyncio.gather(*(client.check_in(user) for _ in range(5)))
        with pytest.raises(RuntimeError, match="closed"):
            await client.state(user)
        return outcomes

    assert [outcome.new for outcome in asyncio.run(check_in_together())].count(True) == 1


def test_only_a_client_s_own_connections_are_closed(server, user):
    with Daybit(server.url, API_KEY) as client:
        client.state(user)
    with pytest.raises(RuntimeError, match="closed"):
        client.state(user)

    with new_http() as http:
        Daybit(server.url, API_KEY, http=http).close()
        assert not http.is_closed
