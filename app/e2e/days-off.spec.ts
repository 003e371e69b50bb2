// Rest days, pauses, goals, weeks and days off, on the calendar and in the console.

import { checkIn, confirmed, day, days, expect, streak, test } from "./daybit.js";

test.use({
  timezoneId: "UTC",
  config: `
rest_days = ["sat", "sun"]
pause_days_per_year = 5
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

for (const javaScriptEnabled of [true, false]) {
  test.describe(javaScriptEnabled ? "with scripts" : "without scripts", () => {
    test.use({ javaScriptEnabled });

    test("a user sets a pause, and ends it", async ({ page, daybit }) => {
      await daybit.give("42", ["2026-08-06"]);
      await (javaScriptEnabled ? daybit.open(page, "42") : daybit.logIn(page, "42"));
      const pauseThrough = async (last: string) => {
        await page.getByRole("textbox", { name: "First day" }).fill("2026-08-10");
        await page.getByLabel("Last day").fill(last);
        await page.locator("[data-do=pause]").click();
      };

      await pauseThrough("2026-08-20");
      await expect(page.getByRole("alert")).toContainText("that many pause days");
      await pauseThrough("2026-08-12");
      await expect(day(page, "2026-08-11")).toHaveAttribute("data-excuse", "pause");
      await page.locator("[data-do=end-pause]").click();
      await expect(day(page, "2026-08-11")).not.toHaveAttribute("data-excuse");
    });
  });
}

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
  await daybit.give("42", ["2026-08-03", "2026-08-04", "2026-08-06"]);
  await daybit.openConsole(page);
  await page.goto(`${daybit.url}/admin/days-off`);
  await page.getByLabel("First day").fill("2026-08-05");
  await page.getByLabel("Last day").fill("2026-08-05");
  await page.getByLabel("Reason").fill("We were <b>down</b>");
  await page.getByRole("button", { name: "Preview" }).click();
  await expect(page.locator("[data-stat=streaks-saved] dd")).toHaveText("1");
  expect(await daybit.api("GET", "/v1/days-off")).toEqual({ days_off: [] });

  await page.getByRole("button", { name: "Declare these days off" }).click();
  await expect(page.locator("[data-days-off='2026-08-05']")).toContainText("We were <b>down</b>");
  await daybit.open(page, "42");
  await expect(streak(page)).toHaveText("3");
  await expect(day(page, "2026-08-05")).toHaveAccessibleName(/We were <b>down<\/b>/);
});
