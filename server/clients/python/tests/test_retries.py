import socket
from datetime import date

import httpx
import pytest
from proxy import answer_with, hang, lose_answer, lose_request, refuse, trickle
from servers import API_KEY, new_http

from daybit import Daybit, DaybitError, RetryPolicy
from daybit.models import Price

BUSY = refuse(503, "store_unavailable", {"Retry-After": "0"})
LIMITED = refuse(429, "rate_limited", {"Retry-After": "0"})


def test_a_read_outlasts_each_transient_failure(connect, proxy, user):
    proxy.plan(lose_request, BUSY, LIMITED, answer_with(502, b"Bad Gateway"))
    assert connect(attempts=5).state(user).user == user


def test_the_last_failure_is_raised_when_attempts_run_out(connect, proxy, user):
    proxy.plan(lose_request, BUSY)
    with pytest.raises(DaybitError, match="store_unavailable"):
        connect(attempts=2).state(user)
    assert len(proxy.seen) == 2


def test_writes_whose_answers_were_lost_happen_once(client, proxy, user):
    proxy.plan(lose_answer)
    assert client.adjust(user, points=500, reason="A gift").points == 500
    proxy.plan(lose_answer)
    assert client.purchase(user, "freeze").points == 300
    proxy.plan(lose_answer)
    outcome = client.make_up(user, date(2026, 8, 6), price=Price(points=5, cards=0))
    assert (outcome.new, outcome.state.make_ups_left) == (False, 2)
    proxy.plan(lose_answer)
    assert client.add_activity(user, 20, track="lessons").state.progress.amount == 20
    assert len(proxy.seen) == 8


@pytest.mark.parametrize("handler", [lose_answer, BUSY])
def test_any_other_write_that_may_have_arrived_is_not_repeated(client, proxy, user, handler):
    proxy.plan(handler)
    with pytest.raises(DaybitError):
        client.request("POST", "/v1/users/{user}/check-ins", path={"user": user})
    assert len(proxy.seen) == 1


def test_any_write_is_repeated_after_429(client, proxy, user):
    proxy.plan(LIMITED)
    answer = client.request("POST", "/v1/users/{user}/check-ins", path={"user": user})
    assert answer.status_code == 201


def test_any_write_is_repeated_if_it_could_not_connect(user):
    sent = []
    with socket.socket() as not_listening, new_http(event_hooks={"request": [sent.append]}) as http:
        not_listening.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{not_listening.getsockname()[1]}"
        client = Daybit(url, API_KEY, retry=RetryPolicy(attempts=3, backoff=0.001), http=http)
        with pytest.raises(DaybitError) as raised:
            client.request("DELETE", "/v1/users/{user}", path={"user": user})
    assert (raised.value.code, raised.value.status, len(sent)) == ("unreachable", None, 3)
    assert isinstance(raised.value.__cause__, httpx.ConnectError)


def test_waits_double_and_add_to_retry_after(proxy, user, monkeypatch):
    waits = []
    monkeypatch.setattr("daybit._transport.sleep", waits.append)
    proxy.plan(lose_request, lose_request, refuse(429, "rate_limited", {"Retry-After": "60"}))
    with Daybit(proxy.url, API_KEY, retry=RetryPolicy(backoff=1, deadline=600)) as client:
        client.state(user)
    first, second, third = waits
    assert 0.5 <= first <= 1 <= second <= 2
    assert 62 <= third <= 64


def test_a_wait_that_would_pass_the_deadline_is_not_begun(client, proxy, user):
    proxy.plan(refuse(429, "rate_limited", {"Retry-After": "3600"}))
    with pytest.raises(DaybitError) as raised:
        client.state(user)
    assert (raised.value.code, raised.value.retry_after) == ("rate_limited", 3600)


@pytest.mark.parametrize("handler", [hang, trickle])
@pytest.mark.parametrize(
    "limits",
    [{"attempts": 2, "attempt_timeout": 0.05}, {"deadline": 0.1, "attempt_timeout": 3600}],
    ids=["of_each_attempt", "of_the_call"],
)
def test_an_answer_that_never_ends_meets_the_deadline(connect, proxy, user, handler, limits):
    proxy.plan(handler, handler)
    with pytest.raises(DaybitError) as raised:
        connect(**limits).state(user)
    assert (raised.value.code, raised.value.status) == ("timeout", None)
