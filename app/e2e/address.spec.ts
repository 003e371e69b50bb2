// The address bar and the links around the calendar follow the month in view.

import type { Page } from "@playwright/test";
import { day, expect, hydrated, test } from "./daybit.js";

const yearTab = (page: Page) => page.getByRole("link", { name: "Year", exact: true });

test("they follow midnight into a new year, and paging out of it", async ({ page, daybit }) => {
  await daybit.at("2026-12-31T23:59:59Z");
  await daybit.give("42", ["2026-12-31"]);
  await daybit.open(page, "42", "/calendar/2026-12");
  await daybit.at("2027-01-01T00:00:01Z");
  await expect(page).toHaveURL(`${daybit.url}/calendar/2027-01`);
  await expect(yearTab(page)).toHaveAttribute("href", "/calendar/2027");
  await page.getByRole("link", { name: "Previous month" }).click();
  await expect(yearTab(page)).toHaveAttribute("href", "/calendar/2026");
});

test("a question that is cancelled does not come back", async ({ page, daybit }) => {
  await daybit.open(page, "42", "/calendar/2026-08?ask=2026-08-06");
  await page.getByRole("link", { name: "Cancel" }).click();
  await expect(day(page, "2026-08-06")).toBeFocused();
  await expect(page).toHaveURL(`${daybit.url}/calendar/2026-08`);
  await page.getByRole("link", { name: "中文" }).click();
  await expect(page.getByRole("heading")).toHaveText("2026年8月");
  await hydrated(page);
  await expect(page.getByRole("dialog")).toHaveCount(0);
});

test.describe("with scripts off", () => {
  test.use({ javaScriptEnabled: false });

  test("the Year tab leads to the year in view", async ({ page, daybit }) => {
    await daybit.logIn(page, "42", "/calendar/2025-03");
    await yearTab(page).click();
    await expect(page).toHaveURL(`${daybit.url}/calendar/2025`);
    await expect(yearTab(page)).toHaveAttribute("href", "/calendar/2025");
  });
});
