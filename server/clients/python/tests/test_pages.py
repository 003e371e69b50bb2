from datetime import datetime

from proxy import lose_answer, pass_on, rewrite_answer
from servers import until

from daybit.models import SettingsPatch


def give_each(client, user, amounts):
    """Returns once the ledger, which trails the writes, has them all."""
    for points in amounts:
        client.adjust(user, points=points, reason="A gift")
    until(lambda: amounts[-1] in [event.points for event in client.ledger(user)])


def test_a_ledger_is_read_across_pages_and_failures(client, proxy, user):
    give_each(client, user, [1, 2, 3])
    proxy.plan(pass_on, lose_answer)
    assert [event.points for event in client.ledger(user, page_size=2)] == [1, 2, 3]
    pages = client.ledger(user, page_size=2).pages()
    assert [len(page.items) for page in pages] == [2, 1, 0]


def test_the_feed_keeps_its_filters_and_goes_on_from_a_cursor(client, server, user):
    def amounts_in(events):
        return [event.points for event in events if event.user == user]

    client.adjust(user, points=99, reason="Too early")
    since = datetime.fromisoformat("2026-08-07T21:00:00+08:00")
    server.set_clock(since.isoformat())
    client.adjust(user, points=1, reason="A gift")
    client.check_in(user)
    give_each(client, user, [2])
    filters = {"types": ["balance.adjusted", "offer.bought"], "since": since}
    assert amounts_in(client.feed(**filters, page_size=1)) == [1, 2]

    *_, last_page = client.feed(**filters).pages()
    give_each(client, user, [3])
    assert amounts_in(client.feed(**filters, after=last_page.next)) == [3]


def test_users_are_read_past_an_empty_page(client, proxy, user):
    ids = [f"{user}-{letter}" for letter in "abcd"]
    client.check_in(ids[0])
    for each in ids:
        client.update_settings(each, SettingsPatch(name=f"张 & {user}"))

    def unchecked():
        found = client.users(name=f"& {user}", checked_today=False, page_size=1)
        return [state.user for state in found]

    until(lambda: unchecked() == ids[1:])
    proxy.plan(rewrite_answer(lambda page: page["users"].clear()))
    assert unchecked() == ids[2:]
