// A user takes today back.

import { checkIn, confirmed, day, days, expect, hydrated, streak, test } from "./daybit.js";
import {
  addActivity,
  answer,
  enterAmount,
  fact,
  hostHeard,
  LANGUAGE_APP,
  link,
  loseAnswer,
  news,
  PLACES,
  points,
  progress,
  startIn,
} from "./language-app.js";
import { givePoints } from "./lucky-shop.js";

const TODAY = "2026-08-07";
const UNDO = `
self_undo = true
rewards = { daily = [10], milestones = { 3 = 50 } }
`;
test.use({ config: UNDO });

for (const place of PLACES) {
  test.describe(place, () => {
    test.use({ javaScriptEnabled: place !== "without scripts" });

    test("an undo takes the prize back, and checking in again pays it again", async ({
      page,
      launch,
      site,
    }) => {
      const { daybit, open } = await startIn(place, UNDO, { page, launch, site });
      await daybit.give("42", days("2026-08-05", "2026-08-06"));
      const calendar = await open();
      await expect(link(calendar, "Undo today")).toHaveCount(0);
      await checkIn(calendar).click();
      await link(calendar, "Undo today").click();
      await expect(fact(calendar, "streak")).toHaveText("3 → 2 days");
      await expect(fact(calendar, "taken")).toHaveText("60 points");
      await answer(calendar, "Undo");

      await expect(news(calendar)).toHaveText("Today is undone.");
      await confirmed(calendar, TODAY, "open");
      await expect(points(calendar)).toHaveText("0");
      await expect(checkIn(calendar).locator(".prize")).toHaveText("+60");
      await checkIn(calendar).click();
      await confirmed(calendar, TODAY);
      await expect(points(calendar)).toHaveText("60");
      await expect(news(calendar)).toHaveCount(0);
      if (place === "embedded")
        await hostHeard(page, [
          ["check-in", 60],
          ["change", 0],
          ["check-in", 60],
        ]);
    });

    test("on a track with a goal it also removes today's amounts", async ({
      page,
      launch,
      site,
    }) => {
      const { daybit, open } = await startIn(place, LANGUAGE_APP, { page, launch, site });
      for (const amount of [15, 10]) await addActivity(daybit, amount);
      const calendar = await open();
      await link(calendar, "Undo today").click();
      await expect(fact(calendar, "amount")).toHaveText("25 → 0 XP");
      await expect(calendar.locator(".dialog-page")).toContainText("also removes");
      await answer(calendar, "Undo");
      await expect(progress(calendar)).toHaveText("0 / 20 XP");
      await confirmed(calendar, TODAY, "open");

      await enterAmount(calendar, 2);
      await link(calendar, "Undo today").click();
      await expect(fact(calendar, "amount")).toHaveText("2 → 0 XP");
      await answer(calendar, "Undo");
      await expect(progress(calendar)).toHaveText("0 / 20 XP");
      await enterAmount(calendar, 20);
      await expect(points(calendar)).toHaveText("10");
    });
  });
}

test("after an undo, the button shows the random prize that comes again", async ({
  page,
  launch,
}) => {
  const daybit = await launch(
    "self_undo = true\nrewards.daily = [{ points = { min = 100, max = 999 } }]",
  );
  const { reward } = await daybit.api("POST", "/v1/users/42/check-ins");
  await daybit.open(page, "42");
  await link(page, "Undo today").click();
  await answer(page, "Undo");
  await expect(checkIn(page).locator(".prize")).toHaveText(`+${reward.points}`);
  await checkIn(page).click();
  await confirmed(page, TODAY);
  await expect(points(page)).toHaveText(String(reward.points));
});

test("a prize that was spent cannot be taken back", async ({ page, daybit }) => {
  await daybit.api("POST", "/v1/users/42/check-ins");
  await givePoints(daybit, "42", -5);
  await daybit.open(page, "42");
  await link(page, "Undo today").click();
  await expect(page.getByRole("dialog")).toContainText(
    "You no longer hold all that this check-in paid",
  );
  await expect(page.getByRole("dialog").getByRole("button")).toHaveCount(0);
});

