import json
from base64 import b64encode
from dataclasses import dataclass
from datetime import date, datetime, timedelta, timezone
from email.message import Message
from queue import Queue

import pytest
from servers import NOON, PATIENCE_SECONDS, run_daybit, run_site
from standardwebhooks import Webhook

from daybit import OtherEvent, WebhookError, models, verify_webhook
from daybit.models import Event


def secret_of(text):
    return "whsec_" + b64encode(text.encode()).decode()


SECRET = secret_of("the secret that is in use today.")
PREVIOUS_SECRET = secret_of("the secret that was used before.")


@dataclass
class Delivery:
    body: bytes
    headers: Message


@pytest.fixture(scope="module")
def deliver(tmp_path_factory):
    """Posts to a daybit that has a webhook, and returns the delivery that follows."""
    deliveries = Queue()

    def receive(request):
        deliveries.put(Delivery(request.read_body(), request.headers))
        request.answer(204)

    def post(path):
        server.http.post(path).raise_for_status()
        return deliveries.get(timeout=PATIENCE_SECONDS)

    with run_site(receive) as origin:
        config = f"""
            [[webhooks]]
            url = "{origin}/hook"
            secret = "{SECRET}"
            previous_secret = "{PREVIOUS_SECRET}"
        """
        with run_daybit(tmp_path_factory.mktemp("webhooks"), config) as server:
            server.set_clock(NOON)
            yield post


@pytest.fixture(scope="module")
def checked(deliver):
    return deliver("/v1/users/张三/check-ins")


def signed(body, at):
    return {
        "Webhook-Id": "evt_1",
        "Webhook-Timestamp": str(int(at.timestamp())),
        "Webhook-Signature": Webhook(SECRET).sign("evt_1", at, body),
    }


@pytest.mark.parametrize("secret", [SECRET, PREVIOUS_SECRET])
def test_either_secret_verifies_a_delivery(checked, secret):
    event = verify_webhook(secret, checked.body, checked.headers)
    assert isinstance(event, Event)
    assert (event.type, event.user, event.points) == ("day.checked", "张三", 10)
    assert (event.day, event.parts[0].rule) == (date(2026, 8, 7), "daily")


def test_the_test_event_has_no_user(deliver):
    delivery = deliver("/v1/webhooks/test")
    event = verify_webhook(SECRET, delivery.body, delivery.headers)
    assert isinstance(event, models.TestEvent)
    assert event.type == "webhook.test"


def test_a_changed_body_another_secret_or_no_headers_are_refused(checked):
    with pytest.raises(WebhookError, match="signature"):
        verify_webhook(SECRET, checked.body.replace(b":10", b":99"), checked.headers)
    with pytest.raises(WebhookError, match="signature"):
        verify_webhook(secret_of("another"), checked.body, checked.headers)
    with pytest.raises(WebhookError, match="headers"):
        verify_webhook(SECRET, checked.body, {})


@pytest.mark.parametrize("signature", ["", "v1", "v1,not base64", "v1,a,b", "签名"])
def test_a_malformed_signature_is_refused(checked, signature):
    headers = {**dict(checked.headers.items()), "webhook-signature": signature}
    with pytest.raises(WebhookError):
        verify_webhook(SECRET, checked.body, headers)


@pytest.mark.parametrize("minutes", [-10, 10])
def test_a_delivery_from_another_time_is_refused(checked, minutes):
    at = datetime.now(timezone.utc) + timedelta(minutes=minutes)
    with pytest.raises(WebhookError, match="timestamp"):
        verify_webhook(SECRET, checked.body, signed(checked.body, at))


def test_a_later_server_may_add_events(checked):
    now = datetime.now(timezone.utc)
    body = json.dumps(json.loads(checked.body) | {"type": "day.blessed", "by": "Ada"})
    event = verify_webhook(SECRET, body, signed(body, now))
    assert (type(event), event.type, event.model_extra) == (Event, "day.blessed", {"by": "Ada"})

    body = json.dumps({"id": "evt_1", "version": 1, "type": "track.ended", "at": NOON})
    event = verify_webhook(SECRET, body, signed(body, now))
    assert (type(event), event.type) == (OtherEvent, "track.ended")


def test_the_receiver_s_own_mistakes_are_not_blamed_on_the_delivery(checked):
    with pytest.raises(ValueError, match="whsec_"):
        verify_webhook("", checked.body, checked.headers)
    with pytest.raises(TypeError, match="bytes"):
        verify_webhook(SECRET, json.loads(checked.body), checked.headers)
