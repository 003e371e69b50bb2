// The test clock stands still. At the day's first instant, any earlier attempt was sent yesterday.

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { Daybit, mintToken } from "daybit";
import { loseAnswer, loseRequest, network, refuse } from "./network.js";
import { SECRET, startDaybit } from "./server.js";

const { url, daybit, client, setClock } = await startDaybit("[tracks.gym]", {
  "America/Vancouver": -7,
});
const zone = "Asia/Shanghai";
const crossMidnight = () => setClock("2026-08-07T16:00:00Z");

beforeEach(() => setClock("2026-08-07T15:59:59Z"));

function assertPaidOnlyFor(day, outcome) {
  assert.equal(outcome.day, day);
  assert.equal(outcome.state.last_checked, day);
  assert.equal(outcome.state.streak.total, 1);
}

/** The device sleeps before it sends this request, and wakes at that time on the server's clock. */
const sleepUntil = (t, time, onWaking) => async (url, init) => {
  const { now } = await daybit.user("anyone").state();
  const woken = Date.now() + Date.parse(time) - Date.parse(now);
  await setClock(time);
  await onWaking?.();
  t.mock.method(Date, "now", () => woken);
  return fetch(url, init);
};

test("an answer that is lost before midnight does not pay a second day", async () => {
  const { fetch } = network(loseAnswer(crossMidnight));
  const outcome = await client({ fetch }).user("late").checkIn({ zone });
  assertPaidOnlyFor("2026-08-07", outcome);
  assert.equal(outcome.state.today, "2026-08-08");
  assert.equal(outcome.state.points, 10);
});

test("nor does it with a token, on another track", async () => {
  const { fetch } = network(loseAnswer(crossMidnight));
  const { me } = new Daybit({ url, fetch, token: await mintToken("own", { secret: SECRET }) });
  assertPaidOnlyFor("2026-08-07", await me.checkIn({ zone }, { track: "gym" }));
});

test("nor if the read fails too, and midnight comes between two retries", async () => {
  const { fetch, sent } = network(
    loseAnswer(),
    loseRequest(),
    globalThis.fetch,
    loseAnswer(crossMidnight),
  );
  assertPaidOnlyFor("2026-08-07", await client({ fetch }).user("unlucky").checkIn({ zone }));
  assert.deepEqual(
    sent.map(({ body }) => body),
    [{ zone }, undefined, undefined, { zone, day: "2026-08-07" }, { zone, day: "2026-08-07" }],
  );
});

test("nor on a device that sleeps through the night before it retries", async (t) => {
  const { fetch } = network(loseAnswer(), sleepUntil(t, "2026-08-07T23:59:00Z"));
  assertPaidOnlyFor("2026-08-07", await client({ fetch }).user("asleep").checkIn({ zone }));
});

test("nor where the server's zone rules differ from this machine's", async () => {
  // Every real version of the rules has Vancouver at UTC-8 on this date.
  await setClock("2025-12-16T06:59:59Z");
  const { fetch } = network(loseAnswer(() => setClock("2025-12-16T07:00:00Z")));
  const outcome = await client({ fetch }).user("coastal").checkIn({ zone: "America/Vancouver" });
  assertPaidOnlyFor("2025-12-15", outcome);
  assert.equal(outcome.state.today, "2025-12-16");
});

test("nor at a day start of the user's own, on a day of 25 hours", async () => {
  await setClock("2026-10-31T12:00:00Z");
  await daybit.user("owl").updateSettings({ zone: "America/New_York", day_start: "00:30" });
  await setClock("2026-11-01T04:29:59Z");
  const { fetch } = network(loseAnswer(() => setClock("2026-11-01T04:30:00Z")));
  const outcome = await client({ fetch }).user("owl").checkIn();
  assertPaidOnlyFor("2026-10-31", outcome);
  assert.equal(outcome.state.today, "2026-11-01");
});

test("a request that never arrived is refused, not filed under the next day", async () => {
  const { fetch } = network(loseRequest(crossMidnight));
  await assert.rejects(client({ fetch }).user("lost").checkIn({ zone }), { code: "day_changed" });
  assert.equal((await daybit.user("lost").state()).streak.total, 0);
});

test("a request that arrived just after midnight counts for the new day", async () => {
  const { fetch } = network(async (url, init) => {
    await crossMidnight();
    return loseAnswer()(url, init);
  });
  assertPaidOnlyFor("2026-08-08", await client({ fetch }).user("slow").checkIn({ zone }));
});

test("a retry later in the day checks that day, though yesterday is checked", async () => {
  await daybit.user("regular").checkIn({ zone });
  await setClock("2026-08-07T16:05:00Z");
  const { fetch } = network(loseRequest());
  const outcome = await client({ fetch }).user("regular").checkIn();
  assert.equal(outcome.new, true);
  assert.equal(outcome.state.streak.current, 2);
});

test("it is not repeated if the servers' clocks leave the day in doubt", async () => {
  const { fetch } = network(loseAnswer(() => setClock("2026-08-07T16:00:09Z")));
  await assert.rejects(client({ fetch }).user("skewed").checkIn({ zone }), { code: "unreachable" });
  assert.equal((await daybit.user("skewed").state()).streak.total, 1);
});

test("there is no such doubt if yesterday is not checked", async () => {
  await setClock("2026-08-07T16:00:09Z");
  const { fetch } = network(loseRequest());
  assertPaidOnlyFor("2026-08-08", await client({ fetch }).user("early").checkIn({ zone }));
});

test("a retry checks today for a user whose date is ahead of their clock", async () => {
  await setClock("2026-08-07T17:00:00Z");
  await daybit.user("flyer").updateSettings({ zone });
  await daybit.user("flyer").updateSettings({ zone: "America/New_York" });
  const { fetch } = network(loseRequest());
  assertPaidOnlyFor("2026-08-08", await client({ fetch }).user("flyer").checkIn());
});

