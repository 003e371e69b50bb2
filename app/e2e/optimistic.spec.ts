import { checkIn, confirmed, day, days, expect, gate, streak, test } from "./daybit.js";

test.beforeEach(async ({ daybit, page }) => {
  await daybit.give("42", [
    ...days("2026-07-30", "2026-08-02"),
    ...days("2026-08-04", "2026-08-06"),
  ]);
  await daybit.open(page, "42");
});

test("a click shows at once, while its answer is held", async ({ page }) => {
  const held = gate();
  await page.route("**/check-ins", (route) => held.opened.then(() => route.continue()));
  await day(page, "2026-08-07").click();
  await expect(day(page, "2026-08-07")).toHaveAttribute("data-pending");
  await expect(day(page, "2026-08-07")).toHaveAttribute("data-status", "checked");
  await expect(streak(page)).toHaveText("4");
  await expect(page.locator("[data-month-count]")).toHaveText("6");
  await expect(page.locator("[data-figure=points] dd")).toHaveText("10");
  await expect(checkIn(page)).toHaveText("Saving…");
  await expect(page.getByRole("status")).toHaveText("Saving…");
  await expect(page.locator("[data-celebrate]")).toHaveCount(0);
  held.open();
  await expect(page.getByRole("status")).toHaveText(
    "Checked in! Streak: 4 days. +10 points · 1st today",
  );
  await expect(checkIn(page)).toHaveText("Checked in today");
  await confirmed(page, "2026-08-07");
});

test("a failure rolls back, says why, and offers the click again", async ({ page }) => {
  const failure = { status: 503, json: { code: "store_unavailable" } };
  await page.route("**/check-ins", (route) => route.fulfill(failure), { times: 1 });
  await checkIn(page).click();
  await expect(page.getByRole("alert")).toContainText("unavailable");
  await expect(day(page, "2026-08-07")).toHaveAttribute("data-status", "open");
  await expect(streak(page)).toHaveText("3");
  await page.getByRole("button", { name: "Try again" }).click();
  await confirmed(page, "2026-08-07");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a refusal rolls back and brings the page up to date", async ({ page, daybit }) => {
  await daybit.at("2026-08-08T00:00:05Z");
  await day(page, "2026-08-07").click();
  await expect(page.getByRole("alert")).toContainText("was not saved. The day has changed.");
  await expect(day(page, "2026-08-07")).toHaveAttribute("data-status", "missed");
  await expect(day(page, "2026-08-08")).toHaveAttribute("data-status", "open");
});

test("a click that was stored but not answered ends up shown, with no alarm", async ({ page }) => {
  await page.route("**/check-ins", (route) => route.fetch().then(() => route.abort()));
  const reread = page.waitForResponse(/\/v1\/me\?/);
  await checkIn(page).click();
  await reread;
  await confirmed(page, "2026-08-07");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a late answer does not undo a day that was confirmed since", async ({ page }) => {
  const stored = gate();
  const held = gate();
  await page.route("**/check-ins", async (route) => {
    const response = await route.fetch();
    stored.open();
    await held.opened;
    await route.fulfill({ response });
  });
  await checkIn(page).click();
  await stored.opened;
  await day(page, "2026-08-03").click();
  await page.getByRole("button", { name: "Make up", exact: true }).click();
  await confirmed(page, "2026-08-03", "made_up");
  held.open();
  await confirmed(page, "2026-08-07");
  await confirmed(page, "2026-08-03", "made_up");
  await expect(streak(page)).toHaveText("9");
});

test("pointing at or focusing a day previews its streak with no request", async ({ page }) => {
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await day(page, "2026-08-03").hover();
  await expect(page.locator("[data-preview]")).toHaveText("8");
  await expect(page.locator(".preview")).toContainText("+50 points");
  await expect(page.locator("[data-lit]")).toHaveCount(6);
  await day(page, "2026-08-07").focus();
  await expect(page.locator("[data-preview]")).toHaveText("4");
  await day(page, "2026-08-20").hover();
  await expect(page.locator("[data-preview]")).toHaveCount(0);
  expect(requests.filter((url) => url.includes("/v1/"))).toEqual([]);
});

test("a make-up asks before it spends, and a milestone gets the larger celebration", async ({
  page,
  daybit,
}) => {
  await day(page, "2026-08-03").click();
  await expect(page.getByRole("dialog")).toContainText("Uses 1 make-up of 3 left");
  await page.getByRole("link", { name: "Cancel" }).click();
  expect((await daybit.api("GET", "/v1/users/42")).make_ups_left).toBe(3);

  await page.emulateMedia({ reducedMotion: "reduce" });
  await day(page, "2026-08-03").click();
  await page.getByRole("button", { name: "Make up", exact: true }).click();
  await expect(page.locator("[data-celebrate=milestone]")).toContainText(
    "7-day milestone! +50 points",
  );
  expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
  await confirmed(page, "2026-08-03", "made_up");
});

test("offline is said plainly, and the click is sent again", async ({ page, context }) => {
  await context.setOffline(true);
  await expect(page.getByRole("alert")).toContainText("You are offline.");
  await checkIn(page).click();
  await expect(page.getByRole("alert")).toContainText("August 7 was not saved");
  await expect(streak(page)).toHaveText("3");
  await context.setOffline(false);
  await confirmed(page, "2026-08-07");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("two tabs agree", async ({ page, context, daybit }) => {
  const other = await context.newPage();
  await daybit.open(other, "42");
  await checkIn(other).click();
  await confirmed(page, "2026-08-07");
});
