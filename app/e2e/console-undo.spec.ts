// Staff undo a write from a user's ledger, once they have seen what that does.

import type { Page } from "@playwright/test";
import { press } from "./console-shop.js";
import { type Daybit, days, expect, test } from "./daybit.js";

const keyOf = (name: string) => `${name}-0123456789abcdef0123456789abcdef`;

test.use({
  javaScriptEnabled: false,
  config: `
    api_keys.reader = { key = "${keyOf("reader")}", scopes = ["read", "check_in", "erase"] }
    api_keys.support = { key = "${keyOf("support")}", scopes = ["adjust"] }
    points_expire = { after_months = 1 }
    rewards = { daily = [10], milestones = { 3 = { points = 100, freezes = 1, cards = 1 } } }
    make_up.cost = 30
    items.voucher = { title = "Voucher", codes = true }
    shop.voucher = { price = 40, gives.items.voucher = 1, per_user = 1 }
    [tracks.xp]
    goal = 20
    goal_unit = "XP"
    streak_repair = { price = 5, per_month = 1 }
    rewards.daily = [7]`,
});

const post = (daybit: Daybit, route: string, body = {}) =>
  daybit.api("POST", `/v1/users/42/${route}`, body);
const adjust = (daybit: Daybit, points: number) =>
  post(daybit, "adjustments", { points, reason: "savings" });

const rows = (page: Page, type: string) => page.locator(`[data-event="${type}"]`);
const stat = (page: Page, name: string) => page.locator(`[data-stat=${name}] dd`);
const changes = (page: Page) => page.locator("[data-change]");

/** Opens the preview for the newest event of this type. */
async function preview(page: Page, daybit: Daybit, type: string): Promise<void> {
  await page.goto(`${daybit.url}/admin/user?id=42`);
  await rows(page, type).first().getByRole("link", { name: "Undo" }).click();
}

async function confirm(page: Page, reason = "fraud"): Promise<void> {
  await page.getByLabel("Reason").fill(reason);
  await press(page, "Undo");
}

