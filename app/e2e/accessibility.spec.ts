import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { confirmed, day, days, expect, hydrated, test } from "./daybit.js";
import { FRIENDS, join, makeGroup, name } from "./friends.js";
import { addActivities, LANGUAGE_APP } from "./language-app.js";
import { addCodes, givePoints, LUCKY_SHOP, sell } from "./lucky-shop.js";
import { SHOPPING_APP } from "./shopping-app.js";

test("the grid has one tab stop and the keys of a date grid", async ({ page, daybit }) => {
  await daybit.open(page, "42");
  await page.getByRole("link", { name: "Next month" }).focus();
  for (const { key, date } of [
    { key: "Tab", date: "2026-08-07" },
    { key: "ArrowRight", date: "2026-08-08" },
    { key: "Home", date: "2026-08-03" },
    { key: "ArrowUp", date: "2026-07-27" },
    { key: "PageDown", date: "2026-08-27" },
    { key: "Shift+PageUp", date: "2025-08-27" },
    { key: "Shift+PageDown", date: "2026-08-27" },
    { key: "End", date: "2026-08-30" },
    { key: "PageUp", date: "2026-07-30" },
    { key: "ArrowDown", date: "2026-08-06" },
  ]) {
    await page.keyboard.press(key);
    await expect(day(page, date)).toBeFocused();
    await expect(page.locator("[data-day]:not([tabindex='-1'])")).toHaveCount(1);
  }
  await expect(day(page, "2026-08-06")).toHaveAccessibleName(
    "Thursday, August 6, 2026: Before your first day, can be made up",
  );
  for (const answer of ["Escape", "Enter"]) {
    await page.keyboard.press("Enter");
    const confirm = page.getByRole("button", { name: "Make up", exact: true });
    await expect(confirm).toBeFocused();
    await expect(confirm).toBeEnabled();
    await page.keyboard.press(answer);
    await expect(day(page, "2026-08-06")).toBeFocused();
  }
  await confirmed(page, "2026-08-06", "made_up");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Space");
  await confirmed(page, "2026-08-07");
});

test.describe("on a small touch screen", () => {
  test.use({
    hasTouch: true,
    isMobile: true,
    viewport: { width: 320, height: 640 },
    config: "make_up.cost = 10",
  });

  test("the first tap on a missed day shows its preview and its cost", async ({ page, daybit }) => {
    await daybit.open(page, "42");
    await day(page, "2026-08-07").tap();
    await confirmed(page, "2026-08-07");
    await day(page, "2026-08-06").tap();
    await expect(page.getByRole("dialog")).toContainText("Uses 10 points and 1 make-up of 3 left");
    await expect(page.locator("[data-preview]")).toHaveText("2");
    await page.getByRole("button", { name: "Make up", exact: true }).tap();
    await confirmed(page, "2026-08-06", "made_up");
    await day(page, "2026-08-05").tap();
    await expect(page.locator(".preview")).toContainText("not have enough points");
  });
});

/** Runs in the page. Only a long run of letters, as in a user's name, may break across lines. */
function brokenWords(): string[] {
  const broken: string[] = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    const words = (text.textContent ?? "").matchAll(/(?<!\S)[a-z]{2,12}(?!\S)/gi);
    for (const match of words) {
      const word = match[0];
      const range = new Range();
      range.setStart(text, match.index);
      range.setEnd(text, match.index + word.length);
      const lines = new Set([...range.getClientRects()].map(({ top }) => top));
      if (lines.size > 1) broken.push(word);
    }
  }
  return broken;
}

async function inspect(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const faults = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
  expect.soft(faults, page.url()).toEqual([]);
  const scrollWidth = await page.evaluate(() => document.documentElement.scrollWidth);
  expect.soft(scrollWidth, page.url()).toBe(page.viewportSize()?.width);
  expect.soft(await page.evaluate(brokenWords), page.url()).toEqual([]);
}

