from datetime import date

import pytest
from proxy import lose_answer

from daybit import DaybitError


@pytest.fixture
def group(client, user):
    """The id of a visible group that has no members."""
    return client.put_group(f"of:{user}", visible=True).id


def test_a_group_is_filled_read_and_removed_though_answers_are_lost(client, proxy, user, group):
    proxy.plan(lose_answer)
    assert client.put_group(group, name="7B").visible
    proxy.plan(lose_answer)
    client.add_members(group, ["a/b", 7, user, "zoe"])
    proxy.plan(lose_answer)
    client.remove_member(group, "a/b")
    client.add_activity(user, 50, track="lessons")

    members = client.members(group, page_size=2, track="lessons")
    checked = [(member.user, member.checked_today) for member in members]
    assert checked == [("7", False), (user, True), ("zoe", False)]
    assert (client.group(group).name, client.group(group).size) == ("7B", 3)
    assert group in [listed.id for listed in client.groups(page_size=1)]

    proxy.plan(lose_answer)
    client.delete_group(group)
    with pytest.raises(DaybitError, match="unknown_group"):
        client.group(group)


def test_one_id_is_not_taken_for_a_list_of_letters(client, group):
    with pytest.raises(TypeError, match="list of ids"):
        client.add_members(group, "42")


def test_a_nudge_whose_answer_was_lost_is_sent_once(client, proxy, user, group):
    friend = f"friend-of-{user}"
    client.add_members(group, [user, friend])
    proxy.plan(lose_answer)
    assert not client.nudge(user, group=group, member=friend).new
    assert [event.user for event in client.feed(types=["user.nudged"])].count(friend) == 1
    [seen] = client.groups_of(friend)
    assert [member.nudged_me for member in seen.members if not member.mine] == [True]


def test_a_board_takes_a_period_a_date_and_a_group(client, user, group):
    friend = f"friend-of-{user}"
    client.add_members(group, [user, friend])
    for each, amount in {user: 5, friend: 60, f"not-{user}": 900}.items():
        client.add_activity(each, amount, track="lessons")

    week = client.period_leaderboard(
        "week", by="amount", date=date(2026, 8, 4), group=group, track="lessons"
    )
    assert (week.from_, week.to) == (date(2026, 8, 3), date(2026, 8, 9))
    assert [(entry.user, entry.value) for entry in week.entries] == [(friend, 60), (user, 5)]
    assert [entry.user for entry in client.leaderboard(group=group, track="lessons")] == [friend]
