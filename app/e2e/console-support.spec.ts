// The console when an operator slips: a repeated form, a mistyped id, a session that has ended.

import type { Page } from "@playwright/test";
import { days, expect, KEY, test } from "./daybit.js";

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

async function adjust(page: Page, points = "25"): Promise<void> {
  const form = page.getByRole("form", { name: "Adjust balances" });
  await form.getByLabel("Points").fill(points);
  await form.getByLabel("Reason").fill("goodwill");
  await button(page, "Adjust").click();
}

test("an adjustment that is entered twice applies twice only on purpose", async ({
  page,
  daybit,
}) => {
  const points = page.locator("[data-stat=points] dd");
  await daybit.give("42", ["2026-08-01"]);
  await daybit.openConsole(page);
  await page.goto(`${daybit.url}/admin/user?id=42`);
  await page.route(
    "**/adjust?*",
    async (route) => {
      await route.fetch({ maxRedirects: 0 });
      await route.fulfill({ status: 504, contentType: "text/html", body: "Gateway Timeout" });
    },
    { times: 1 },
  );
  await adjust(page);
  await expect(page.getByText("Gateway Timeout")).toBeVisible();
  await page.goBack();
  await adjust(page);
  await expect(page.getByRole("alert")).toContainText("already made");
  await expect(points).toHaveText("25");

  await button(page, "Apply it again").click();
  await expect(page.getByRole("status")).toHaveText("Adjusted: +25 points.");
  await expect(points).toHaveText("50");

  // An entry that is edited first is a new one, with a guard of its own.
  await adjust(page);
  await page.getByLabel("Points").fill("30");
  await button(page, "Apply it again").click();
  await expect(points).toHaveText("80");
  await adjust(page, "30");
  await expect(page.getByRole("alert")).toContainText("already made");
  await expect(points).toHaveText("80");
});

test("an id that is nobody's offers near matches, and no forms", async ({ page, daybit }) => {
  for (const user of ["ab-42", "ab-421", "7"]) await daybit.give(user, ["2026-08-01"]);
  await daybit.api("PATCH", "/v1/users/7/settings", { name: "Étoile 100%" });
  await daybit.openConsole(page);
  const matches = page.locator("[data-match] a");
  for (const [text, found] of [
    ["étoile", ["7"]],
    ["%", ["7"]],
    ["nobody", []],
    ["ab-43", ["ab-42", "ab-421"]],
    [" AB-42\u200b", ["ab-42", "ab-421"]],
  ] as const) {
    await page.getByLabel("User id or name").fill(text);
    await button(page, "Look up").click();
    await expect(page.getByRole("heading")).toHaveText(text);
    await expect(matches).toHaveText([...found]);
    await expect(button(page, "Adjust")).toHaveCount(0);
  }

  await page.getByLabel("User id or name").fill("ab-42");
  await button(page, "Search").click();
  await matches.last().click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("ab-421");

  await page.goto(`${daybit.url}/admin/user?id=newcomer`);
  await page.getByRole("link", { name: "Start a new user" }).click();
  await adjust(page);
  await expect(page.locator("[data-stat=points] dd")).toHaveText("25");
});

test("signing in leads to the page that was asked for, and errors stay in the console", async ({
  page,
  daybit,
}) => {
  await daybit.give("42", ["2026-08-01"]);
  const asked = `${daybit.url}/admin/user?id=42&month=2026-05`;
  await page.goto(asked);
  for (const key of ["wrong", KEY]) {
    await page.getByLabel("API key").fill(key);
    await button(page, "Sign in").click();
  }
  await expect(page).toHaveURL(asked);

  await page.goto(`${daybit.url}/admin/user?id=42&month=May`);
  await expect(page.getByRole("alert")).toContainText("“month”");
  await page.getByRole("link", { name: "Back to the console" }).click();

  const copied = await page.context().cookies();
  await button(page, "Sign out").click();
  await expect(page.getByRole("status")).toHaveText("You have signed out.");
  await page.context().addCookies(copied);
  await page.goto(asked);
  await expect(page.getByLabel("API key")).toBeVisible();
});

