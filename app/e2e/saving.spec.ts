// A click is saved, or the user is told that it was not.

import type { Page } from "@playwright/test";
import { checkIn, confirmed, day, days, expect, gate, hydrated, test } from "./daybit.js";

const UNAVAILABLE = { status: 503, json: { code: "store_unavailable" } };

const tryAgain = (page: Page) => page.getByRole("button", { name: "Try again" });

async function makeUp(page: Page, date: string): Promise<void> {
  await day(page, date).click();
  await page.getByRole("button", { name: "Make up", exact: true }).click();
}

/** From now on, this tab's writes neither reach the server nor fail. `keepalive` lists them. */
async function swallowWrites(page: Page): Promise<void> {
  await page.evaluate(() => {
    const send = fetch;
    const keepalive: boolean[] = [];
    Reflect.set(window, "keepalive", keepalive);
    window.fetch = (request, options) => {
      if (options?.method !== "POST") return send(request, options);
      keepalive.push(options.keepalive === true);
      return new Promise(() => {});
    };
  });
}

test.beforeEach(async ({ daybit, page }) => {
  await daybit.give("42", days("2026-08-03", "2026-08-05"));
  await daybit.open(page, "42");
});

test("the next visit finishes the user's clicks that were never confirmed", async ({
  page,
  context,
  daybit,
}) => {
  await swallowWrites(page);
  await checkIn(page).click();
  await makeUp(page, "2026-08-06");
  await expect(page.getByRole("status")).toHaveText("Saving…");
  await expect.poll(() => page.evaluate("keepalive")).toEqual([true, true]);
  await page.close();

  const later = await context.newPage();
  await daybit.open(later, "someone-else");
  await expect(day(later, "2026-08-07")).toHaveAttribute("data-status", "open");

  await daybit.open(later, "42");
  await confirmed(later, "2026-08-07");
  await confirmed(later, "2026-08-06", "made_up");
  expect((await daybit.api("GET", "/v1/users/42")).streak.current).toBe(5);
  expect(await later.evaluate(() => localStorage.length)).toBe(0);
});

test("a visit that is too late to finish a click reports it, once", async ({ page, daybit }) => {
  await swallowWrites(page);
  await checkIn(page).click();
  await daybit.at("2026-08-08T09:00:00Z");
  await page.reload();
  await expect(page.getByRole("alert")).toHaveText(
    "Your check-in for August 7 was not saved. The day has changed. Please check in again.",
  );
  await expect(day(page, "2026-08-08")).toHaveAttribute("data-status", "open");
  await page.reload();
  await hydrated(page);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a click that arrived after its page had gone raises no alarm", async ({ page, daybit }) => {
  await swallowWrites(page);
  await checkIn(page).click();
  await daybit.api("POST", "/v1/users/42/check-ins");
  await daybit.at("2026-08-20T09:00:00Z");
  await page.reload();
  await hydrated(page);
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
});

test("the cheer is the server's answer", async ({ page, daybit }) => {
  await daybit.api("POST", "/v1/users/42/check-ins");
  await checkIn(page).click();
  await expect(page.getByRole("status")).toHaveText(
    "August 7 was checked already. Nothing more was earned or charged.",
  );
  await expect(page.locator("[data-celebrate]")).toHaveCount(0);

  // The page does not know of these days, which bring a milestone within reach.
  await daybit.give("42", ["2026-08-01", "2026-08-02"]);
  await makeUp(page, "2026-08-06");
  await expect(page.getByRole("status")).toHaveText("7-day milestone! +50 points");
});

test("two failed clicks are both listed, and both sent again", async ({ page }) => {
  const held = gate();
  await page.route(/\/v1\/me\?/, (route) => held.opened.then(() => route.continue()));
  await page.route(/check-ins|make-ups/, (route) => route.fulfill(UNAVAILABLE), { times: 2 });
  const lines = page.getByRole("alert").locator("p");
  await checkIn(page).click();
  await makeUp(page, "2026-08-06");
  await expect(lines).toHaveText([
    "Your check-in for August 7 may not have been saved. The service was unavailable.",
    "Your make-up for August 6 may not have been saved. The service was unavailable.",
  ]);
  held.open();
  await expect(lines).toHaveText([/August 7 was not saved/, /August 6 was not saved/]);

  await tryAgain(page).press("Enter");
  await confirmed(page, "2026-08-07");
  await confirmed(page, "2026-08-06", "made_up");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(day(page, "2026-08-06")).toBeFocused();
});

test("a message goes when the server is back, and its click is saved", async ({ page }) => {
  await page.route("**/v1/**", (route) => route.abort());
  await checkIn(page).click();
  await expect(page.getByRole("alert")).toContainText("The server cannot be reached.");
  await page.unrouteAll();
  await confirmed(page, "2026-08-07");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a refusal goes with its cause", async ({ page, context, daybit }) => {
  await daybit.at("2026-08-08T00:00:05Z");
  await checkIn(page).click();
  await expect(page.getByRole("alert")).toContainText("The day has changed.");
  const other = await context.newPage();
  await daybit.open(other, "42");
  await checkIn(other).click();
  await confirmed(page, "2026-08-08");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a message leaves the links free, and closing it does not lose the check-in", async ({
  page,
}) => {
  await page.route("**/v1/**", (route) => route.abort());
  await checkIn(page).click();
  await expect(page.getByRole("alert")).toContainText("cannot be reached");
  for (const width of [1100, 360]) {
    await page.setViewportSize({ width, height: 600 });
    await expect(page.getByRole("alert")).toBeInViewport({ ratio: 1 });
    for (const link of await page.locator("header a").all()) await link.click({ trial: true });
  }

  await page.getByRole("button", { name: "Close" }).click();
  await page.waitForEvent("requestfailed");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.unrouteAll();
  await confirmed(page, "2026-08-07");
});
