"""Tokens that let one user see their pages and call `/v1/me`."""

from datetime import timedelta
from time import time_ns

import jwt

from ._request import UserId, as_id

SHORTEST_SECRET = 32


def mint_token(secret: str, user: UserId, *, expires_in: timedelta = timedelta(days=1)) -> str:
    """Signs a token with the server's `DAYBIT_SECRET`. It makes no request."""
    if len(secret) < SHORTEST_SECRET:
        raise ValueError(
            f"this is not DAYBIT_SECRET, which has {SHORTEST_SECRET} characters or more"
        )
    if expires_in <= timedelta(0):
        raise ValueError(f"expires_in must be more than 0, not {expires_in}")
    # In whole seconds, a token made just after the user's were revoked would seem revoked too.
    now = time_ns() // 1_000_000 / 1000
    claims = {"sub": as_id("user", user), "iat": now, "exp": int(now + expires_in.total_seconds())}
    return jwt.encode(claims, secret, algorithm="HS256")
