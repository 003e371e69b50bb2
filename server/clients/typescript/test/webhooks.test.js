import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { buffer } from "node:stream/consumers";
import { test } from "node:test";
import { verifyWebhook, WebhookVerificationError } from "daybit";
import { eventually, startDaybit, startSite } from "./server.js";

const newSecret = () => `whsec_${randomBytes(32).toString("base64")}`;
const secret = newSecret();
const previousSecret = newSecret();

const deliveries = [];
const receiver = await startSite(async (request, response) => {
  deliveries.push({ body: await buffer(request), headers: request.headers, secret });
  response.writeHead(204).end();
});
const { daybit } = await startDaybit(`
  [[webhooks]]
  url = "${receiver}/hook"
  secret = "${secret}"
  previous_secret = "${previousSecret}"
`);
await daybit.user("签到").checkIn();
const delivery = await eventually(() => deliveries[0]);

test("a delivery gives its event", () => {
  const event = verifyWebhook(delivery);
  assert.equal(event.type, "day.checked");
  assert.equal(event.user, "签到");
  assert.equal(event.points, 10);
});

test("so does a test event", async () => {
  await daybit.request("post", "/v1/webhooks/test");
  assert.equal(verifyWebhook(deliveries.at(-1)).type, "webhook.test");
});

test("the body may be text or a buffer, and the headers those of fetch", async () => {
  const headers = new Headers(delivery.headers);
  const bodies = [delivery.body.toString(), await new Response(delivery.body).arrayBuffer()];
  for (const body of bodies) assert.equal(verifyWebhook({ body, headers, secret }).user, "签到");
});

test("while the secret changes, either of the two fits", () => {
  assert.equal(verifyWebhook({ ...delivery, secret: previousSecret }).user, "签到");
});

test("another secret, body or id is refused, and so is a missing signature", () => {
  const changes = [
    { secret: newSecret() },
    { body: `${delivery.body} ` },
    { headers: { ...delivery.headers, "webhook-id": "evt_other" } },
    { headers: { ...delivery.headers, "webhook-signature": undefined } },
  ];
  for (const change of changes) {
    assert.throws(() => verifyWebhook({ ...delivery, ...change }), WebhookVerificationError);
  }
});

test("a delivery is good for five minutes either way", (t) => {
  const signedAt = Number(delivery.headers["webhook-timestamp"]) * 1000;
  const now = t.mock.method(Date, "now");
  const verifyAfter = (seconds) => {
    now.mock.mockImplementation(() => signedAt + seconds * 1000);
    return verifyWebhook(delivery);
  };
  assert.equal(verifyAfter(300).user, "签到");
  assert.throws(() => verifyAfter(301), /too old/);
  assert.throws(() => verifyAfter(-301), /too new/);
});

test("a receiver's own mistakes are named", () => {
  const body = JSON.parse(delivery.body);
  assert.throws(() => verifyWebhook({ ...delivery, body }), /not parsed JSON/);
  for (const bad of [undefined, "whsec_", "not base64!"]) {
    assert.throws(() => verifyWebhook({ ...delivery, secret: bad }), /`secret` must be/);
  }
});
