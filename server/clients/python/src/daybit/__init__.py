"""A client for daybit, the self-hosted daily check-in and streak service."""

from . import models
from ._async.client import AsyncDaybit
from ._async.items import AsyncItems
from ._errors import DaybitError
from ._pages import Page
from ._retry import RetryPolicy
from ._sync.client import Daybit
from ._sync.items import Items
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
