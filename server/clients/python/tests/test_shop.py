from datetime import date

import pytest
from proxy import lose_answer
from servers import run_daybit

from daybit import DaybitError
from daybit.models import Import, ImportReport, ImportUser, Opening

CONFIG = """
points_expire = { after_months = 12 }
items = { voucher.codes = true, phone.stock = 1000 }
draws.wheel.prizes = [{ weight = 3, gives = 5 }, { weight = 1, gives.items.phone = 1 }]
shop.spin = { price = 50, gives.draw = "wheel" }
shop.voucher = { price = 10, gives.items.voucher = 1 }
"""


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    """Each test leaves the pool of vouchers empty."""
    with run_daybit(tmp_path_factory.mktemp("daybit"), CONFIG) as server:
        yield server


def test_a_purchase_whose_answer_was_lost_gives_its_one_code(client, proxy, user):
    client.adjust(user, points=100, reason="A gift")
    client.add_codes("voucher", [f"{user}-1"])
    assert client.item_stock("voucher").left == 1
    proxy.plan(lose_answer)
    bought = client.purchase(user, "voucher")
    assert (bought.points, [given.code for given in bought.reward.codes]) == (90, [f"{user}-1"])
    with pytest.raises(DaybitError, match="sold_out"):
        client.purchase(user, "voucher")


def test_a_spin_names_a_row_of_the_odds(client, user):
    client.adjust(user, points=100, reason="A gift")
    assert [row.chance for row in client.draw_odds(user, "wheel").prizes] == [0.75, 0.25]
    bought = client.purchase(user, "spin")
    [row] = [part.row for part in bought.reward.parts if part.draw == "wheel"]
    assert bought.points == [55, 50][row]


def test_adding_codes_is_retried_and_removing_them_is_not(client, proxy, user):
    proxy.plan(lose_answer)
    assert client.add_codes("voucher", [f"{user}-1", f"{user}-2"]).existing == 2
    assert client.remove_unused_codes("voucher").removed == 2
    proxy.plan(lose_answer)
    with pytest.raises(DaybitError, match="unreachable"):
        client.remove_unused_codes("voucher")


def test_a_user_s_codes_run_over_several_pages(client, user):
    codes = [f"{user}-{number}" for number in range(1100)]
    client.add_codes("voucher", codes)
    for _ in range(11):
        client.adjust(user, items={"voucher": 100}, reason="A gift")
    assert sorted(given.code for given in client.codes(user)) == sorted(codes)


def test_opening_balances_expire_by_their_date_and_a_check_in_has_its_order(client, user):
    opening = Opening(points=70, earned_on=date(2026, 3, 14))
    body = Import(users=[ImportUser(user=user, opening=opening)])
    answer = client.request("POST", "/v1/import", body=body)
    assert ImportReport.model_validate_json(answer.content).openings.added == 1

    outcome = client.check_in(user)
    assert outcome.order == outcome.state.order_today >= 1
    assert (outcome.state.expiring.points, outcome.state.expiring.on) == (70, date(2027, 3, 31))