test.describe("with the main key", () => {
  test.beforeEach(({ page, daybit }) => daybit.openConsole(page));

  test("a check-in is previewed, undone with a reason, and then marked", async ({
    page,
    daybit,
  }) => {
    await daybit.give("42", days("2026-08-05", "2026-08-06"));
    await post(daybit, "check-ins");
    await preview(page, daybit, "day.checked");
    await expect(stat(page, "taken")).toHaveText("110 points, 1 freeze, 1 card");
    await expect(stat(page, "returned")).toHaveText("Nothing");
    await expect(stat(page, "streak")).toHaveText("2 days");
    await expect(changes(page)).toContainText([
      "Points110→0",
      "Streak3 days→2 days",
      "2026-08-07Checked in→Today, not checked in yet",
    ]);
    await expect(page.getByRole("checkbox")).toHaveCount(0);
    expect((await daybit.api("GET", "/v1/users/42")).points).toBe(110);

    const address = page.url();
    await confirm(page, " ");
    await expect(page.getByRole("alert")).toHaveText("Reason: This cannot be empty.");
    await confirm(page, "<b>A script</b>");
    await expect(page.getByRole("status")).toHaveText("Undone: -110 points, -1 freeze, -1 card.");
    await expect(stat(page, "current")).toHaveText("2");
    await expect(rows(page, "write.undone")).toContainText("<b>A script</b>");
    await expect(rows(page, "day.checked").locator("[data-undone]")).toBeVisible();
    await expect(page.getByRole("link", { name: "Undo" })).toHaveCount(0);

    await page.goto(address);
    await expect(page.getByRole("alert")).toContainText("undone already");
    await page.goto(`${daybit.url}/admin/points`);
    await expect(page.locator("[data-cause='write.undone']")).toContainText("Undone and refunded");
  });

  test("a make-up returns its price and its allowance, apart from what it paid", async ({
    page,
    daybit,
  }) => {
    await daybit.give("42", ["2026-08-04", "2026-08-06"]);
    await adjust(daybit, 30);
    await post(daybit, "make-ups", { day: "2026-08-05" });
    await preview(page, daybit, "day.made_up");
    await expect(stat(page, "taken")).toHaveText("100 points, 1 freeze, 1 card");
    await expect(stat(page, "returned")).toHaveText("30 points");
    await expect(changes(page)).toContainText([
      "Points100→30",
      "Make-ups left this month2→3",
      "2026-08-05Made up→Missed",
    ]);
  });

  test("a refund tells of the code and never shows it", async ({ page, daybit }) => {
    await daybit.api("POST", "/v1/items/voucher/codes", { codes: ["SECRET-1"] });
    await adjust(daybit, 40);
    await post(daybit, "purchases", { offer: "voucher" });
    await preview(page, daybit, "offer.bought");
    await expect(stat(page, "taken")).toHaveText("1 × Voucher");
    await expect(stat(page, "returned")).toHaveText("40 points");
    await expect(page.locator("[data-note]")).toContainText(["offer's limits", "loses 1 code"]);
    expect(await page.content()).not.toContain("SECRET-1");
    await confirm(page);
    await expect(stat(page, "points")).toHaveText("40");
    await expect(page.locator(".held-codes")).toHaveCount(0);
  });

  test("a late refund says that its points have expired, and an old day is shown as it was", async ({
    page,
    daybit,
  }) => {
    await daybit.api("POST", "/v1/items/voucher/codes", { codes: ["SECRET-1"] });
    await adjust(daybit, 40);
    await post(daybit, "purchases", { offer: "voucher" });
    await post(daybit, "activities?track=xp", { amount: 25 });
    await daybit.at("2027-02-07T12:00:00Z");
    await preview(page, daybit, "offer.bought");
    await expect(page.locator("[data-note]").last()).toContainText("loses 40 points again");
    await preview(page, daybit, "day.checked");
    await expect(changes(page)).toContainText(["2026-08-07Checked in→Missed", "25 XP→0 XP"]);
  });

  test("an activity takes its day along only if that falls below its goal", async ({
    page,
    daybit,
  }) => {
    for (const amount of [25, 5]) await post(daybit, "activities?track=xp", { amount });
    await preview(page, daybit, "activity.added");
    await expect(changes(page)).toHaveText(["Activities on 2026-08-0730 XP→25 XP"]);
    await page.getByRole("link", { name: "Cancel" }).click();

    await rows(page, "activity.added").last().getByRole("link", { name: "Undo" }).click();
    await expect(page.locator("[data-event]")).toHaveCount(2);
    await expect(stat(page, "taken")).toHaveText("7 points");
    await confirm(page);
    await expect(page.locator("[data-undone]")).toHaveCount(2);
    const state = await daybit.api("GET", "/v1/users/42?track=xp");
    expect(state).toMatchObject({ checked_today: false, progress: { amount: 5 } });
  });

  test("a repair returns its price, and breaks the streak again", async ({ page, daybit }) => {
    await post(daybit, "activities?track=xp", { amount: 20 });
    await daybit.at("2026-08-09T12:00:00Z");
    await post(daybit, "streak-repairs?track=xp");
    await preview(page, daybit, "streak.repaired");
    await expect(stat(page, "returned")).toHaveText("5 points");
    await expect(changes(page)).toContainText(["Streak1 day→0 days", "2026-08-08Frozen→Missed"]);
    await page.goto(`${daybit.url}/admin/points`);
    await expect(page.locator("[data-cause='streak.repaired']")).toContainText("Streak repairs");
  });

  test("force is asked for once the points are spent, and the reason is kept", async ({
    page,
    daybit,
  }) => {
    await post(daybit, "check-ins");
    await preview(page, daybit, "day.checked");
    await adjust(daybit, -6);
    await confirm(page);
    await expect(page.getByRole("alert")).toContainText("changed since your preview");
    await expect(page.getByLabel("Reason")).toHaveValue("fraud");
    await expect(page.locator("[data-lacking]")).toContainText("cannot be taken back: 6 points");
    await expect(stat(page, "taken")).toHaveText("4 points");

    const previewed = await page.locator("[name=previewed]").inputValue();
    const unticked = await page.request.post(page.url(), { form: { previewed, reason: "fraud" } });
    expect(await unticked.text()).toContain("Tick the box");
    await page.getByLabel("take what is there").check();
    await press(page, "Undo");
    await expect(page.getByRole("status")).toHaveText("Undone: -4 points.");
  });

  test("a write is marked though its undo is on a newer page", async ({ page, daybit }) => {
    await post(daybit, "check-ins");
    for (let count = 0; count < 50; count++) await adjust(daybit, 1);
    await post(daybit, "undo", { day: "2026-08-07", reason: "fraud" });
    await page.goto(`${daybit.url}/admin/user?id=42`);
    await page.getByRole("link", { name: "Older" }).click();
    await expect(rows(page, "day.checked").locator("[data-undone]")).toBeVisible();
    await expect(rows(page, "balance.adjusted").getByRole("link", { name: "Undo" })).toBeVisible();
  });

  test("another user's write, or an event that is no write, is refused", async ({
    page,
    daybit,
  }) => {
    await daybit.give("42", ["2026-08-06"]);
    await daybit.api("POST", "/v1/users/43/check-ins");
    const [imported, others] = (await daybit.api("GET", "/v1/events")).events;
    for (const [event, why] of [
      [others.id, "has no such write"],
      [imported.id, "cannot be undone"],
    ]) {
      await page.goto(`${daybit.url}/admin/user/undo?id=42&event=${event}`);
      await expect(page.getByRole("alert")).toContainText(why);
    }
  });

  test("the user's page has their own goal and reminder time", async ({ page, daybit }) => {
    await post(daybit, "preferences?track=xp", { goal: 35, remind_at: "19:30" });
    await page.goto(`${daybit.url}/admin/user?id=42&track=xp`);
    await expect(page.locator("[data-plans]")).toHaveText("Today's goal: 0 of 35 XP");
    await expect(page.locator("[data-choices]")).toHaveText(
      "Their own goal: 35 XP · Their own reminder: 19:30",
    );
    await page.goto(`${daybit.url}/admin/user?id=42`);
    await expect(page.locator("[data-choices]")).toHaveCount(0);
  });

  test("a break long ago is explained by the goal that the user had then", async ({
    page,
    daybit,
  }) => {
    await post(daybit, "preferences?track=xp", { goal: 35 });
    await post(daybit, "activities?track=xp", { amount: 35 });
    await daybit.at("2026-08-08T12:00:00Z");
    await post(daybit, "activities?track=xp", { amount: 30 });
    await daybit.at("2027-02-07T12:00:00Z");
    await post(daybit, "preferences?track=xp", { goal: null });
    await page.goto(`${daybit.url}/admin/user?id=42&track=xp`);
    await expect(page.locator("[data-last-break]")).toContainText("came to 30 of 35 XP");
  });
});

test("an undo needs the scope adjust, and its event names the key", async ({ page, daybit }) => {
  await post(daybit, "check-ins");
  await page.setExtraHTTPHeaders({ Authorization: `Bearer ${keyOf("support")}` });
  await preview(page, daybit, "day.checked");
  const address = page.url();

  const headers = { Authorization: `Bearer ${keyOf("reader")}` };
  for (const method of ["GET", "POST"]) {
    expect((await page.request.fetch(address, { method, headers })).status()).toBe(403);
  }
  await confirm(page);
  await expect(rows(page, "write.undone")).toContainText("by the key support");

  await post(daybit, "check-ins");
  await page.setExtraHTTPHeaders(headers);
  await page.reload();
  await expect(page.locator("[data-undone]")).toHaveCount(1);
  await expect(page.getByRole("link", { name: "Undo" })).toHaveCount(0);
});