test.describe("with no change of zone left", () => {
  test.use({ config: "zone_changes_per_month = 0" });

  test("an operator moves a user's zone, and keeps them off the boards", async ({
    page,
    daybit,
  }) => {
    await daybit.give("42", ["2026-08-07"]);
    await daybit.openConsole(page);
    await page.goto(`${daybit.url}/admin/user?id=42`);
    await page.getByLabel("Time zone").selectOption("Europe/Paris");
    await button(page, "Move").click();
    await expect(page.getByText("Europe/Paris, days start at")).toBeVisible();
    await button(page, "Keep them off").click();
    await expect(button(page, "Let them back on")).toBeVisible();

    await daybit.logIn(page, "42", "/leaderboard");
    await expect(page.getByText("You have been taken off the leaderboard.")).toBeVisible();
  });
});

test("“Apply it again” works on a campaign's tab", async ({ page, daybit }) => {
  await daybit.api("PUT", "/v1/tracks/fair", {});
  await daybit.give("42", ["2026-08-01"]);
  await daybit.openConsole(page);
  await page.goto(`${daybit.url}/admin/user?id=42&track=fair`);
  await adjust(page);
  await adjust(page);
  await button(page, "Apply it again").click();
  await expect(page.locator("[data-stat=points] dd")).toHaveText("50");
});

test("a stale tab does not bring back an erased user", async ({ page, daybit }) => {
  await daybit.give("42", ["2026-08-01"]);
  await daybit.openConsole(page);
  await page.goto(`${daybit.url}/admin/user?id=42`);
  await daybit.api("DELETE", "/v1/users/42");
  await adjust(page);
  await expect(page.getByRole("alert")).toContainText("has been erased");
  expect((await daybit.api("GET", "/v1/users")).users).toEqual([]);
});

test("a search has pages, and ignores accents and the order of words", async ({ page, daybit }) => {
  const users = Array.from({ length: 25 }, (_, n) => ({ user: `u${n}`, days: ["2026-08-01"] }));
  await daybit.api("POST", "/v1/import", { users });
  await daybit.api("PATCH", "/v1/users/u7/settings", { name: "José García" });
  await daybit.openConsole(page);
  const matches = page.locator("[data-match] a");
  await page.goto(`${daybit.url}/admin/search?id=garcia+jose`);
  await expect(matches).toHaveText(["u7"]);

  await page.goto(`${daybit.url}/admin/search?id=u`);
  await page.getByRole("link", { name: "Next" }).click();
  await expect(matches).toHaveText(["u20", "u21", "u22", "u23", "u24"]);
});

test("a repair says what it uses up and offers to pay, and a far day is asked about", async ({
  page,
  daybit,
}) => {
  const correct = async (date: string) => {
    const form = page.getByRole("form", { name: "Correct a day" });
    await form.getByLabel("Day").fill(date);
    await form.getByLabel("Reason").fill("the app crashed");
    await button(page, "Correct").click();
  };
  await daybit.give("42", [...days("2026-07-30", "2026-08-02"), "2026-08-04", "2026-08-05"]);
  await daybit.openConsole(page);
  await page.goto(`${daybit.url}/admin/user?id=42`);

  await correct("2025-08-03");
  await expect(page.getByRole("alert")).toContainText("369 days ago");
  await correct("2026-08-03");
  await expect(page.getByRole("alert")).toContainText(/7-day milestone.*50 points/);
  await expect(page.locator("[data-stat=total] dd")).toHaveText("6");
  await button(page, "Correct and pay").click();

  await expect(page.getByRole("status")).toContainText("Paid: +50 points");
  const state = await daybit.api("GET", "/v1/users/42");
  expect(state).toMatchObject({ points: 50, streak: { total: 7 } });
});
