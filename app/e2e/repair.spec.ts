// Buying a lost streak back.

import { checkIn, confirmed, type Daybit, days, expect, streak, test } from "./daybit.js";
import {
  answer,
  fact,
  hostHeard,
  link,
  loseAnswer,
  news,
  PLACES,
  points,
  startIn,
} from "./language-app.js";
import { givePoints } from "./lucky-shop.js";

const REPAIRS = `
streak_repair = { price = 30, within_days = 2, per_month = 1 }
rewards = { daily = [10], milestones = { 5 = 50 } }
`;
test.use({ config: REPAIRS });

/** Four days, and then two that were missed. */
async function loseStreak(daybit: Daybit, points = 100): Promise<void> {
  await daybit.give("42", days("2026-08-01", "2026-08-04"));
  await givePoints(daybit, "42", points);
}

for (const place of PLACES) {
  test.describe(place, () => {
    test.use({ javaScriptEnabled: place !== "without scripts" });

    test("a repair does exactly what its preview says", async ({ page, launch, site }) => {
      const { daybit, open } = await startIn(place, REPAIRS, { page, launch, site });
      await loseStreak(daybit);
      const calendar = await open();
      const offer = calendar.locator(".repair-offer");
      await expect(offer).toContainText("back to 4 days for 30 points, by the end of August 7");
      await checkIn(calendar).click();
      await expect(offer).toContainText("back to 5 days");

      await link(calendar, "Repair your streak").click();
      await expect(fact(calendar, "days")).toHaveText("August 5 to August 6");
      await expect(fact(calendar, "streak")).toHaveText("1 → 5 days");
      await expect(calendar.locator("[data-fact=prize]")).toHaveText(
        /5-day milestone\s*\+50 points/,
      );
      await expect(fact(calendar, "balance")).toHaveText("110 → 130 points");
      await answer(calendar, "Repair for 30 points");

      await expect(news(calendar)).toHaveText("Repaired for 30 points! Streak: 5 days. +50 points");
      await confirmed(calendar, "2026-08-05", "frozen");
      await expect(streak(calendar)).toHaveText("5");
      await expect(points(calendar)).toHaveText("130");
      await expect(offer).toHaveCount(0);
      await expect(calendar.locator(".freeze-note")).toHaveText(
        "Your streak was kept from August 5 to August 6.",
      );
      if (place === "embedded")
        await hostHeard(page, [
          ["check-in", 110],
          ["change", 130],
        ]);
    });

    test("a price that has changed is not charged", async ({ page, launch, site }) => {
      const { daybit, open } = await startIn(place, REPAIRS, { page, launch, site });
      await loseStreak(daybit);
      const calendar = await open();
      await link(calendar, "Repair your streak").click();
      await expect(fact(calendar, "price")).toHaveText("30 points");
      await daybit.api("PUT", "/v1/tracks/default", { streak_repair: { price: 40 } });
      await answer(calendar, "Repair for 30 points");
      await expect(calendar.getByRole("alert")).toHaveText(
        "Nothing was charged. The price is now 40 points.",
      );
      await answer(calendar, "Repair for 40 points");
      await expect(points(calendar)).toHaveText("60");
    });
  });
}

test("a repair that is confirmed after midnight is previewed again", async ({ page, launch }) => {
  const daybit = await launch("streak_repair = { price = 30, within_days = 3 }");
  await loseStreak(daybit);
  await daybit.open(page, "42");
  await link(page, "Repair your streak").click();
  await expect(fact(page, "price")).toBeVisible();
  await daybit.at("2026-08-08T00:00:05Z");
  await answer(page, "Repair for 30 points");
  await expect(page.getByRole("alert")).toContainText("the offer has changed");
  await expect(fact(page, "days")).toContainText("7");
  expect((await daybit.api("GET", "/v1/users/42")).points).toBe(100);
  await answer(page, "Repair for 30 points");
  await expect(points(page)).toHaveText("70");
});

test("a user who cannot afford it is told how much they lack", async ({ page, daybit }) => {
  await loseStreak(daybit, 12);
  await daybit.open(page, "42");
  await link(page, "Repair your streak").click();
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("You have 12 points. You are 18 points short.");
  await expect(dialog.getByRole("button")).toHaveCount(0);
  await link(page, "Back to the calendar").click();
  await expect(link(page, "Repair your streak")).toBeFocused();
});

test("a repair whose answer was lost is charged once, and is the month's last", async ({
  page,
  daybit,
}) => {
  await loseStreak(daybit);
  await daybit.open(page, "42");
  await link(page, "Repair your streak").click();
  await expect(fact(page, "price")).toBeVisible();
  await loseAnswer(page, /\/repair/);
  await answer(page, "Repair for 30 points");
  await expect(page.getByRole("alert")).toContainText("may not have been saved");
  await answer(page, "Repair for 30 points");
  await expect(news(page)).toContainText("charged once");
  await expect(points(page)).toHaveText("70");

  await daybit.api("POST", "/v1/users/42/check-ins");
  await daybit.at("2026-08-09T12:00:00Z");
  await page.reload();
  await expect(streak(page)).toHaveText("0");
  await expect(page.locator(".repair-offer")).toHaveCount(0);
  await page.goto(`${daybit.url}/repair`);
  await expect(page.locator("[data-why-not]")).toHaveText("You have no repairs left this month.");
});

test("a random prize is previewed as its range, and a draw is revealed", async ({
  page,
  launch,
}) => {
  const daybit = await launch(`
    streak_repair = { price = 30 }
    draws.sure = { title = "Sure thing", prizes = [{ weight = 1, gives = 7 }] }
    rewards.milestones = { 5 = { points = { min = 5, max = 9 }, draw = "sure" } }`);
  await loseStreak(daybit);
  await daybit.give("42", ["2026-08-07"]);
  await daybit.open(page, "42");
  await link(page, "Repair your streak").click();
  await expect(fact(page, "prize")).toHaveText(["+5–9 points", "Sure thing"]);
  await expect(fact(page, "balance")).toHaveText("100 → 75–79 points");
  await answer(page, "Repair for 30 points");
  await expect(news(page).locator("[data-drawn]")).toContainText("+7 points");
});

test("the note and the history tell a freeze from a repair", async ({ page, daybit }) => {
  await daybit.at("2026-08-04T12:00:00Z");
  await loseStreak(daybit);
  await daybit.api("POST", "/v1/users/42/adjustments", { freezes: 1, reason: "a gift" });
  await daybit.at("2026-08-07T12:00:00Z");
  await daybit.api("POST", "/v1/users/42/check-ins");
  await daybit.api("POST", "/v1/users/42/streak-repairs", {});
  await daybit.open(page, "42");
  await expect(page.locator(".freeze-note")).toHaveText(
    "A freeze helped to keep your streak from August 5 to August 6. You have 0 freezes left.",
  );
  await page.goto(`${daybit.url}/history`);
  const row = page.locator("[data-event='streak.repaired']");
  await expect(row).toContainText("Streak repaired: August 6");
  await expect(row.locator("[data-part]")).toHaveText([
    "Price: -30 points",
    "5-day milestone: +50 points",
  ]);
  await expect(row.locator("b")).toHaveText("+20 points");
});

test("a calendar opens no form of someone who has signed in since", async ({
  page,
  context,
  daybit,
}) => {
  await loseStreak(daybit);
  await daybit.open(page, "42");
  await daybit.logIn(await context.newPage(), "someone-else");
  await link(page, "Repair your streak").click();
  await expect(page.getByRole("dialog")).toContainText("signed in as someone else");
});
