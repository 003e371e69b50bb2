import assert from "node:assert/strict";
import { getEventListeners } from "node:events";
import { test } from "node:test";
import { Daybit, mintToken } from "daybit";
import { waitBeforeRetry } from "../dist/retry.js";
import { hang, loseAnswer, network, refuse } from "./network.js";
import { SECRET, startDaybit, startSite } from "./server.js";

const { url, client } = await startDaybit("limits.user_requests_per_minute = 1");

test("an adjustment whose answer was lost keeps its key and body, and pays once", async () => {
  const gift = { points: 100, reason: "Gift" };
  const { fetch, sent } = network(loseAnswer(() => Object.assign(gift, { points: 5 })));
  const state = await client({ fetch }).user("lucky").adjust(gift);
  assert.equal(state.points, 100);
  assert.equal(sent.length, 2);
  assert.deepEqual(sent[1], sent[0]);
});

test("a 503 and a proxy's 502 are retried", async () => {
  const { fetch, sent } = network(
    refuse(503, "store_unavailable", { "Retry-After": "0" }),
    async () => new Response("<h1>Bad Gateway", { status: 502 }),
  );
  assert.equal((await client({ fetch }).user("patient").state()).user, "patient");
  assert.equal(sent.length, 3);
});

test("the last failure is thrown once the retries are used up", async () => {
  const { fetch, sent } = network(loseAnswer(), refuse(503, "store_unavailable"));
  const state = client({ fetch, retries: 1 }).user("x").state();
  await assert.rejects(state, { code: "store_unavailable", status: 503 });
  assert.equal(sent.length, 2);
});

test("a write that is unsafe to repeat is sent again only after a 429", async () => {
  const { fetch, sent } = network(refuse(429, "rate_limited"), loseAnswer());
  const resend = client({ fetch }).request("post", "/v1/webhooks/resend");
  await assert.rejects(resend, { code: "unreachable", status: undefined });
  assert.equal(sent.length, 2);
});

test("settings are sent again, by PATCH or by POST", async () => {
  for (const method of ["patch", "post"]) {
    for (const route of ["/v1/me/settings", "/v1/users/{user}/settings"]) {
      const { fetch, sent } = network(refuse(503, "store_unavailable"), () => Response.json({}));
      const parts = { path: { user: "x" }, body: { name: "Ada" } };
      await client({ fetch }).request(method, route, parts);
      assert.deepEqual(sent, [sent[0], sent[0]]);
    }
  }
});

test("a wait is never shorter than Retry-After, and grows up to a limit", () => {
  assert.ok(waitBeforeRetry({ retryAfterMs: 7000 }, 0) >= 7000);
  assert.ok(waitBeforeRetry({}, 2) > waitBeforeRetry({}, 0));
  assert.ok(waitBeforeRetry({}, 100) <= 5000);
});

test("the server's rate limit is thrown with its wait", async () => {
  const { me } = new Daybit({
    url,
    token: await mintToken("eager", { secret: SECRET }),
    retries: 0,
  });
  const results = await Promise.allSettled([me.state(), me.state(), me.state()]);
  const { reason } = results.find(({ status }) => status === "rejected");
  assert.equal(reason.code, "rate_limited");
  assert.ok(reason.retryAfterMs >= 1000);
});

test("a Retry-After past the deadline is not waited for", async () => {
  for (const wait of ["3600", new Date(Date.now() + 3_600_000).toUTCString()]) {
    const { fetch, sent } = network(refuse(429, "rate_limited", { "Retry-After": wait }));
    await assert.rejects(client({ fetch }).user("x").state(), { code: "rate_limited" });
    assert.equal(sent.length, 1);
  }
});

test("an attempt that hangs is ended, and another is made", async () => {
  const { fetch, sent } = network(hang, hang);
  const state = client({ fetch, attemptTimeoutMs: 20, retries: 1 }).user("x").state();
  await assert.rejects(state, { code: "timeout", detail: "no answer within 20 ms" });
  assert.equal(sent.length, 2);
});

test("the whole call's deadline ends an attempt", async () => {
  const state = client({ fetch: hang }).user("x").state({}, { timeoutMs: 30 });
  await assert.rejects(state, { code: "timeout", detail: "no answer within 30 ms" });
});

test("an answer that stalls midway times out, and one that is cut off is unreachable", async () => {
  const site = await startSite((incoming, outgoing) => {
    outgoing.write('{"user":', () => incoming.url.endsWith("cut") && outgoing.destroy());
  });
  const daybit = new Daybit({ url: site, retries: 0 });
  await assert.rejects(daybit.user("stall").state({}, { timeoutMs: 100 }), { code: "timeout" });
  await assert.rejects(daybit.user("cut").state(), { code: "unreachable" });
});

test("the caller's signal ends a request, a wait, and a call that has not begun", async () => {
  const reason = new Error("the user left");
  for (const fault of [hang, refuse(503, "store_unavailable", { "Retry-After": "20" })]) {
    const controller = new AbortController();
    const { signal } = controller;
    const { fetch, sent } = network(() => {
      setImmediate(() => controller.abort(reason));
      return fault();
    });
    const user = client({ fetch }).user("x");
    await assert.rejects(user.state({}, { signal }), reason);
    await assert.rejects(user.state({}, { signal }), reason);
    assert.equal(sent.length, 1);
    assert.deepEqual(getEventListeners(signal, "abort"), []);
  }
});
