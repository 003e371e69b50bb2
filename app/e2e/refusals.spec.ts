// A refused form leaves nothing in the browser's history that a reload could send again.

import type { Page } from "@playwright/test";
import { expect, test } from "./daybit.js";

test.use({
  timezoneId: "Asia/Tokyo",
  config: "zone_changes_per_month = 0\nshop.card = { price = 50, gives.cards = 1 }",
});

test.beforeEach(async ({ daybit }) => {
  await daybit.give("42", ["2026-08-06"]);
  await daybit.api("POST", "/v1/users/42/adjustments", { points: 120, reason: "to spend" });
});

async function buy(page: Page): Promise<void> {
  await page.locator("summary").click();
  await page.getByRole("button", { name: /^Buy/ }).click();
}

test("an order that was refused is not bought by Back and a reload", async ({ page, daybit }) => {
  const adjust = (points: number) =>
    daybit.api("POST", "/v1/users/42/adjustments", { points, reason: "test" });
  await daybit.logIn(page, "42", "/wallet");
  await adjust(-100);
  await buy(page);
  await expect(page.getByRole("alert")).toContainText("30 points short");

  await adjust(100);
  await page.getByRole("link", { name: "Settings" }).click();
  await page.goBack();
  await page.reload();

  expect(await daybit.api("GET", "/v1/users/42")).toMatchObject({ points: 120, cards: 0 });
});

test("nor is one that came after the sign-in had ended", async ({ page, context, daybit }) => {
  await daybit.logIn(page, "42", "/wallet");
  const cookies = await context.cookies();
  await context.clearCookies();
  await buy(page);
  await expect(page.getByRole("alert")).toContainText("not signed in");

  await context.addCookies(cookies);
  await page.reload();

  expect(await daybit.api("GET", "/v1/users/42")).toMatchObject({ points: 120, cards: 0 });
});

test("an order that is sent twice says what it bought", async ({ page, daybit }) => {
  await daybit.logIn(page, "42", "/wallet");
  await page.route(
    "**/wallet?*",
    async (route) => {
      await route.fetch({ maxRedirects: 0 });
      await route.continue();
    },
    { times: 1 },
  );
  await buy(page);

  await expect(page.getByRole("status")).toContainText(/-50 points, \+1 card.*charged once/);
  expect(await daybit.api("GET", "/v1/users/42")).toMatchObject({ points: 70, cards: 1 });
});

test("a refused switch of zone does not block the next save", async ({ page, daybit }) => {
  await daybit.logIn(page, "42", "/settings");
  await page.reload();
  await page.getByRole("button", { name: "Switch to it" }).click();
  await expect(page.getByRole("alert")).toContainText("cannot change your time zone");

  await page.getByLabel("Name").fill("Owl");
  await page.getByRole("button", { name: "Save" }).click();

  await expect(page.getByRole("status")).toHaveText("Saved.");
});

test("an export after the sign-in has ended says so", async ({ page, daybit }) => {
  await daybit.logIn(page, "42", "/settings");
  await daybit.api("DELETE", "/v1/users/42/tokens");
  await page.getByRole("link", { name: "Export my data" }).click();
  await expect(page.getByRole("alert")).toContainText("Your sign-in has ended");
});
