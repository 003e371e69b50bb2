// The compiled WebAssembly against the server, over seeded histories.

import { day, days, expect, streak, test } from "./daybit.js";

const HISTORIES = 40;

test.use({ config: "make_up = { window_days = 40, per_month = 3 }" });

test("the browser and the server give the same offset and streak", async ({ page, daybit }) => {
  test.slow();
  let seed = 2026;
  const dice = (sides: number) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % sides;
  };
  const calendar = days("2027-01-01", "2028-12-31");
  const previewAt = (offset: number) => page.locator(`[data-preview][data-offset="${offset}"]`);
  let compared = 0;

  for (let number = 0; number < HISTORIES; number++) {
    const user = `/v1/users/${number}`;
    const end = 250 + dice(400);
    const daysPerGap = 2 + dice(25);
    const today = calendar[end];
    const past = calendar.slice(end - 1 - dice(240), end);
    await daybit.at(`${today}T12:00:00Z`);
    const checked = past.filter(() => dice(daysPerGap) > 0);
    await daybit.give(`${number}`, checked);
    await daybit.api("PUT", `${user}/days/${calendar[end - 1 - dice(9)]}`, {
      status: "frozen",
      reason: "test",
    });
    if (dice(2)) await daybit.api("POST", "/v1/archive");
    await daybit.open(page, `${number}`);

    const makeable = await page
      .locator("[data-makeable]")
      .evaluateAll((all) => all.map((one) => one.dataset.day ?? ""));
    for (const date of makeable.slice(-4)) {
      const { offset, state } = await daybit.api("POST", `${user}/make-ups`, {
        day: date,
        dry_run: true,
      });
      await day(page, date).focus();
      await expect(previewAt(offset), date).toHaveText(`${state.streak.current}`);
      compared++;
    }
    const stored = await daybit.api("GET", user);
    await expect(streak(page)).toHaveText(`${stored.streak.current}`);
    await day(page, today).focus();
    const { offset, state } = await daybit.api("POST", `${user}/check-ins`);
    await expect(previewAt(offset), today).toHaveText(`${state.streak.current}`);
  }
  expect(compared).toBeGreaterThan(HISTORIES);
});
