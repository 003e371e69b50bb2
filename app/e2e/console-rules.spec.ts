// Staff change rewards themselves, and see what those have cost.

import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { type Daybit, expect, KEY, test } from "./daybit.js";
import { SHOPPING_APP } from "./shopping-app.js";

const press = (page: Page, name: string): Promise<void> =>
  page.getByRole("button", { name, exact: true }).click();

async function fill(page: Page, values: Record<string, string>): Promise<void> {
  for (const [label, value] of Object.entries(values)) {
    await page.getByLabel(label, { exact: true }).fill(value);
  }
}

async function edit(page: Page, daybit: Daybit, track: string): Promise<void> {
  await page.goto(`${daybit.url}/admin/rules/track?id=${track}`);
}

async function save(page: Page): Promise<void> {
  await press(page, "Preview");
  await press(page, "Save");
  await expect(page.getByRole("status")).toContainText("Saved");
}

async function dailyPrizes(daybit: Daybit): Promise<unknown[]> {
  return (await daybit.api("GET", "/v1/rules")).rewards.daily;
}

test.use({ javaScriptEnabled: false });
test.beforeEach(({ page, daybit }) => daybit.openConsole(page));

test("an item, an offer and a campaign that gives it are made in forms", async ({
  page,
  daybit,
}) => {
  await page.getByRole("link", { name: "Rules" }).click();
  await page.getByRole("link", { name: "Edit items and offers" }).click();
  const typed = { "item.0.id": "pin", "item.0.en": "<b>Pin</b>", "item.0.icon": "📌" };
  const offered = {
    "offer.0.id": "pins",
    "offer.0.price": "9",
    "offer.0.item": "pin",
    "offer.0.count": "2",
  };
  for (const [name, value] of Object.entries({ ...typed, ...offered })) {
    await page.locator(`[name="${name}"]`).fill(value);
  }
  await save(page);

  await page.getByLabel("New track's id").fill("fair");
  await press(page, "Begin a track");
  await fill(page, {
    "Title in English": "Fair",
    "First day": "2026-08-07",
    "Last day": "2026-08-09",
  });
  await press(page, "Add a day");
  await fill(page, { "Points 1": "10", "Points 2": "20" });
  await page.getByLabel("Item 2", { exact: true }).selectOption("pin");
  await press(page, "Preview");
  await expect(page.locator("[data-change]")).toHaveCount(7);
  await expect(page.locator(".perfect-run li")).toHaveText([/10 points/, /Pin/, /August 9.*Pin/]);
  await expect(page.locator("[data-perfect]")).toContainText(/3 days.*50 points.*2 × <b>Pin<\/b>/);
  expect((await daybit.api("GET", "/v1/tracks")).tracks).toHaveLength(1);
  await press(page, "Save");

  await daybit.api("POST", "/v1/users/42/check-ins?track=fair");
  const state = await daybit.api("POST", "/v1/users/42/purchases", { offer: "pins" });
  expect(state).toMatchObject({ points: 1, items: { pin: 2 } });
});

test("a preview has the difference, and warns of a ladder that rewards a break", async ({
  page,
  daybit,
}) => {
  await daybit.api("PUT", "/v1/tracks/live", { rewards: { daily: [5, 8, 10] } });
  await edit(page, daybit, "live");
  await press(page, "Preview");
  await expect(page.getByRole("status")).toContainText("Nothing differs");
  await expect(page.locator("[data-warning]")).toHaveCount(0);

  await fill(page, { "Points 2": "50" });
  await page.keyboard.press("Enter");

  await expect(page.locator("[data-change]")).toHaveText([/Day 2.*8 points.*50 points/]);
  await expect(page.locator("[data-warning]")).toContainText("after every 2 days");
  await expect(page.locator("[data-perfect]")).toContainText("31 days on end earns: +345 points");
});

