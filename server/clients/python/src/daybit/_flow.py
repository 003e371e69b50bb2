"""Calls as generators, so that the blocking client and the async one share all of their logic.

A flow yields each step that it needs taken, and returns the call's result. For a `Send`, the
client passes back the response, or the error that came in its place.
"""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Any, TypeVar

from ._request import Request

T = TypeVar("T")


@dataclass(frozen=True)
class Send:
    request: Request
    timeout: float


@dataclass(frozen=True)
class Sleep:
    seconds: float


Flow = Generator[Send | Sleep, Any, T]
