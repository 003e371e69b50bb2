import assert from "node:assert/strict";
import { test } from "node:test";
import { collect, eventually, startDaybit } from "./server.js";

const { daybit } = await startDaybit();
const USERS = ["a", "b", "c", "d", "e"];
const adjustments = { type: "balance.adjusted", limit: 2 };

await daybit.checkInMany(USERS.map((user) => ({ user })));
for (const points of [1, 2, 3]) await daybit.user("a").adjust({ points, reason: "Gift" });
await eventually(async () => (await collect(daybit.feed())).length === USERS.length + 3);

test("the users come from every page", async () => {
  const states = await collect(daybit.users({ limit: 2, checked_today: true }));
  assert.deepEqual(
    states.map(({ user }) => user),
    USERS,
  );
  assert.deepEqual(await collect(daybit.users({ checked_today: false })), []);
});

test("a ledger comes in order, from every page", async () => {
  const events = await collect(daybit.user("a").ledger({ limit: 3 }));
  assert.deepEqual(
    events.map(({ points }) => points),
    [10, 1, 2, 3],
  );
});

test("the feed keeps its filters on every page", async () => {
  const events = await collect(daybit.feed({ ...adjustments, from: "2026-08-07T08:00:00+08:00" }));
  assert.deepEqual(
    events.map(({ points }) => points),
    [1, 2, 3],
  );
});

test("every list that has pages comes to an end", async () => {
  const exported = await collect(daybit.pages("/v1/export"));
  assert.equal(exported.flatMap((page) => page.users).length, USERS.length);
  assert.equal((await collect(daybit.pages("/v1/verify"))).at(-1).next, null);
  for (const route of ["/v1/webhooks/failing", "/v1/webhooks/failed"]) {
    assert.equal((await collect(daybit.pages(route))).length, 1);
  }
});

test("a follower resumes from a stored cursor, waits for new events, and can be stopped", async () => {
  const stored = (await collect(daybit.pages("/v1/events", adjustments))).at(-1).next;
  const controller = new AbortController();
  const options = { pollMs: 10, signal: controller.signal };
  const follower = daybit.followFeed({ ...adjustments, after: stored }, options);

  for (const points of [4, 5]) {
    const waiting = follower.next();
    await daybit.user("b").adjust({ points, reason: "Gift" });
    const { value: page } = await waiting;
    assert.deepEqual(
      page.events.map((event) => event.points),
      [points],
    );
  }
  const waiting = follower.next();
  controller.abort();
  await assert.rejects(waiting, { name: "AbortError" });
});