test("what was changed after the preview is previewed, not saved", async ({ page, daybit }) => {
  await edit(page, daybit, "default");
  await fill(page, { "Points 1": "20" });
  await press(page, "Preview");
  await fill(page, { "Points 1": "2000" });
  await press(page, "Save");

  await expect(page.locator("[data-change]")).toHaveText([/Day 1.*2000/, /later day.*2000/]);
  await expect(page.getByRole("status")).toContainText("Nothing is saved yet");
  expect(await dailyPrizes(daybit)).toMatchObject([{ points: { min: 10, max: 10 } }]);
});

test("the second of two editors is told, and keeps what they typed", async ({
  page,
  context,
  daybit,
}) => {
  await edit(page, daybit, "default");
  await fill(page, { "Points 1": "20" });
  await press(page, "Preview");
  const other = await context.newPage();
  await edit(other, daybit, "default");
  await fill(other, { "Points 1": "30" });
  await save(other);

  await press(page, "Save");

  await expect(page.getByRole("alert")).toContainText("Someone else has saved");
  await expect(page.getByLabel("Points 1", { exact: true })).toHaveValue("20");
  expect(await dailyPrizes(daybit)).toMatchObject([{ points: { min: 30, max: 30 } }]);

  await expect(page.locator("[data-change]").first()).toHaveText(/30 points.*20 points/);
  await press(page, "Save");
  expect(await dailyPrizes(daybit)).toMatchObject([{ points: { min: 20, max: 20 } }]);

  await page.goBack();
  await page.reload();
  await expect(page.getByRole("status")).toContainText("Nothing differs");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a date that does not exist is not taken for a blank", async ({ page, daybit }) => {
  await edit(page, daybit, "fair");
  await page.getByLabel("Last day").pressSequentially("09312026");
  await press(page, "Preview");

  await expect(page.getByLabel("Last day")).toBeFocused();
  await expect(page.getByRole("button", { name: "Save" })).toHaveCount(0);
});

test("every bad value is marked, in either language, and nothing typed is lost", async ({
  page,
  daybit,
}) => {
  await edit(page, daybit, "fair");
  await fill(page, { "First day": "2026-08-09", "Last day": "2026-08-01", "Points 1": "-5" });
  await press(page, "Preview");

  await expect(page.getByRole("alert")).toContainText("Mend the 2 fields");
  await expect(page.getByLabel("Last day")).toHaveAccessibleDescription(/before the first day/);
  await expect(page.locator("[aria-invalid]")).toHaveCount(2);
  await expect(page.getByRole("button", { name: "Save" })).toHaveCount(0);

  await fill(page, { "Title in English": "Typed since" });
  await press(page, "中文");
  await expect(page.locator(".fault").first()).toHaveText("不能早于开始日期。");
  await expect(page.locator("[name=en]")).toHaveValue("Typed since");
});

test("what was typed survives an ended session", async ({ page, context, daybit }) => {
  await edit(page, daybit, "default");
  await fill(page, { "Points 1": "33" });
  await context.clearCookies();
  await press(page, "Preview");
  for (const key of ["a slip", KEY]) {
    await page.getByLabel("API key").fill(key);
    await press(page, "Sign in");
  }

  await expect(page.locator("[data-change]")).toHaveText([
    /Day 1.*33 points/,
    /Each later day.*33 points/,
  ]);
  await press(page, "Save");
  expect(await dailyPrizes(daybit)).toMatchObject([{ points: { min: 33 } }]);
});

test("a save that is sent twice is no conflict", async ({ page, daybit }) => {
  await edit(page, daybit, "default");
  await fill(page, { "Points 1": "33" });
  await press(page, "Preview");
  await page.route(
    "**/track?id=default",
    async (route) => {
      await route.fetch({ maxRedirects: 0 });
      await route.continue();
    },
    { times: 1 },
  );
  await press(page, "Save");
  await expect(page.getByRole("status")).toContainText("Saved");
});

test("a new campaign has no make-ups, and its preview warns of early ones", async ({
  page,
  daybit,
}) => {
  await edit(page, daybit, "fair");
  await expect(page.getByLabel("Make-ups a month")).toHaveValue("0");
  await fill(page, { "First day": "2026-08-07", "Last day": "2026-08-16" });
  await press(page, "Preview");
  await expect(page.locator("[data-warning]")).toHaveCount(0);

  await page.getByLabel("Days before a user's first").check();
  await press(page, "Preview");
  await expect(page.locator("[data-warning]")).toContainText("make-ups or cards");
});

