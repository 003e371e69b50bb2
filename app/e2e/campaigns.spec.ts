// A campaign's start and end, and what its pages promise.

import { checkIn, confirmed, day, days, expect, hydrated, test } from "./daybit.js";
import { SHOPPING_APP } from "./shopping-app.js";

test.use({ config: SHOPPING_APP, timezoneId: "UTC" });

test("it is announced, with its dates marked in the grid", async ({ page, daybit }) => {
  await daybit.at("2026-08-02T12:00:00Z");
  await daybit.open(page, "42");
  await page.getByRole("link", { name: /Summer fair.*Starts on August 5/ }).click();

  await expect(page.locator(".track-title")).toContainText("August 5 to August 9");
  await expect(page.locator("[data-in-dates]")).toHaveCount(5);
  await expect(page.locator("[data-caption=Start] button")).toHaveText("5");
  await expect(page.locator("[data-caption=End] button")).toHaveText("9");
});

test("a user who does every day completes it, and finds it later", async ({ page, daybit }) => {
  await daybit.api("PATCH", "/v1/users/42/settings", { name: "Regular" });
  const users = [{ user: "42", zone: "UTC", days: days("2026-08-05", "2026-08-08") }];
  await daybit.at("2026-08-09T12:00:00Z");
  await daybit.api("POST", "/v1/import", { track: "fair", users });
  await daybit.open(page, "42", "/?track=fair");
  await checkIn(page).click();
  await confirmed(page, "2026-08-09");
  await expect(page.locator(".time-left span")).toHaveText("That was the last day");
  await expect(page.locator("[data-completed]")).toBeVisible();

  await daybit.at("2026-12-01T12:00:00Z");
  await daybit.open(page, "42");
  await page.getByRole("link", { name: "Past check-ins" }).click();
  await page.getByRole("link", { name: "Summer fair" }).click();
  await expect(page.locator(".streak")).toContainText(/5\s*of 5 days/);
  await expect(page.locator("[data-completed]")).toBeVisible();
  await expect(day(page, "2026-08-10")).toHaveAttribute("data-unmarked", "outside_dates");
  await expect(day(page, "2026-08-10")).toHaveCSS("text-decoration-line", "none");
  await page.getByRole("link", { name: "See the final ranking" }).click();
  await expect(page.locator("[data-mine]")).toContainText(/Regular\s*5 days/);
});

test("a running track opens once the default one has ended", async ({ page, daybit }) => {
  await daybit.api("PUT", "/v1/tracks/default", { ends: "2026-08-06" });
  await daybit.open(page, "42");
  await expect(page).toHaveURL(/track=fair/);

  await page.locator("[data-track=default]").click();
  await expect(checkIn(page)).toHaveText("Ended on August 6");
});

test("it lists no prize that it is too short for", async ({ page, daybit }) => {
  const rewards = { milestones: { 30: 300 }, monthly: { 3: 5, 30: 500, full: 900 } };
  const dates = { announce_from: "2026-08-01", starts: "2026-08-20", ends: "2026-08-29" };
  await daybit.api("PUT", "/v1/tracks/short", { ...dates, rewards });
  await daybit.open(page, "42", "/?track=short");
  await expect(page.locator("[data-month-prize]")).toHaveText([/3 days/]);
  await expect(page.locator(".next-reward")).toHaveCount(0);
});

test("the switch follows midnight without a reload", async ({ page, daybit }) => {
  await daybit.api("POST", "/v1/users/42/check-ins?track=fair", { zone: "UTC" });
  await daybit.at("2026-08-07T23:59:58Z");
  await daybit.open(page, "42");
  await expect(page.locator("[data-track=fair]")).toContainText("Done today · 3 days left");
  await daybit.at("2026-08-08T00:00:01Z");
  await expect(page.locator("[data-track=fair]")).toContainText("Open today · 2 days left");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 } });

  test("the last of many tracks is in sight when it is the current one", async ({
    page,
    daybit,
  }) => {
    for (const id of ["x", "y", "z"]) await daybit.api("PUT", `/v1/tracks/${id}`, {});
    await daybit.open(page, "42", "/?track=z");
    await expect(page.locator("[data-track=z] bdi")).toBeInViewport({ ratio: 1 });
  });

  test("with large text the tabs keep apart", async ({ page, daybit }) => {
    await daybit.open(page, "42");
    await hydrated(page);
    const gaps = await page.evaluate(() => {
      document.documentElement.style.fontSize = "200%";
      const labels = [...document.querySelectorAll(".tabs span")];
      const boxes = labels.map((label) => label.getBoundingClientRect());
      return boxes.map((box, index) => {
        const next = boxes[index + 1];
        const isInSameRow = next !== undefined && next.top < box.bottom;
        return (isInSameRow ? next.left : innerWidth) - box.right;
      });
    });
    expect(Math.min(...gaps)).toBeGreaterThan(8);
  });
});
