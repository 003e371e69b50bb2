import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { loseAnswer, loseRequest, network, refuse } from "./network.js";
import { NOW, startDaybit } from "./server.js";

const { daybit, client, setClock } = await startDaybit(`
  [tracks.xp]
  goal = 20
  goals = [10, 20, 50]
  self_undo = true
  late_minutes = 10080
  streak_repair = { price = 30 }
  rewards = { daily = [10] }
`);
const XP = { track: "xp" };

beforeEach(() => setClock(NOW));

/** The user, through a client whose first answer is lost. */
const unlucky = (id, meanwhile) => client({ fetch: network(loseAnswer(meanwhile)).fetch }).user(id);

async function asThemselves(id, ...faults) {
  const { token } = await daybit.user(id).createToken();
  return client({ apiKey: undefined, token, fetch: network(...faults).fetch }).me;
}

test("a user picks a goal, and null returns to the track's", async () => {
  const me = await asThemselves("keen", loseAnswer());
  const state = await me.updatePreferences({ goal: 50, remind_at: "19:30" }, XP);
  assert.equal(state.progress.goal, 50);
  const { preferences } = await unlucky("keen").updatePreferences({ goal: null }, XP);
  assert.deepEqual(preferences, { goal: null, remind_at: "19:30" });
});

test("a repair whose answer was lost is paid once", async () => {
  const user = daybit.user("lapsed");
  await user.adjust({ points: 90, reason: "Gift" });
  await user.checkIn({ at: "2026-08-05T12:00:00Z" }, XP);
  const { price } = (await user.state(XP)).streak_repair;
  await assert.rejects(user.repairStreak({ price: price - 1 }, XP), { code: "price_changed" });

  const me = await asThemselves("lapsed", loseAnswer());
  const { points, streak } = await me.repairStreak({ price }, XP);
  assert.deepEqual([points, streak.current], [70, 1]);
});

test("an undo by key is retried, and leaves what was earned in between", async () => {
  const user = daybit.user("cheat");
  await user.addActivity({ amount: 5000 }, { ...XP, idempotencyKey: "lesson 9" });
  const honestLesson = () => user.addActivity({ amount: 25 }, XP);
  const state = await unlucky("cheat", honestLesson).undo({ key: "lesson 9", reason: "Fraud" }, XP);
  assert.deepEqual([state.progress.amount, state.points], [25, 10]);
});

test("an undo of a day is sent again only after a 429", async () => {
  const user = daybit.user("hasty");
  const { day } = await user.checkIn({}, XP);
  const checkInAgain = () => user.checkIn({}, XP);
  const undone = unlucky("hasty", checkInAgain).undo({ day, reason: "A slip" }, XP);
  await assert.rejects(undone, { code: "unreachable" });
  assert.equal((await user.state(XP)).checked_today, true);

  const me = await asThemselves("hasty", refuse(429, "rate_limited"));
  assert.equal((await me.undo({ day }, XP)).checked_today, false);
});

test("a merge whose answer was lost moves everything once, and the summary has it", async () => {
  await daybit.user(7).addActivity({ amount: 30, at: "2026-08-06T12:00:00Z" }, XP);
  await daybit.user("new").addActivity({ amount: 25 }, XP);
  const { points, streak } = await unlucky("new").merge(7, XP);
  assert.deepEqual([points, streak.current], [20, 2]);

  const year = await daybit.user("new").summary({ from: "2026-01-01", to: "2026-12-31", ...XP });
  assert.deepEqual(year, { checked: 2, longest: 2, amount: 55, points: 20 });
  await assert.rejects(daybit.user("new").merge(undefined), TypeError);
});

test("a check-in that is nearly a week late keeps its day over midnight", async () => {
  const { fetch, sent } = network(loseRequest(() => setClock("2026-08-08T00:30:00Z")));
  const outcome = await client({ fetch }).user("away").checkIn({ at: "2026-08-01T12:00:00Z" }, XP);
  assert.deepEqual([outcome.new, outcome.day], [true, "2026-08-01"]);
  assert.deepEqual(sent, [sent[0], sent[0]]);
});

test("an activity that is sent again six days later counts once", async () => {
  const user = daybit.user("offline");
  const send = () => user.addActivity({ amount: 15, at: NOW }, { ...XP, idempotencyKey: "first" });
  await send();
  await setClock("2026-08-13T12:00:00Z");
  await send();
  const { amount } = await user.summary({ from: "2026-08-01", to: "2026-08-13", ...XP });
  assert.equal(amount, 15);
});