test("a campaign can be ended on its first day", async ({ page, daybit }) => {
  await daybit.api("PUT", "/v1/tracks/fair", { starts: "2026-08-07", ends: "2026-08-16" });
  await edit(page, daybit, "fair");
  await press(page, "End now");
  await expect(page.locator("[data-change]")).toHaveText([/Last day.*2026-08-06/]);
  await press(page, "Save");

  await expect(page.getByRole("listitem").filter({ hasText: "fair" })).toContainText("Ended");
  expect((await daybit.api("GET", "/v1/users/42/tracks")).tracks).toHaveLength(1);
});

test.describe("with scripts, on a wide screen", () => {
  test.use({ javaScriptEnabled: true, viewport: { width: 1920, height: 1080 } });

  test("a row is added in place, and the last says that it repeats", async ({ page, daybit }) => {
    await edit(page, daybit, "default");
    await press(page, "Add a day");
    await expect(page).toHaveURL(/id=default$/);
    await fill(page, { "Points 2": "20" });
    await expect(page.getByText("prize repeats on every later day")).toBeVisible();
    await page.getByLabel("start over").check();
    await expect(page.getByText("start over from day 1")).toBeVisible();
    await save(page);
    expect(await dailyPrizes(daybit)).toMatchObject([{}, { points: { min: 20 } }]);
  });

  test("the offers' table fits", async ({ page, daybit }) => {
    await page.goto(`${daybit.url}/admin/rules/catalog`);
    const overflow = page.locator("#offer").evaluate((box) => box.scrollWidth - box.clientWidth);
    expect(await overflow).toBe(0);
  });
});

test("a new track goes on following self_check_in of the default one", async ({ page, daybit }) => {
  await edit(page, daybit, "fair");
  await fill(page, { "Last day": "2026-08-31" });
  await press(page, "Preview");
  await press(page, "Save");

  await daybit.api("PUT", "/v1/tracks/default", { self_check_in: false });

  await edit(page, daybit, "fair");
  await expect(page.getByLabel("Users check in for themselves")).not.toBeChecked();
});

test.describe("with rules from the file", () => {
  test.use({ config: SHOPPING_APP });

  test("staff can edit them", async ({ page, daybit }) => {
    await edit(page, daybit, "fair");
    await expect(page.getByLabel("Points 2", { exact: true })).toHaveValue("200");
    await fill(page, { "Points 2": "250" });
    await press(page, "Preview");
    await press(page, "Save");

    await edit(page, daybit, "fair");
    await expect(page.getByLabel("Points 2", { exact: true })).toHaveValue("250");
  });

  test("a user's day is corrected in the track that is chosen", async ({ page, daybit }) => {
    await daybit.api("POST", "/v1/users/42/check-ins");
    await page.goto(`${daybit.url}/admin/user?id=42`);
    await page.getByRole("link", { name: "Summer fair" }).click();
    const form = page.locator("form", { has: page.locator("[name=status]") });
    await form.locator("[name=day]").fill("2026-08-06");
    await form.locator("[name=reason]").fill("outage");
    await form.getByRole("button").click();

    await expect(page.getByRole("link", { name: "Summer fair" })).toHaveAttribute("aria-current");
    expect((await daybit.api("GET", "/v1/users/42?track=fair")).month.checked).toEqual([6]);
    expect((await daybit.api("GET", "/v1/users/42")).month.checked).toEqual([7]);
  });

  test("an adjustment entered again from another track's page is not paid twice", async ({
    page,
    daybit,
  }) => {
    await daybit.api("POST", "/v1/users/42/check-ins");
    for (const track of ["fair", "default"]) {
      await page.goto(`${daybit.url}/admin/user?id=42&track=${track}`);
      const form = page.locator("form", { has: page.locator("[name=points]") });
      await form.locator("[name=points]").fill("500");
      await form.locator("[name=reason]").fill("sorry");
      await form.getByRole("button").first().click();
    }
    await expect(page.getByRole("button", { name: "Apply it again" })).toBeVisible();
    expect((await daybit.api("GET", "/v1/users/42")).points).toBe(505);
  });

  test("points issued and spent outlive their user, on the page and in the CSV", async ({
    page,
    daybit,
  }) => {
    await daybit.api("POST", "/v1/users/42/check-ins?track=fair");
    await daybit.api("POST", "/v1/users/42/purchases", { offer: "coupon" });
    await daybit.api("DELETE", "/v1/users/42");
    await page.goto(`${daybit.url}/admin/points`);

    await expect(page.locator("[data-stat=issued] dd")).toHaveText("150");
    await expect(page.locator("[data-stat=spent] dd")).toHaveText("150");
    await expect(page.locator("[data-cause]", { hasText: "Summer fair" })).not.toHaveCount(0);
    const started = page.waitForEvent("download");
    await press(page, "Download CSV");
    const csv = await readFile(await (await started).path(), "utf8");
    expect(csv).toMatch(/^"2026-08-07","default",.*,"points","0","60",""$/m);
  });
});

