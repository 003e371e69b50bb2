"""What is sent to a route, and how its answer is read."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import TypeVar
from urllib.parse import quote
from uuid import uuid4

import httpx
from pydantic import BaseModel, ValidationError
from pydantic_core import to_json

from ._errors import DaybitError

M = TypeVar("M", bound=BaseModel)

LONGEST_ID_BYTES = 128
CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f-\x9f]")

UserId = str | int
Query = Mapping[str, str | int | bool | date | None]


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    query: Query = field(default_factory=dict)
    body: object = None
    headers: Mapping[str, str] = field(default_factory=dict)


class Server:
    """Where requests go, and the key that they carry."""

    def __init__(self, url: str, api_key: str) -> None:
        if not url.startswith(("http://", "https://")) or "?" in url or "#" in url:
            raise ValueError(f"the URL must be like https://example.com/streaks, not {url!r}")
        if not api_key.strip():
            raise ValueError("the API key is empty")
        self._url = httpx.URL(url)
        # A key that was read from a file may end in a newline.
        self._authorization = header_value("the API key", f"Bearer {api_key.strip()}")

    def build(
        self, http: httpx.Client | httpx.AsyncClient, request: Request, timeout: float
    ) -> httpx.Request:
        headers = {name: header_value(name, text) for name, text in request.headers.items()}
        headers["Authorization"] = self._authorization
        content = None
        if request.body is not None:
            headers["Content-Type"] = b"application/json"
            content = encode_body(request.body)
        return http.build_request(
            request.method,
            str(self._url).rstrip("/") + request.path,
            params=encode_query(request.query),
            headers=[(name.encode(), value) for name, value in headers.items()],
            content=content,
            timeout=timeout,
        )


def fill_route(route: str, values: Mapping[str, str | int | date]) -> str:
    """Puts each value in the place of its `{name}`, as one segment whatever it holds."""
    if not route.startswith("/"):
        raise ValueError(f"a route starts with a slash, unlike {route!r}")
    if "?" in route:
        raise ValueError(f"the query of {route} belongs in `query`")
    segments = {name: quote(as_id(name, value), safe="") for name, value in values.items()}
    try:
        return route.format_map(segments)
    except KeyError as missing:
        raise ValueError(f"{route} needs a value for {missing} in `path`") from None


def user_path(user: UserId) -> str:
    return fill_route("/v1/users/{user}", {"user": user})


def group_path(group: str) -> str:
    return fill_route("/v1/groups/{group}", {"group": group})


def item_path(item: str) -> str:
    return fill_route("/v1/items/{item}", {"item": item})


def is_user_id(text: str) -> bool:
    if text in ("", ".", ".."):
        return False
    return len(text.encode()) <= LONGEST_ID_BYTES and not CONTROL_CHARACTER.search(text)


def as_id(name: str, value: object) -> str:
    # Otherwise everyone who is not signed in would share the user "None".
    if isinstance(value, bool) or not isinstance(value, str | int | date):
        raise TypeError(f"{name} must be text or an integer, not {value!r}")
    # daybit has no such ids, and in a URL these would lead to another route.
    if value in ("", ".", ".."):
        raise ValueError(f"{name} cannot be {value!r}")
    return str(value)


def idempotency_header(key: str | None) -> dict[str, str]:
    if key is None:
        key = str(uuid4())
    # The server takes the quotes off. They keep spaces at the key's ends.
    return {"Idempotency-Key": f'"{key}"'}


def header_value(name: str, text: str) -> bytes:
    if any(character < " " or character == "\x7f" for character in text):
        raise ValueError(f"{name} cannot hold a control character")
    return text.encode()


def encode_query(query: Query) -> dict[str, str | int | bool]:
    return {
        name: value.isoformat() if isinstance(value, date) else value
        for name, value in query.items()
        if value is not None
    }


def encode_body(body: object) -> bytes:
    if isinstance(body, BaseModel):
        # To a setting, null means something other than being left out.
        return body.model_dump_json(exclude_unset=True).encode()
    return to_json(body)


def parse(model: type[M], response: httpx.Response) -> M:
    try:
        return model.model_validate_json(response.content)
    except ValidationError as cause:
        raise DaybitError("unexpected_answer", str(cause), response.status_code) from cause
