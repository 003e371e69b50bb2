import assert from "node:assert/strict";
import { test } from "node:test";
import { loseAnswer, network } from "./network.js";
import { NOW, startDaybit } from "./server.js";

const { daybit, client, setClock } = await startDaybit(`
  [tracks.xp]
  goal = 20
`);

/** A client whose first answer is lost. */
const unlucky = (options) => client({ ...options, fetch: network(loseAnswer()).fetch });

async function collect(items) {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}

test("a group is made, filled, read and removed, though answers are lost", async () => {
  const group = () => unlucky().group("class:7b");
  assert.equal((await group().put({ name: "7B" })).visible, false);
  await group().addMembers(["a/b", 7, "c", "d"]);
  await group().removeMember("a/b");
  await daybit.user(7).addActivity({ amount: 20 }, { track: "xp" });

  const members = await collect(group().members({ limit: 2, track: "xp" }));
  const checked = members.map(({ user, checked_today }) => `${user} ${checked_today}`);
  assert.deepEqual(checked, ["7 true", "c false", "d false"]);
  assert.equal((await group().get()).size, 3);
  await daybit.group("other").put();
  const ids = (await collect(daybit.groups({ limit: 1 }))).map(({ id }) => id);
  assert.deepEqual(ids, ["class:7b", "other"]);

  await group().delete();
  await assert.rejects(group().get(), { code: "unknown_group" });
  await assert.rejects(daybit.group("other").addMembers([undefined]), TypeError);
});

test("a nudge whose answer was lost is sent once", async () => {
  await daybit.group("pair").put({ visible: true });
  await daybit.group("pair").addMembers(["keen", "late"]);
  const { token } = await daybit.user("keen").createToken();
  const me = () => unlucky({ apiKey: undefined, token }).me;

  const [pair] = await collect(me().groups());
  const { member } = pair.members.find(({ can_nudge }) => can_nudge);
  assert.deepEqual(await me().nudge({ group: pair.id, member }), { new: false });
  const events = await collect(daybit.feed({ type: "user.nudged" }));
  assert.deepEqual(
    events.map(({ user }) => user),
    ["late"],
  );
});

test("a board takes a period, a date and a group", async () => {
  await daybit.group("walkers").put({ visible: true });
  await daybit.group("walkers").addMembers(["near", "far"]);
  await setClock(NOW);
  for (const [user, amount] of Object.entries({ near: 5, far: 30, outsider: 900 })) {
    await daybit.user(user).addActivity({ amount }, { track: "xp" });
  }
  await setClock("2026-08-12T12:00:00Z");

  const query = { by: "amount", period: "week", date: "2026-08-07", group: "walkers", track: "xp" };
  const { from, to, entries } = await daybit.leaderboard(query);
  assert.deepEqual([from, to], ["2026-08-03", "2026-08-09"]);
  assert.deepEqual(
    entries.map(({ user }) => user),
    ["far", "near"],
  );
  assert.deepEqual((await daybit.user("near").leaderboard(query)).place, { rank: 2, value: 5 });
});