test("goals, repairs and undos are set in the form, and taken out again", async ({
  page,
  daybit,
}) => {
  const before = await daybit.api("GET", "/v1/rules");
  const typed = {
    "Goal for a day's activities": "20",
    "Goals that users may choose": "10, 20, 50",
    "Unit in English": "XP",
    "Unit in Chinese": "经验",
    "Points for a repair": "300",
    "Days that a repair reaches back": "3",
    "Repairs a month": "1",
    "Minutes that a check-in may be late": "10080",
    "Minutes before a loss is told": "0",
  };
  const boxes = ["Users may undo today", "Tell of lost streaks"];
  const makeUps = page.getByLabel("Users make up days themselves");
  await edit(page, daybit, "default");
  await fill(page, typed);
  for (const label of boxes) await page.getByLabel(label).check();
  await makeUps.selectOption("No");
  await press(page, "Preview");
  await expect(page.locator("[data-change]")).toHaveCount(12);
  await press(page, "Save");
  expect(await daybit.api("GET", "/v1/rules")).toMatchObject({
    goals: [10, 20, 50],
    goal_unit: { en: "XP", zh: "经验" },
    streak_repair: { price: 300, within_days: 3, per_month: 1 },
    self_undo: true,
    late_minutes: 10080,
    make_up: { by_user: false, per_month: 3 },
    notices: { lost_after_minutes: 0 },
  });

  await edit(page, daybit, "default");
  await expect(makeUps).toHaveValue("false");
  for (const [label, value] of Object.entries(typed)) {
    await expect(page.getByLabel(label)).toHaveValue(value);
    await page.getByLabel(label).clear();
  }
  for (const label of boxes) await page.getByLabel(label).uncheck();
  await makeUps.selectOption("");
  await save(page);
  expect(await daybit.api("GET", "/v1/rules")).toEqual(before);
});

test("a goal, a repair or a delay that cannot work is marked at its field", async ({
  page,
  daybit,
}) => {
  const faults = page.locator(".fault");
  await edit(page, daybit, "new");
  await fill(page, {
    "Repairs a month": "1",
    "Goals that users may choose": "1,000",
    "Unit in English": "steps",
    "Minutes that a check-in may be late": "10081",
    "Minutes before a loss is told": "60",
  });
  await press(page, "Preview");
  await expect(faults).toContainText([
    "Fill this in",
    "like 10, 20, 50",
    "needs a goal",
    "from 0 to 10080",
    "“Tell of lost streaks”",
  ]);
  await fill(page, { "Points for a repair": "5", "Days a week, to count weeks": "3" });
  await press(page, "Preview");
  await expect(faults.first()).toHaveText("A track that counts weeks has no repairs.");
  await expect(page.getByLabel("Goals that users may choose")).toHaveValue("1,000");
});
