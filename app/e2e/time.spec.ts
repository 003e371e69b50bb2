import { checkIn, confirmed, day, expect, hydrated, streak, test } from "./daybit.js";

test("an open tab moves to the new day, and the new month, by itself", async ({ page, daybit }) => {
  await daybit.at("2026-08-31T23:59:59Z");
  await daybit.give("42", ["2026-08-31"]);
  await daybit.open(page, "42", "/calendar/2026-08");
  await daybit.at("2026-09-01T00:00:01Z");
  await expect(day(page, "2026-09-01")).toHaveAttribute("data-status", "open");
  await checkIn(page).click();
  await confirmed(page, "2026-09-01");
  await expect(streak(page)).toHaveText("2");
});

test("a tab that cannot learn the new day says so", async ({ page, daybit, context }) => {
  await daybit.at("2026-08-07T23:59:59Z");
  await daybit.open(page, "42");
  await context.clearCookies();
  await expect(page.getByRole("alert")).toContainText("Your sign-in has ended");
});

test("it asks for the day after sleep, when only the wall clock has moved", async ({
  page,
  daybit,
}) => {
  await daybit.open(page, "42");
  await daybit.at("2026-08-09T08:00:00Z");
  await page.evaluate(() => {
    const awake = Date.now;
    Date.now = () => awake() + 44 * 3_600_000;
  });
  await expect(day(page, "2026-08-09")).toHaveAttribute("data-status", "open");
});

test("a wrong browser clock changes nothing", async ({ page, daybit }) => {
  await page.clock.install({ time: "2031-01-01T23:59:00Z" });
  await daybit.open(page, "42");
  await expect(page.getByText("12 h 0 min left today")).toBeVisible();
  await checkIn(page).click();
  await confirmed(page, "2026-08-07");
});

test.describe("in Auckland, where it is the 8th", () => {
  test.use({ timezoneId: "Pacific/Auckland" });

  test("a new visitor gets their own date", async ({ page, daybit }) => {
    await page.goto(daybit.url);
    await expect(day(page, "2026-08-08")).toHaveAttribute("data-status", "open");
    await day(page, "2026-08-08").click();
    await confirmed(page, "2026-08-08");
  });

  test("a click before hydration is not lost", async ({ page, daybit }) => {
    await page.route("**/*.wasm", () => {}, { times: 1 });
    await page.goto(daybit.url, { waitUntil: "domcontentloaded" });
    await expect(page.locator("[data-hydrated]")).toHaveCount(0);
    await checkIn(page).click();
    await hydrated(page);
    await confirmed(page, "2026-08-08");
  });

  test("a user with another zone is offered this one", async ({ page, daybit }) => {
    await daybit.give("42", ["2026-08-07"]);
    await daybit.open(page, "42");
    await page.reload();
    await page
      .getByRole("link", { name: "This device is on Pacific/Auckland time. Switch?" })
      .click();
    await page.getByRole("button", { name: "Switch to it" }).click();
    await expect(page.getByLabel("Time zone")).toHaveValue("Pacific/Auckland");
  });
});
