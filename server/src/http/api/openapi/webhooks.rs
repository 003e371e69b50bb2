//! The requests that daybit sends to a webhook endpoint.

use serde_json::{Value, json};
use standardwebhooks::{HEADER_WEBHOOK_ID, HEADER_WEBHOOK_SIGNATURE, HEADER_WEBHOOK_TIMESTAMP};

pub(super) fn add_to(document: &mut Value) {
    document["components"]["schemas"]["TestEvent"] = test_event_schema();
    document["webhooks"] = json!({
        "event": request(&Webhook {
            operation_id: "receive_event",
            summary: "Posts an event to each endpoint that takes its type.",
            description: "An event comes at least once, so skip an `id` that you have seen. One \
                          user's events come in order. A delivery that fails is tried again.",
            schema: "Event",
        }),
        "test": request(&Webhook {
            operation_id: "receive_test_event",
            summary: "Posts a test event, when the console or `POST /v1/webhooks/test` asks.",
            description: "It comes once, to the same URL as the events, whatever types the \
                          endpoint takes.",
            schema: "TestEvent",
        }),
    });
}

struct Webhook {
    operation_id: &'static str,
    summary: &'static str,
    description: &'static str,
    /// The name of its body's schema.
    schema: &'static str,
}

fn request(webhook: &Webhook) -> Value {
    let body = json!({ "$ref": format!("#/components/schemas/{}", webhook.schema) });
    json!({
        "post": {
            "operationId": webhook.operation_id,
            "summary": webhook.summary,
            "description": webhook.description,
            "tags": ["webhooks"],
            "security": [],
            "parameters": signature_headers(),
            "requestBody": {
                "required": true,
                "content": { "application/json": { "schema": body } },
            },
            "responses": {
                "2XX": { "description": "Your endpoint has taken the event." },
                "default": { "description": "The delivery has failed. No redirect is followed." },
            },
        },
    })
}

/// Those of the Standard Webhooks specification.
fn signature_headers() -> [Value; 3] {
    [
        header(HEADER_WEBHOOK_ID, "The event's `id`."),
        header(
            HEADER_WEBHOOK_TIMESTAMP,
            "When this attempt was made, in Unix seconds.",
        ),
        header(
            HEADER_WEBHOOK_SIGNATURE,
            "`v1,` and the Base64 HMAC-SHA256 of `ID.TIMESTAMP.BODY`, as Standard Webhooks \
             specifies. With a `previous_secret` there are two, with a space between them.",
        ),
    ]
}

fn header(name: &str, description: &str) -> Value {
    json!({
        "name": name,
        "in": "header",
        "required": true,
        "description": description,
        "schema": { "type": "string" },
    })
}

fn test_event_schema() -> Value {
    json!({
        "type": "object",
        "description": "A test event shows whether an endpoint works. It is in no ledger.",
        "required": ["id", "version", "type", "at"],
        "properties": {
            "id": { "type": "string" },
            "version": { "type": "integer", "format": "int32", "minimum": 0 },
            "type": { "type": "string", "enum": ["webhook.test"] },
            "at": { "type": "string", "format": "date-time" },
        },
    })
}