for (const { colorScheme, locale, width } of [
  { colorScheme: "light", locale: "en-GB", width: 320 },
  { colorScheme: "dark", locale: "zh-CN", width: 320 },
  { colorScheme: "light", locale: "zh-CN", width: 1100 },
  { colorScheme: "dark", locale: "en-GB", width: 1100 },
] as const) {
  test.describe(`${colorScheme}, ${locale}, ${width} px`, () => {
    test.use({
      colorScheme,
      locale,
      viewport: { width, height: 1200 },
      contextOptions: { reducedMotion: "reduce" },
    });

    test("no page has an axe violation, scrolls sideways or breaks a word", async ({
      page,
      daybit,
    }) => {
      test.slow();
      await daybit.give("guest-1", [...days("2026-06-01", "2026-08-01"), "2026-08-06"]);
      await daybit.api("POST", "/v1/users/guest-1/make-ups", { day: "2026-08-05" });
      await daybit.api("PUT", "/v1/users/guest-1/days/2026-08-02", {
        status: "frozen",
        reason: "r".repeat(500),
      });
      await daybit.api("PATCH", "/v1/users/guest-1/settings", { name: "W".repeat(64) });
      await daybit.open(page, "guest-1");
      await inspect(page);
      await day(page, "2026-08-04").click();
      await expect(page.getByRole("dialog")).toBeVisible();
      await inspect(page);
      await day(page, "2026-08-07").click();
      await confirmed(page, "2026-08-07");
      await inspect(page);
      await page.goto(`${daybit.url}/calendar/2026-07`);
      await hydrated(page);
      await inspect(page);
      for (const path of [
        "/calendar/2026",
        "/history",
        "/leaderboard",
        "/leaderboard?period=day",
        "/leaderboard?period=week&date=2026-07-30",
        "/settings",
        "/nowhere",
        "/admin",
      ]) {
        await page.goto(daybit.url + path);
        await inspect(page);
      }
      await daybit.openConsole(page);
      await inspect(page);
      await page.goto(`${daybit.url}/admin/user?id=guest-1`);
      await inspect(page);
    });

    test("nor does a group, or an invitation to it", async ({ page, launch }) => {
      test.slow();
      const daybit = await launch(FRIENDS);
      await name(daybit, { owner: "W".repeat(64), friend: "Bo", keen: "Cy" });
      await daybit.give("keen", days("2026-08-01", "2026-08-07"));
      const link = await makeGroup(daybit, page, "owner", "W".repeat(64));
      const path = new URL(page.url()).pathname;
      await inspect(page);
      await join(daybit, page, "keen", link);
      await join(daybit, page, "friend", link);
      await page.locator(".members button").click();
      await inspect(page);
      await daybit.logIn(page, "owner", "/groups");
      await inspect(page);
      await page.goto(daybit.url + path);
      for (const summary of await page.locator("summary").all()) await summary.click();
      await inspect(page);
      await page.locator("details a").first().click();
      await inspect(page);
      await page.goBack();
      await page.locator("a[href*='group=']").click();
      await inspect(page);
      await page.context().clearCookies();
      for (const url of [link, `${daybit.url}/groups`]) {
        await page.goto(url);
        await inspect(page);
      }
    });

    test("nor does a draw, its result or a code", async ({ page, launch }) => {
      test.slow();
      const daybit = await launch(LUCKY_SHOP);
      await addCodes(daybit, "A-1", "9".repeat(500));
      await givePoints(daybit, "42", 100);
      await sell(daybit, "42", "voucher");
      for (const path of ["/", "/?track=gifts"]) {
        await daybit.open(page, "42", path);
        await day(page, "2026-08-07").click();
        await expect(page.locator(".reveal")).toBeVisible();
        await inspect(page);
      }
      for (const path of ["/draws/wheel", "/history", "/wallet"]) {
        await page.goto(daybit.url + path);
        await inspect(page);
      }
      await page.locator("[data-offer=sure] summary.button").click();
      await page.locator("[name=offer][value=sure]").click();
      await expect(page.locator(".reveal")).toBeVisible();
      await inspect(page);
    });

    test("nor does the console's undo or merge", async ({ page, launch }) => {
      test.slow();
      const daybit = await launch(LUCKY_SHOP);
      const other = "W".repeat(128);
      await addCodes(daybit, "A-1");
      for (const user of ["42", other]) await daybit.api("POST", `/v1/users/${user}/check-ins`);
      await givePoints(daybit, "42", 100);
      await sell(daybit, "42", "voucher");
      await daybit.openConsole(page);
      for (const type of ["balance.adjusted", "offer.bought"]) {
        await page.goto(`${daybit.url}/admin/user?id=42`);
        await page.locator(`[data-event="${type}"] a`).click();
        await expect(page.locator("[name=previewed]")).toBeAttached();
        await inspect(page);
      }
      await page.locator("[name=reason]").fill("refund");
      await page.keyboard.press("Enter");
      await expect(page.locator("[data-undone]")).toBeVisible();
      await inspect(page);
      for (const from of ["nobody", other]) {
        await page.goto(`${daybit.url}/admin/user/merge?id=42&from=${from}`);
        await inspect(page);
      }
    });

    test("nor do the console's groups, invitations or boards", async ({ page, launch }) => {
      test.slow();
      const group = "W".repeat(64);
      const user = "W".repeat(128);
      const daybit = await launch(`tracks.lounge.audience = "${group}"`);
      await daybit.api("PUT", `/v1/groups/${group}`, { name: "M".repeat(64) });
      await daybit.api("POST", `/v1/groups/${group}/members`, { users: ["42", user] });
      await daybit.api("POST", `/v1/users/${user}/check-ins`);
      await daybit.openConsole(page);
      for (const path of [
        "groups",
        `group?id=${group}`,
        `user?id=${user}`,
        "invite",
        `link?id=${user}`,
        "board?date=2026-08-07",
        "board?by=order",
      ]) {
        await page.goto(`${daybit.url}/admin/${path}`);
        await inspect(page);
      }
    });

    test("nor does a goal, a repair or an undo", async ({ page, launch }) => {
      test.slow();
      const daybit = await launch(LANGUAGE_APP);
      await addActivities(daybit, {
        "2026-08-03": 1_000_000_000,
        "2026-08-04": 25,
        "2026-08-05": 5,
        "2026-08-07": 20,
      });
      await daybit.open(page, "42");
      await inspect(page);
      for (const path of ["/preferences", "/repair", "/undo"]) {
        await page.locator(`[data-dialog][href^="${path}"]`).click();
        await expect(page.getByRole("dialog")).toBeFocused();
        await inspect(page);
        await page.keyboard.press("Escape");
      }
      for (const path of [
        "/preferences",
        "/repair",
        "/undo",
        "/calendar/2026",
        "/settings",
        "/history",
      ]) {
        await page.goto(daybit.url + path);
        await inspect(page);
      }
    });

    test("nor does any page of tracks, prizes or the shop", async ({ page, launch }) => {
      test.slow();
      const daybit = await launch(SHOPPING_APP);
      await daybit.api("PUT", "/v1/tracks/long", { title: "W".repeat(64) });
      await daybit.give("42", days("2026-08-05", "2026-08-06"));
      await daybit.api("POST", "/v1/users/42/check-ins?track=fair");
      await daybit.open(page, "42");
      await day(page, "2026-08-07").click();
      await confirmed(page, "2026-08-07");
      await inspect(page);
      await daybit.openConsole(page);
      for (const path of [
        "/?track=fair",
        "/wallet",
        "/tracks",
        "/admin/import",
        "/admin/points",
        "/admin/rules",
        "/admin/rules/catalog",
        "/admin/rules/track?id=long",
      ]) {
        await page.goto(daybit.url + path);
        await inspect(page);
      }
      await page.locator("[name=cost]").fill("5");
      await page.keyboard.press("Enter");
      await expect(page.locator("[data-change]")).toBeVisible();
      await inspect(page);
    });
  });
}
