"""Tokens that let one user see their pages and call `/v1/me`."""

from datetime import datetime, timedelta, timezone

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
    claims = {"sub": as_id("user", user), "exp": datetime.now(timezone.utc) + expires_in}
    return jwt.encode(claims, secret, algorithm="HS256")
