// On a small screen, what matters is in sight.

import type { Locator } from "@playwright/test";
import { day, expect, test } from "./daybit.js";
import { member } from "./friends.js";

test.use({
  hasTouch: true,
  isMobile: true,
  viewport: { width: 360, height: 640 },
  config: "make_up.cost = 20",
});

/** Whether it is on the screen from top to bottom, with nothing over it. */
function isInSight(locator: Locator): Promise<boolean> {
  return locator.evaluate((element) => {
    const { left, width, top, bottom } = element.getBoundingClientRect();
    const isOnTop = (y: number) => element.contains(document.elementFromPoint(left + width / 2, y));
    return isOnTop(top + 2) && isOnTop(bottom - 2);
  });
}

test("a refusal, a question, their day and the answer are in sight", async ({ page, daybit }) => {
  const panel = page.locator(".preview");
  for (const { points, text } of [
    { points: 1, text: "not have enough points" },
    { points: 19, text: "Uses 20 points" },
  ]) {
    await daybit.api("POST", "/v1/users/42/adjustments", { points, reason: "test" });
    await daybit.open(page, "42");
    expect(await isInSight(panel)).toBe(false);
    await day(page, "2026-08-06").tap();
    await expect(panel).toContainText(text);
    await expect.poll(() => isInSight(panel)).toBe(true);
    expect(await isInSight(day(page, "2026-08-06"))).toBe(true);
  }
  await page.getByRole("button", { name: "Make up", exact: true }).tap();
  await expect(panel).toHaveText("Made up! Streak: 1 day. 20 points spent");
  expect(await isInSight(panel)).toBe(true);
});

test("the focus stays clear of the tab bar, and outlives the Today link", async ({
  page,
  daybit,
}) => {
  await daybit.open(page, "42");
  await day(page, "2026-08-03").focus();
  for (const date of ["2026-08-10", "2026-08-17", "2026-08-24", "2026-08-31", "2026-09-07"]) {
    await page.keyboard.press("ArrowDown");
    await expect(day(page, date)).toBeFocused();
    expect(await isInSight(day(page, date)), date).toBe(true);
  }
  await page.getByRole("link", { name: "Today" }).press("Enter");
  await expect(day(page, "2026-08-07")).toBeFocused();
});

/** Runs in the page. */
function brokenNumbers(): string[] {
  const broken: string[] = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    for (const match of (text.textContent ?? "").matchAll(/\d+/g)) {
      const range = new Range();
      range.setStart(text, match.index);
      range.setEnd(text, match.index + match[0].length);
      if (range.getClientRects().length > 1) broken.push(match[0]);
    }
  }
  return broken;
}

test("the largest balances are not broken across lines", async ({ page, daybit }) => {
  const most = { points: 10 ** 15, freezes: 10_000, cards: 1_000_000 };
  await daybit.api("POST", "/v1/users/42/adjustments", { ...most, reason: "test" });
  await daybit.api("PATCH", "/v1/users/42/settings", { name: "The richest of them all" });
  await expect
    .poll(async () => (await daybit.api("GET", "/v1/leaderboard?by=points")).entries)
    .toMatchObject([{ name: "The richest of them all" }]);
  for (const path of ["/", "/history", "/leaderboard?by=points"]) {
    await daybit.logIn(page, "42", path);
    await expect(page.locator("main")).toContainText(`${most.points}`);
    expect(await page.evaluate(brokenNumbers), path).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), path).toBe(360);
  }
});

test("all seven tabs fit in one row", async ({ page, launch }) => {
  const daybit = await launch(
    "user_groups = true\nshop.freeze = { price = 5, gives = { freezes = 1 } }",
  );
  await daybit.logIn(page, "42", "/groups");
  const tabs = page.locator(".tabs a");
  await expect(tabs).toHaveCount(7);
  for (const width of [360, 768]) {
    await page.setViewportSize({ width, height: 640 });
    const tops = await tabs.evaluateAll((all) => all.map((tab) => tab.getBoundingClientRect().top));
    expect(new Set(tops).size).toBe(1);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  }
});

test("after a nudge far down a class, that member is still in sight", async ({ page, daybit }) => {
  const users = Array.from({ length: 30 }, (_, number) => `pupil-${number}`);
  await daybit.api("PUT", "/v1/groups/class", { visible: true });
  await daybit.api("POST", "/v1/groups/class/members", { users });
  await daybit.api("PATCH", "/v1/users/pupil-9/settings", { name: "Zoe" });
  await daybit.logIn(page, "pupil-0", "/groups/class");
  expect(await isInSight(member(page, "Zoe"))).toBe(false);
  await page.getByRole("button", { name: "Nudge Zoe" }).tap();
  await expect(member(page, "Zoe")).toContainText("Nudged");
  await expect.poll(() => isInSight(member(page, "Zoe"))).toBe(true);
});

test("the ranking's choices leave its first row in sight", async ({ page, daybit }) => {
  await daybit.api("PATCH", "/v1/users/42/settings", { name: "Ann" });
  await daybit.api("POST", "/v1/users/42/check-ins");
  await daybit.logIn(page, "42", "/leaderboard?period=week");
  expect(await isInSight(page.locator(".board li"))).toBe(true);
  const earlier = page.getByRole("link", { name: "Earlier" });
  const before = await earlier.boundingBox();
  await earlier.tap();
  await expect(page.getByRole("link", { name: "Later" })).toBeVisible();
  expect((await earlier.boundingBox())?.x).toBe(before?.x);
});
