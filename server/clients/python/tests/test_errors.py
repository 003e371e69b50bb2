import pickle
from datetime import date, datetime

import pytest
from proxy import answer_with, refuse
from servers import API_KEY

from daybit import Daybit, DaybitError, RetryPolicy


def test_a_refusal_has_its_code_status_and_detail(client, proxy, user):
    with pytest.raises(DaybitError) as raised:
        client.check_in(user, day=date(2026, 8, 1))
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.code, error.status) == ("day_changed", 409)
    assert "2026-08-07" in error.detail
    assert str(error) == f"day_changed: {error.detail}"
    assert len(proxy.seen) == 1


def test_a_later_server_may_add_codes(client, proxy, user):
    proxy.plan(refuse(409, "moon_is_full"))
    with pytest.raises(DaybitError) as raised:
        client.check_in(user)
    assert raised.value.code == "moon_is_full"


@pytest.mark.parametrize("status", [200, 302, 403])
def test_an_answer_that_is_not_daybit_s_is_quoted(client, proxy, user, status):
    proxy.plan(answer_with(status, b"<h1>Sign in</h1>"))
    with pytest.raises(DaybitError, match="Sign in") as raised:
        client.state(user)
    assert (raised.value.code, raised.value.status) == ("unexpected_answer", status)


def test_bad_arguments_are_named_and_nothing_is_sent(client, proxy, user):
    for dots in ("", ".", ".."):
        with pytest.raises(ValueError, match="user cannot be"):
            client.check_in(dots)
    with pytest.raises(TypeError, match="user must be text or an integer, not None"):
        client.check_in(None)
    with pytest.raises(ValueError, match="timezone"):
        client.check_in(user, at=datetime.fromisoformat("2026-08-07T12:00"))
    with pytest.raises(ValueError, match="Idempotency-Key cannot hold a control character"):
        client.purchase(user, "freeze", idempotency_key="a\r\nb")
    with pytest.raises(ValueError, match="needs a value for 'user'"):
        client.request("GET", "/v1/users/{user}")
    with pytest.raises(ValueError, match="starts with a slash"):
        client.request("GET", "v1/rules")
    with pytest.raises(ValueError, match="belongs in `query`"):
        client.request("GET", "/v1/rules?track=gym")
    assert proxy.seen == []


def test_bad_options_are_named(proxy):
    with pytest.raises(ValueError, match="the URL must be like"):
        Daybit(proxy.url.removeprefix("http://"), API_KEY)
    with pytest.raises(ValueError, match="the API key is empty"):
        Daybit(proxy.url, "")
    with pytest.raises(ValueError, match="attempts must be more than 0"):
        RetryPolicy(attempts=0)


def test_a_key_may_end_in_a_newline_and_a_url_in_a_slash(connect, proxy, user):
    assert connect(url=f"{proxy.url}/", api_key=f"{API_KEY}\n").state(user).user == user