test("an undo that is confirmed after midnight changes neither day", async ({ page, daybit }) => {
  await daybit.api("POST", "/v1/users/42/check-ins");
  await daybit.open(page, "42");
  await link(page, "Undo today").click();
  await expect(fact(page, "taken")).toBeVisible();
  await daybit.at("2026-08-08T00:00:05Z");
  await daybit.api("POST", "/v1/users/42/check-ins");
  await answer(page, "Undo");
  await expect(page.getByRole("alert")).toContainText("That day has ended");
  await expect(streak(page)).toHaveText("2");
});

test("an amount that came after the preview is not undone unseen", async ({ page, launch }) => {
  const daybit = await launch(LANGUAGE_APP);
  await addActivity(daybit, 20);
  await daybit.open(page, "42");
  await link(page, "Undo today").click();
  await expect(fact(page, "amount")).toHaveText("20 → 0 XP");
  await addActivity(daybit, 15);
  await answer(page, "Undo");
  await expect(page.getByRole("alert")).toContainText("Nothing is undone yet");
  await expect(fact(page, "amount")).toHaveText("35 → 0 XP");
  await answer(page, "Undo");
  await expect(news(page)).toBeVisible();
  expect((await daybit.api("GET", "/v1/users/42")).progress.amount).toBe(0);
});

test("a track without self_undo offers none, and refuses the form", async ({ page, launch }) => {
  const daybit = await launch("");
  await daybit.api("POST", "/v1/users/42/check-ins");
  await daybit.open(page, "42");
  await expect(link(page, "Undo today")).toHaveCount(0);
  const refused = await page.request.post(`${daybit.url}/undo`, { form: { day: TODAY } });
  expect(await refused.text()).toContain("A check-in cannot be undone here");
  expect((await daybit.api("GET", "/v1/users/42")).checked_today).toBe(true);
});

test.describe("a click whose answer never came", () => {
  test.beforeEach(async ({ page, daybit }) => {
    await daybit.open(page, "42");
    await page.route(/\/v1\/me\?/, (route) => route.abort());
    await loseAnswer(page, /check-ins/);
    await checkIn(page).click();
    await expect(page.getByRole("alert")).toContainText("may not have been saved");
    await daybit.api("POST", "/v1/users/42/undo", { day: TODAY, reason: "a mistake" });
  });

  test("is dropped by the next visit, if the day was undone since", async ({
    page,
    context,
    daybit,
  }) => {
    await page.close();
    const later = await context.newPage();
    await daybit.open(later, "42");
    await confirmed(later, TODAY, "open");
    expect(await later.evaluate(() => localStorage.length)).toBe(0);
    expect((await daybit.api("GET", "/v1/users/42")).checked_today).toBe(false);
  });

  test("is dropped by its own page too", async ({ page, daybit }) => {
    await page.unrouteAll();
    await expect(page.getByRole("alert")).toHaveCount(0);
    await confirmed(page, TODAY, "open");
    expect((await daybit.api("GET", "/v1/users/42")).checked_today).toBe(false);
  });
});

test("a click that was made after the undo is finished by the next visit", async ({
  page,
  daybit,
}) => {
  await daybit.api("POST", "/v1/users/42/check-ins");
  await daybit.api("POST", "/v1/users/42/undo", { day: TODAY, reason: "a mistake" });
  await daybit.open(page, "42");
  await page.route(/check-ins/, (route) => route.abort(), { times: 1 });
  await day(page, TODAY).click();
  await expect(page.getByRole("alert")).toContainText("was not saved");
  await givePoints(daybit, "42", 5);
  await page.reload();
  await hydrated(page);
  await confirmed(page, TODAY);
});

test("a stored click has the bytes that release 0.2 gave it", async ({ page, daybit }) => {
  await daybit.open(page, "42");
  await page.route(/check-ins/, (route) => route.abort());
  await day(page, TODAY).click();
  await expect(page.getByRole("alert")).toContainText("was not saved");
  expect(await page.evaluate(() => Object.values(localStorage))).toEqual(["AQABwKEB"]);
});
