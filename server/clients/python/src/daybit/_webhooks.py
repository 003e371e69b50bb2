"""Deliveries of events, which are signed to the Standard Webhooks specification."""

from collections.abc import Mapping
from datetime import datetime

from pydantic import ValidationError
from standardwebhooks.webhooks import EmptyWebhookSecretError, Webhook, WebhookVerificationError

from ._model import Model
from .models import Event, TestEvent


class WebhookError(Exception):
    """A delivery whose signature or time is wrong. Answer it with 400."""


class OtherEvent(Model):
    """A later server's event that lacks some of what every `Event` has, such as a user."""

    id: str
    version: int
    type: str
    at: datetime


def verify_webhook(
    secret: str, body: bytes | str, headers: Mapping[str, str]
) -> Event | TestEvent | OtherEvent:
    """Reads a delivery, if one of its signatures fits and its time is within five minutes of now.

    `body` is the request's body as it arrived: parsing it and writing it again breaks the
    signature.
    """
    try:
        webhook = Webhook(secret)
    except (EmptyWebhookSecretError, ValueError) as cause:
        raise ValueError("the webhook's secret must be whsec_ and then base64") from cause
    try:
        webhook.verify(body, dict(headers.items()), json_parse=False)
    except WebhookVerificationError as cause:
        raise WebhookError(str(cause)) from cause
    return parse_event(body)


def parse_event(body: bytes | str) -> Event | TestEvent | OtherEvent:
    envelope = OtherEvent.model_validate_json(body)
    if envelope.type == "webhook.test":
        return TestEvent.model_validate_json(body)
    try:
        return Event.model_validate_json(body)
    except ValidationError:
        return envelope
