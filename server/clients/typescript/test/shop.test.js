import assert from "node:assert/strict";
import { test } from "node:test";
import { loseAnswer, network } from "./network.js";
import { collect, startDaybit } from "./server.js";

const { daybit, client } = await startDaybit(`
  points_expire = { after_months = 12 }
  items = { voucher.codes = true, ticket.codes = true, spare.codes = true, phone.stock = 1 }
  draws.wheel.prizes = [{ weight = 3, gives = 5 }, { weight = 1, gives.items.phone = 1 }]
  shop.spin = { price = 50, gives.draw = "wheel" }
  shop.voucher = { price = 10, gives.items.voucher = 1 }
`);

async function withPoints(id) {
  await daybit.user(id).adjust({ points: 100, reason: "Gift" });
  return daybit.user(id);
}

test("a purchase whose answer was lost gives its one code, and the next is sold out", async () => {
  const user = await withPoints("buyer");
  await daybit.addCodes("voucher", ["V-1"]);
  const { fetch } = network(loseAnswer());
  const { points, reward } = await client({ fetch }).user("buyer").purchase({ offer: "voucher" });
  assert.equal(points, 90);
  assert.deepEqual(reward.codes, [{ item: "voucher", code: "V-1" }]);
  assert.deepEqual(await daybit.itemStock("voucher"), { given: 1, left: 0, low: true });
  await assert.rejects(user.purchase({ offer: "voucher" }), { code: "sold_out", status: 409 });
});

test("a token reads the odds, and a spin names its row", async () => {
  const user = await withPoints("player");
  const { me } = client({ apiKey: undefined, token: (await user.createToken()).token });
  const odds = await me.drawOdds("wheel");
  assert.deepEqual(
    odds.prizes.map(({ chance }) => chance),
    [0.75, 0.25],
  );
  assert.deepEqual(await user.drawOdds("wheel"), odds);

  const { points, reward } = await me.purchase({ offer: "spin" });
  const { row } = reward.parts.find(({ draw }) => draw === "wheel");
  assert.equal(points, [55, 50][row]);
});

test("adding codes is retried, and removing them is not", async () => {
  const adding = client({ fetch: network(loseAnswer()).fetch });
  assert.deepEqual(await adding.addCodes("spare", ["S-1", "S-2"]), { added: 0, existing: 2 });
  assert.deepEqual(await daybit.removeUnusedCodes("spare"), { removed: 2 });

  const removing = client({ fetch: network(loseAnswer()).fetch });
  await assert.rejects(removing.removeUnusedCodes("spare"), { code: "unreachable" });
});

test("a user's codes run over several pages", async () => {
  const codes = Array.from({ length: 1100 }, (_, index) => `T-${index}`);
  await daybit.addCodes("ticket", codes);
  const user = daybit.user("collector");
  for (let given = 0; given < codes.length; given += 100) {
    await user.adjust({ items: { ticket: 100 }, reason: "Gift" });
  }
  const listed = (await collect(user.codes())).map(({ code }) => code);
  assert.deepEqual(listed.sort(), codes.sort());
});

test("opening balances expire by their date, and a check-in has its order", async () => {
  const users = [{ user: "old", opening: { points: 70, earned_on: "2026-03-14" } }];
  const { data } = await daybit.request("post", "/v1/import", { body: { users } });
  assert.equal(data.openings.added, 1);

  const { order, state } = await daybit.user("old").checkIn();
  assert.deepEqual([order, state.order_today], [1, 1]);
  assert.deepEqual(state.expiring, { points: 70, on: "2027-03-31" });
});