test("it is not repeated on a device that sleeps through the whole of the next day", async (t) => {
  const { fetch, sent } = network(loseAnswer(), sleepUntil(t, "2026-08-09T00:00:00Z"));
  await assert.rejects(client({ fetch }).user("dormant").checkIn({ zone }), {
    code: "unreachable",
  });
  assert.equal(sent.length, 2);
});

for (const [direction, from, to] of [
  ["west", "Asia/Shanghai", "America/New_York"],
  ["east", "America/New_York", "Asia/Tokyo"],
]) {
  test(`it is not repeated on a device that sleeps while its user moves ${direction}`, async (t) => {
    const id = `moving ${direction}`;
    const move = () => daybit.user(id).updateSettings({ zone: to });
    const { fetch } = network(loseAnswer(), sleepUntil(t, "2026-08-08T02:00:00Z", move));
    await assert.rejects(client({ fetch }).user(id).checkIn({ zone: from }), {
      code: "unreachable",
    });
    const state = await daybit.user(id).state();
    assert.deepEqual([state.today, state.last_checked], ["2026-08-08", "2026-08-07"]);
  });
}

test("it is not repeated if the server is too old to say when today began", async () => {
  const { fetch } = network(loseAnswer(crossMidnight), async (url, init) => {
    const state = await (await globalThis.fetch(url, init)).json();
    return Response.json({ ...state, today_starts_at: undefined });
  });
  await assert.rejects(client({ fetch }).user("legacy").checkIn({ zone }), { code: "unreachable" });
  assert.equal((await daybit.user("legacy").state()).streak.total, 1);
});

test("a check-in that names its day is repeated with no read", async () => {
  const { fetch, sent } = network(loseAnswer(crossMidnight));
  const outcome = await client({ fetch }).user("dated").checkIn({ zone, day: "2026-08-07" });
  assertPaidOnlyFor("2026-08-07", outcome);
  assert.deepEqual(sent, [sent[0], sent[0]]);
});

test("if the day cannot be read, the first failure is thrown and nothing is repeated", async () => {
  const { fetch, sent } = network(loseAnswer(), refuse(403, "forbidden"));
  await assert.rejects(client({ fetch }).user("hidden").checkIn(), { code: "unreachable" });
  assert.equal(sent.length, 2);
});

test("a batch keeps each user's own day", async () => {
  const { fetch } = network(loseAnswer(crossMidnight));
  const results = await client({ fetch }).checkInMany([
    { user: "dated too", zone, day: "2026-08-07" },
    { user: "east", zone },
    { user: "farther east", zone: "Asia/Tokyo" },
  ]);
  assertPaidOnlyFor("2026-08-07", results[0]);
  assertPaidOnlyFor("2026-08-07", results[1]);
  assertPaidOnlyFor("2026-08-08", results[2]);
});

test("a batch that never arrived takes new users' days from their hints", async () => {
  const { fetch } = network(loseRequest());
  const results = await client({ fetch }).checkInMany([
    { user: "new in Tokyo", zone: "Asia/Tokyo" },
    { user: "new with no zone" },
  ]);
  assertPaidOnlyFor("2026-08-08", results[0]);
  assertPaidOnlyFor("2026-08-07", results[1]);
});

test("bad ids do not stop a batch's retry", async () => {
  const badIds = ["", ".", "..", "a\n", "a\x85", "\ud800", "é".repeat(65), 1.5, null, undefined];
  const { fetch } = network(loseAnswer(crossMidnight));
  const checkIns = ["é".repeat(64), 42, ...badIds].map((user) => ({ user, zone }));
  const [longest, integer, ...refused] = await client({ fetch }).checkInMany(checkIns);
  assertPaidOnlyFor("2026-08-07", longest);
  assertPaidOnlyFor("2026-08-07", integer);
  assert.deepEqual(
    refused.map(({ code }) => code),
    badIds.map(() => "invalid_request"),
  );
});

test("nor does an unknown zone", async () => {
  const { fetch } = network(loseAnswer(crossMidnight));
  const [bad, good] = await client({ fetch }).checkInMany([
    { user: "martian", zone: "Mars/Base" },
    { user: "earthling", zone },
  ]);
  assert.equal(bad.code, "unknown_zone");
  assertPaidOnlyFor("2026-08-07", good);
});

test("a batch's new users share a read for each zone", async () => {
  const zones = ["Asia/Tokyo", "UTC", "Asia/Tokyo", "UTC"];
  const checkIns = zones.map((zone, index) => ({ user: `crowd ${index}`, zone }));
  const { fetch, sent } = network(loseRequest());
  const results = await client({ fetch }).checkInMany(checkIns);
  assert.deepEqual(
    results.map(({ day }) => day),
    ["2026-08-08", "2026-08-07", "2026-08-08", "2026-08-07"],
  );
  assert.equal(sent.filter(({ line }) => line.startsWith("GET")).length, 2);
});

test("only a recent check-in gets a user a read of their own", async () => {
  await setClock("2026-08-01T12:00:00Z");
  await daybit.user("lapsed").checkIn();
  await setClock("2026-08-08T01:00:00Z");
  await daybit.user("checked").checkIn();
  const checkIns = ["new", "lapsed", "checked"].map((user) => ({ user, zone: "America/New_York" }));
  const { fetch, sent } = network(loseRequest());
  const results = await client({ fetch }).checkInMany(checkIns);
  assert.deepEqual(
    results.map(({ day }) => day),
    ["2026-08-07", "2026-08-07", "2026-08-08"],
  );
  assert.equal(sent.filter(({ line }) => line.startsWith("GET")).length, 2);
});
