"""A client for daybit, the self-hosted daily check-in and streak service."""

from . import models
from ._async import AsyncDaybit
from ._blocking import Daybit
from ._errors import DaybitError
from ._pages import AsyncItems, Items, Page
from ._retry import RetryPolicy
from ._tokens import mint_token
from ._webhooks import OtherEvent, WebhookError, verify_webhook

__all__ = [
    "AsyncDaybit",
    "AsyncItems",
    "Daybit",
    "DaybitError",
    "Items",
    "OtherEvent",
    "Page",
    "RetryPolicy",
    "WebhookError",
    "mint_token",
    "models",
    "verify_webhook",
]
