// A past day that is not checked says why.

import type { Page } from "@playwright/test";
import { checkIn, confirmed, day, days, expect, gate, test } from "./daybit.js";

/** What tells a day from the others, without its colour. */
function lookOf(page: Page, date: string): Promise<string> {
  return day(page, date).evaluate((cell) => {
    const { textDecorationLine, backgroundImage } = getComputedStyle(cell);
    return [textDecorationLine, backgroundImage, getComputedStyle(cell, "::after").mask].join();
  });
}

test("days that are loading, not loaded, early or missed each have a look", async ({
  page,
  daybit,
}) => {
  await daybit.give("42", ["2026-05-05"]);
  await daybit.api("POST", "/v1/archive");
  await daybit.open(page, "42", "/calendar/2026-06");
  const looks = new Set([await lookOf(page, "2026-06-09")]);
  await expect(day(page, "2026-06-09")).toHaveAccessibleName(/: Missed$/);

  const held = gate();
  await page.route(/month=2026-05/, (route) => held.opened.then(() => route.abort()));
  await page.getByRole("link", { name: "Previous month" }).click();
  await expect(day(page, "2026-05-05")).toHaveAccessibleName(/: Loading$/);
  await expect(page.locator("[data-status=missed]")).toHaveCount(0);
  await expect(page.locator("[data-figure=month] dd")).toHaveText("–");
  await expect(page.locator("[data-month-count]")).toHaveCount(0);
  looks.add(await lookOf(page, "2026-05-05"));

  held.open();
  await expect(page.getByRole("alert")).toContainText("This month could not be loaded.");
  await expect(day(page, "2026-05-05")).toHaveAccessibleName(/: Not loaded$/);
  await expect(page.locator("[data-status=missed]")).toHaveCount(0);
  looks.add(await lookOf(page, "2026-05-05"));

  await page.unrouteAll();
  await page.getByRole("button", { name: "Try again" }).click();
  await confirmed(page, "2026-05-05");
  await expect(day(page, "2026-05-04")).toHaveAccessibleName(/: Before your first day$/);
  await expect(day(page, "2026-05-06")).toHaveAccessibleName(/: Missed$/);
  looks.add(await lookOf(page, "2026-05-04"));
  expect(looks.size).toBe(4);

  await page.getByRole("link", { name: "Previous month" }).click();
  await expect(page.locator("[data-unmarked=before_first_day]")).toHaveCount(30);
  await page.getByRole("link", { name: "Year" }).click();
  await expect(day(page, "2026-05-04")).toHaveAttribute("title", "May 4: Before your first day");
  await expect(day(page, "2026-05-06")).toHaveAttribute("title", "May 6: Missed");
});

test("a month past the retention limit is not shown as missed", async ({ page, launch }) => {
  const daybit = await launch("archive.forget_after_months = 3");
  await daybit.give("42", ["2026-04-30", "2026-05-05"]);
  await daybit.api("POST", "/v1/archive");
  await daybit.open(page, "42", "/calendar/2026-05");
  await expect(day(page, "2026-05-04")).toHaveAccessibleName(/: Missed$/);
  const missed = await lookOf(page, "2026-05-04");

  await page.getByRole("link", { name: "Previous month" }).click();
  await expect(day(page, "2026-04-30")).toHaveAccessibleName(/: No longer kept$/);
  await expect(page.locator(".preview")).toContainText("no longer kept");
  await expect(page.locator("[data-status=missed]")).toHaveCount(0);
  expect(await lookOf(page, "2026-04-30")).not.toBe(missed);

  await page.getByRole("link", { name: "Year" }).click();
  await expect(page.getByRole("heading")).toContainText("1 day checked in since May");
  await expect(page.locator("[data-month-total='2026-04']")).toHaveText("No longer kept");
  await expect(day(page, "2026-04-30")).toHaveAttribute("data-unmarked", "forgotten");
});

test("a spent freeze is told of and listed, on the 1st too", async ({ page, daybit }) => {
  await daybit.at("2026-08-30T12:00:00Z");
  await daybit.give("42", days("2026-08-28", "2026-08-30"));
  await daybit.api("POST", "/v1/users/42/adjustments", { freezes: 2, reason: "test" });
  await daybit.at("2026-09-01T12:00:00Z");
  const note = page.locator(".freeze-note");
  const listed = page.locator("[data-event='day.frozen']");

  await daybit.logIn(page, "42", "/history");
  await expect(listed).toHaveText([/2026-08-31.*1 freeze/]);
  await daybit.openConsole(page);
  await page.goto(`${daybit.url}/admin/user?id=42`);
  await expect(listed).toHaveCount(1);
  await daybit.open(page, "42");
  await expect(note).toHaveText("A freeze saved your streak on August 31. You have 1 freeze left.");
  await checkIn(page).click();
  await confirmed(page, "2026-09-01");
  await expect(note).toBeVisible();
  await page.goto(`${daybit.url}/history`);
  await expect(listed).toHaveCount(1);

  await daybit.at("2026-09-20T12:00:00Z");
  await page.goto(daybit.url);
  await expect(note).toHaveText(
    "A freeze kept your streak on September 2, but it ended on September 3. " +
      "You have 0 freezes left.",
  );
});
