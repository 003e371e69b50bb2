import assert from "node:assert/strict";
import { request } from "node:http";
import { test } from "node:test";
import { Daybit, DaybitError, mintToken } from "daybit";
import { network } from "./network.js";
import { collect, eventually, KEY, SECRET, startDaybit, startSite } from "./server.js";

const { url, daybit, client } = await startDaybit(`
  make_up = { before_first = true, cost = 0 }
  shop.card = { price = 30, gives = { cards = 1 } }
  tracks.lessons = { goal = 50 }
`);

test("a check-in is one request, and pays once", async () => {
  const { fetch, sent } = network();
  const user = client({ fetch }).user(42);
  const first = await user.checkIn({ zone: "Asia/Shanghai" });
  assert.deepEqual(
    sent.map(({ line }) => line),
    ["POST /v1/users/42/check-ins"],
  );
  assert.equal(first.new, true);
  assert.equal(first.reward.points, 10);

  const repeat = await user.checkIn();
  assert.equal(repeat.new, false);
  assert.equal(repeat.state.points, 10);
  assert.equal(repeat.state.zone, "Asia/Shanghai");
});

test("a make-up joins the streak, and the boards show it", async () => {
  const user = daybit.user("ada");
  assert.equal((await user.updateSettings({ name: "Ada" })).name, "Ada");
  await user.checkIn();
  assert.equal((await user.makeUp({ day: "2026-08-06" })).state.streak.current, 2);
  assert.deepEqual((await user.state({ month: "2026-07" })).month.checked, []);

  const leader = async () => (await daybit.leaderboard({ by: "current" })).entries[0];
  await eventually(async () => (await leader())?.value === 2);
  assert.equal((await leader()).user, "ada");
  assert.deepEqual((await user.leaderboard({ by: "current" })).place, { rank: 1, value: 2 });
});

test("activities add up on their track", async () => {
  const user = daybit.user("learner");
  assert.equal((await user.addActivity({ amount: 25 }, { track: "lessons" })).new, false);
  assert.equal((await user.addActivity({ amount: 25 }, { track: "lessons" })).new, true);
  assert.equal((await user.state()).checked_today, false);
});

test("the caller's idempotency key is used as it is", async () => {
  const user = daybit.user("buyer");
  const grant = () => user.adjust({ points: 100, reason: "Gift" }, { idempotencyKey: "订单 1" });
  await grant();
  await grant();
  const state = await user.purchase({ offer: "card" });
  assert.equal(state.points, 70);
  assert.equal(state.cards, 1);
  const [event] = await eventually(async () => {
    const events = await collect(user.ledger());
    return events.length > 0 && events;
  });
  assert.equal(event.key, "订单 1");
});

test("a batch has a result for each item, refused or not", async () => {
  const [paid, refused] = await daybit.checkInMany([{ user: "b1" }, { user: "b2", zone: "Mars" }]);
  assert.equal(paid.status, 201);
  assert.equal(paid.reward.points, 10);
  assert.equal(refused.code, "unknown_zone");
});

