from datetime import datetime, timedelta, timezone
from time import time

import jwt
import pytest
from servers import SECRET

from daybit import DaybitError, mint_token


@pytest.mark.parametrize("user", [42, "张三/1"])
def test_a_token_names_its_user(connect, user):
    client = connect(api_key=mint_token(SECRET, user))
    assert client.request("GET", "/v1/me").json()["user"] == str(user)


def test_a_users_tokens_can_be_ended(connect, user):
    client = connect(api_key=mint_token(SECRET, user))
    client.request("GET", "/v1/me")
    connect().end_tokens(user)
    with pytest.raises(DaybitError) as refusal:
        client.request("GET", "/v1/me")
    assert refusal.value.status == 401


def test_a_token_says_when_it_was_issued_to_the_millisecond(connect, user, monkeypatch):
    second = int(time()) - 1
    monkeypatch.setattr("daybit._tokens.time_ns", lambda: second * 10**9 + 123_999_999)
    token = mint_token(SECRET, user)
    assert jwt.decode(token, SECRET, algorithms=["HS256"])["iat"] == float(f"{second}.123")
    assert connect(api_key=token).request("GET", "/v1/me").json()["user"] == user


def test_bad_arguments_are_named():
    with pytest.raises(ValueError, match="not DAYBIT_SECRET"):
        mint_token("", "42")
    with pytest.raises(TypeError, match="user must be text"):
        mint_token(SECRET, None)
    with pytest.raises(ValueError, match="expires_in"):
        mint_token(SECRET, "42", expires_in=timedelta(0))


def test_a_token_lasts_as_long_as_asked():
    before = datetime.now(timezone.utc).replace(microsecond=0)
    token = mint_token(SECRET, "42", expires_in=timedelta(hours=1))
    expiry = jwt.decode(token, SECRET, algorithms=["HS256"])["exp"]
    minted = datetime.fromtimestamp(expiry, timezone.utc) - timedelta(hours=1)
    assert before <= minted <= datetime.now(timezone.utc)
