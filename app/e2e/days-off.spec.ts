// Rest days, goals, weeks and days off, on the calendar and in the console.

import { checkIn, confirmed, day, days, expect, streak, test } from "./daybit.js";

test.use({
  timezoneId: "UTC",
  config: `
rest_days = ["sat", "sun"]
tracks.lessons.goal = 50
tracks.gym.days_per_week = 2
`,
});

test("a weekend is part of the run, and says why", async ({ page, daybit }) => {
  await daybit.give("42", ["2026-07-31", ...days("2026-08-03", "2026-08-06")]);
  await daybit.open(page, "42");
  await expect(streak(page)).toHaveText("5");
  const saturday = day(page, "2026-08-01");
  await expect(saturday).toHaveAttribute("data-status", "excused");
  await expect(saturday).toHaveAccessibleName(/Rest day/);
  await expect(day(page, "2026-08-08")).toHaveAttribute("data-excuse", "rest");

  await saturday.hover();
  await expect(page.locator("[data-preview]")).toHaveText("6");
});

test("a goal shows as today's progress", async ({ page, daybit }) => {
  await daybit.api("POST", "/v1/users/42/activities?track=lessons", { amount: 30 });
  await daybit.open(page, "42", encodeURIComponent("/?track=lessons"));
  await expect(page.locator(".hero progress[max='50']")).toHaveAttribute("value", "30");
});

test("a weekly track counts each week against its goal", async ({ page, daybit }) => {
  const users = [{ user: "42", zone: "UTC", days: ["2026-07-27", "2026-08-01", "2026-08-04"] }];
  await daybit.api("POST", "/v1/import", { track: "gym", users });
  await daybit.open(page, "42", encodeURIComponent("/?track=gym"));
  await expect(page.locator("[data-week=open]")).toContainText("1/2");
  await expect(page.locator(".hero")).toContainText("week");

  await checkIn(page).click();
  await confirmed(page, "2026-08-07");
  await expect(page.locator("[data-week=met]")).toHaveCount(2);
  await expect(streak(page)).toHaveText("2");
});

test("the console shows what forgiving an outage saves, and then does it", async ({
  page,
  daybit,
}) => {
  await daybit.give("42", [
    ...days("2026-07-28", "2026-07-31"),
    "2026-08-03",
    "2026-08-04",
    "2026-08-06",
  ]);
  await daybit.openConsole(page);
  await page.goto(`${daybit.url}/admin/days-off`);
  await page.getByLabel("First day").fill("2026-08-05");
  await page.getByLabel("Last day").fill("2026-08-05");
  await page.getByLabel("Reason").fill("We were <b>down</b>");
  await page.getByRole("button", { name: "Preview" }).click();
  await expect(page.locator("[data-stat=streaks-saved] dd")).toHaveText("1");
  await expect(page.locator("[data-stat=points-paid] dd")).toHaveText("50");
  expect(await daybit.api("GET", "/v1/days-off")).toEqual({ days_off: [] });

  await page.getByRole("button", { name: "Declare these days off" }).click();
  await expect(page.locator("[data-days-off='2026-08-05']")).toContainText("We were <b>down</b>");
  await daybit.open(page, "42");
  await expect(streak(page)).toHaveText("7");
  await expect(page.locator("[data-figure=points] dd")).toHaveText("50");
  await expect(day(page, "2026-08-05")).toHaveAccessibleName(/We were <b>down<\/b>/);
});

test("a week says when it is safe, at stake or lost", async ({ page, daybit }) => {
  const users = [
    { user: "keen", zone: "UTC", days: days("2026-08-03", "2026-08-05") },
    { user: "late", zone: "UTC", days: ["2026-08-03"] },
    { user: "absent", zone: "UTC", days: ["2026-07-27"] },
  ];
  await daybit.api("POST", "/v1/import", { track: "gym", users });
  await daybit.at("2026-08-09T23:00:00Z");
  for (const { user, count, words, urgent } of [
    { user: "keen", count: "3 days (goal: 2)", words: "is safe", urgent: 0 },
    { user: "late", count: "1 of 2 days", words: "needs today", urgent: 1 },
    { user: "absent", count: "0 of 2 days", words: "Too few days are left", urgent: 0 },
  ]) {
    await daybit.open(page, user, encodeURIComponent("/?track=gym"));
    await expect(page.locator(".week-goal")).toContainText(count);
    await expect(page.locator(".time-left")).toContainText(words);
    await expect(page.locator("[data-urgent]")).toHaveCount(urgent);
  }
});
