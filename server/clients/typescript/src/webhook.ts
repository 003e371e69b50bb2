import { Webhook } from "standardwebhooks";
import type { Schemas } from "./routes.js";

export { WebhookVerificationError } from "standardwebhooks";

export type WebhookEvent = Schemas["Event"] | Schemas["TestEvent"];

export interface Delivery {
  /** Exactly as it arrived. JSON that was parsed and written again has other bytes. */
  body: string | Uint8Array | ArrayBuffer;
  /** Those of a `fetch` request, or of Node's. */
  headers: Headers | Record<string, string | string[] | undefined>;
  /** The endpoint's `whsec_...`. Undefined, as from an unset variable, throws. */
  secret: string | undefined;
}

/**
 * Returns the event if one of its signatures fits, and it was signed within five minutes of now.
 * Otherwise it throws a `WebhookVerificationError`.
 */
export function verifyWebhook({ body, headers, secret }: Delivery): WebhookEvent {
  return webhookOf(secret).verify(rawBody(body), plainHeaders(headers)) as WebhookEvent;
}

function webhookOf(secret: string | undefined): Webhook {
  try {
    return new Webhook(secret ?? "");
  } catch {
    // The library's error can quote a part of the secret.
    throw new TypeError("`secret` must be the endpoint's secret: whsec_ and then base64");
  }
}

function rawBody(body: Delivery["body"]): string | Uint8Array {
  if (typeof body === "string" || ArrayBuffer.isView(body)) return body;
  if (body instanceof ArrayBuffer) return new Uint8Array(body);
  throw new TypeError("`body` must be the request's raw text or bytes, not parsed JSON");
}

function plainHeaders(headers: Delivery["headers"]): Record<string, string> {
  const entries = Symbol.iterator in headers ? [...headers] : Object.entries(headers);
  // The specification puts a space between signatures.
  return Object.fromEntries(entries.map(([name, value]) => [name, [value ?? ""].flat().join(" ")]));
}