test("any route can be called, with its headers, text or no content", async () => {
  const path = { id: "gym" };
  const created = await daybit.request("put", "/v1/tracks/{id}", { path, body: {} });
  assert.equal(created.status, 201);
  const { headers } = await daybit.request("get", "/v1/tracks/{id}", { path });
  const header = { "If-Match": headers.get("ETag") };
  const replace = (goal) =>
    daybit.request("put", "/v1/tracks/{id}", { path, header, body: { goal } });
  await replace(5);
  await assert.rejects(replace(6), { code: "rules_changed" });

  assert.match((await daybit.request("get", "/metrics")).data, /^# TYPE daybit_/m);
  const erased = await daybit.request("delete", "/v1/users/{user}", { path: { user: "gone" } });
  assert.equal(erased.data, undefined);
});

test("a refusal has its code, status and detail, and is not sent again", async () => {
  const { fetch, sent } = network();
  const error = await client({ fetch })
    .user("x")
    .checkIn({ zone: "Mars/Olympus" })
    .catch((error) => error);
  assert.ok(error instanceof DaybitError);
  assert.equal(error.code, "unknown_zone");
  assert.equal(error.status, 400);
  assert.match(error.detail, /Mars\/Olympus/);
  assert.equal(sent.length, 1);
});

test("an id stays text in the URL", async () => {
  for (const id of ["a/b", "../me", "a?b#c", "100%", "%2e%2e", "a b+c", "签到", "$&"]) {
    assert.equal((await daybit.user(id).state()).user, id);
  }
  assert.equal((await daybit.user(2n ** 63n).state()).user, "9223372036854775808");
});

test("an id that would name another route or user is never sent", async () => {
  const { fetch, sent } = network();
  for (const id of ["", ".", ".."]) {
    await assert.rejects(client({ fetch }).user(id).checkIn(), /`user` must not be/);
  }
  for (const id of [undefined, null, 1.5, 2 ** 63]) {
    assert.throws(() => daybit.user(id), /must be text or a safe integer/);
  }
  assert.deepEqual(sent, []);
});

test("bad options are named", () => {
  for (const bad of [undefined, "", "localhost:3000", `${url}?a=b`]) {
    assert.throws(() => new Daybit({ url: bad }), /`url`/);
  }
  assert.throws(() => client({ token: "TOKEN" }), /not both/);
  assert.throws(() => client({ timeoutMs: 0 }), /`timeoutMs`/);
  assert.throws(() => client({ attemptTimeoutMs: Number.NaN }), /`attemptTimeoutMs`/);
  assert.throws(() => client({ retries: -1 }), /`retries`/);
});

test("the base URL may have a sub-path, with or without a last slash", async () => {
  const proxy = await startSite((incoming, outgoing) => {
    const [, path] = incoming.url.match(/^\/streaks\/(v1\/.*)/) ?? [];
    if (!path) return outgoing.writeHead(404).end("Not here");
    const { method, headers } = incoming;
    const forward = request(url + path, { method, headers }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(forward);
  });
  const checkIn = (base) => new Daybit({ url: base, apiKey: KEY }).user("behind").checkIn();
  assert.equal((await checkIn(`${proxy}/streaks`)).new, true);
  assert.equal((await checkIn(`${proxy}/streaks/`)).new, false);
  await assert.rejects(checkIn(proxy), { code: "unexpected_answer", status: 404 });
});

test("a redirect or a page is not taken for daybit's answer", async () => {
  const site = await startSite((incoming, outgoing) => {
    if (incoming.method === "POST") outgoing.writeHead(301, { Location: "/" });
    outgoing.end("<p>Welcome");
  });
  const user = new Daybit({ url: site }).user("x");
  await assert.rejects(user.checkIn(), { code: "unexpected_answer", status: 301 });
  await assert.rejects(user.state(), { code: "unexpected_answer", status: 200 });
});

test("a minted token reaches its user and nobody else", async () => {
  const token = await mintToken("签到/1", { secret: SECRET, expiresInSeconds: 3600 });
  const claims = JSON.parse(Buffer.from(token.split(".")[1], "base64url"));
  assert.ok(Math.abs(claims.exp - Date.now() / 1000 - 3600) < 600);

  const own = new Daybit({ url, token });
  assert.equal((await own.me.checkIn()).state.user, "签到/1");
  await assert.rejects(own.user("42").state(), { code: "forbidden" });
});

test("a minted token says when it was issued, to the millisecond", async (t) => {
  const nowMs = Math.floor(Date.now() / 1000) * 1000 - 877;
  t.mock.method(Date, "now", () => nowMs);
  const token = await mintToken("punctual", { secret: SECRET });
  const claims = JSON.parse(Buffer.from(token.split(".")[1], "base64url"));
  assert.equal(claims.iat, nowMs / 1000);
  assert.equal((await new Daybit({ url, token }).me.state()).user, "punctual");
});

test("a token function is asked before each request", async () => {
  let token = await mintToken(7, { secret: "another secret" });
  const { me } = new Daybit({ url, token: async () => token });
  await assert.rejects(me.state(), { code: "unauthorized", status: 401 });
  token = (await daybit.user(7).createToken()).token;
  assert.equal((await me.state()).user, "7");
});

test("a user's tokens can be ended", async () => {
  const user = daybit.user("signed-out");
  const { me } = new Daybit({ url, token: (await user.createToken()).token });
  await me.state();
  await user.endTokens();
  await assert.rejects(me.state(), { status: 401 });
});

test("no token is minted without a secret or a lifetime", async () => {
  await assert.rejects(mintToken(7, { secret: undefined }), /`secret`/);
  await assert.rejects(mintToken(7, { secret: SECRET, expiresInSeconds: 0 }), /`expiresInSeconds`/);
});
