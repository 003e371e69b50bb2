// A user's own goal and reminder, and amounts by hand.

import { confirmed, day, expect, gate, test } from "./daybit.js";
import {
  addActivities,
  addActivity,
  answer,
  button,
  enterAmount,
  hostHeard,
  LANGUAGE_APP,
  link,
  loseAnswer,
  news,
  PLACES,
  points,
  progress,
  startIn,
} from "./language-app.js";

test.use({ config: LANGUAGE_APP });

for (const place of PLACES) {
  test.describe(place, () => {
    test.use({ javaScriptEnabled: place !== "without scripts" });

    test("amounts add up to the goal, which checks the day", async ({ page, launch, site }) => {
      const { open } = await startIn(place, LANGUAGE_APP, { page, launch, site });
      const calendar = await open();
      await expect(progress(calendar)).toHaveText("0 / 20 XP");
      await enterAmount(calendar, 12);
      await expect(calendar.getByRole("status").first()).toHaveText("Added 12 XP.");
      await expect(progress(calendar)).toHaveText("12 / 20 XP");

      await enterAmount(calendar, 12);
      await confirmed(calendar, "2026-08-07");
      await expect(calendar.getByRole("status").first()).toContainText("+10 points");
      await expect(progress(calendar)).toHaveText("24 XP (goal: 20)");
      await expect(day(calendar, "2026-08-07")).toHaveAccessibleName(/Checked in, 24 XP$/);
      if (place === "embedded")
        await hostHeard(page, [
          ["change", 0],
          ["check-in", 10],
        ]);
    });

    test("a lower goal checks today at once", async ({ page, launch, site }) => {
      const { daybit, open } = await startIn(place, LANGUAGE_APP, { page, launch, site });
      await addActivity(daybit, 15);
      const calendar = await open();
      await link(calendar, "Goal and reminder").click();
      await expect(calendar.getByRole("radio", { name: "20 XP" })).toBeChecked();
      await calendar.getByRole("radio", { name: "10 XP" }).check();
      await answer(calendar, "Save");
      await expect(news(calendar)).toHaveText("Saved. Today's goal is met! +10 points");
      await confirmed(calendar, "2026-08-07");
      await expect(points(calendar)).toHaveText("10");
      const { preferences } = await daybit.api("GET", "/v1/users/42");
      expect(preferences).toEqual({ goal: 10, remind_at: null });
      if (place === "embedded") await hostHeard(page, [["change", 10]]);
    });

    test("an old month shows each day's amount", async ({ page, launch, site }) => {
      const { daybit, open } = await startIn(place, LANGUAGE_APP, { page, launch, site });
      await addActivities(daybit, {
        "2026-02-27": 7,
        "2026-03-02": 45,
        "2026-03-03": 5,
        "2026-08-06": 21,
      });
      const calendar = await open();
      await expect(day(calendar, "2026-08-06")).toHaveAttribute("data-amount", "21");
      for (const month of ["07", "06", "05", "04", "03"]) {
        await link(calendar, "Previous month").click();
        await expect(day(calendar, `2026-${month}-01`)).toBeVisible();
      }
      await expect(day(calendar, "2026-03-02")).toHaveAttribute("data-amount", "45");
      await expect(day(calendar, "2026-03-03")).toHaveAccessibleName(/Missed, 5 XP$/);
      await expect(calendar.locator("[data-amount]")).toHaveCount(2);
      await link(calendar, "Previous month").click();
      await expect(day(calendar, "2026-02-27")).toHaveAttribute("data-amount", "7");
    });

    test("a track has its own reminder time", async ({ page, launch, site }) => {
      const config = `${LANGUAGE_APP}\n[tracks.gym]\nnotices.remind_at = "07:00"`;
      const { daybit, open } = await startIn(place, config, { page, launch, site });
      const saved = async (track: string) =>
        (await daybit.api("GET", `/v1/users/42?track=${track}`)).preferences.remind_at;
      const calendar = await open("gym");
      const reminder = calendar.locator("select[name=remind_at]");
      await link(calendar, "Your reminder").click();
      await expect(reminder.locator(":checked")).toHaveText("07:00 (default)");
      await reminder.selectOption("06:30");
      await answer(calendar, "Save");
      await expect(news(calendar)).toHaveText("Saved.");
      expect([await saved("gym"), await saved("default")]).toEqual(["06:30", null]);

      await daybit.api("PATCH", "/v1/users/42/settings", { remind_at: "09:00" });
      await link(calendar, "Your reminder").click();
      await expect(reminder).toHaveValue("06:30");
      await reminder.selectOption({ label: "09:00 (as in your settings)" });
      await answer(calendar, "Save");
      await expect.poll(() => saved("gym")).toBe(null);
    });
  });
}

test("a goal that the key set is shown, and outlasts a change of the reminder", async ({
  page,
  daybit,
}) => {
  await daybit.api("PATCH", "/v1/users/42/preferences", { goal: 35 });
  await daybit.open(page, "42");
  await expect(progress(page)).toHaveText("0 / 35 XP");
  await link(page, "Goal and reminder").click();
  await expect(page.locator(".goals label")).toHaveText(["10 XP", "20 XP", "35 XP", "50 XP"]);
  await expect(page.getByRole("radio", { name: "35 XP" })).toBeChecked();
  await page.locator("[name=remind_at]").selectOption("off");
  await answer(page, "Save");
  await expect(news(page)).toBeFocused();

  await link(page, "Settings").click();
  await expect(page.locator("[data-preferences] small")).toHaveText(
    "Goal: 35 XP · Its own reminder: Off",
  );
  await page.goto(`${daybit.url}/history`);
  await expect(page.locator("[data-event='settings.changed']").first()).toContainText(
    "Goal: 35 XP · Reminder: Off",
  );
});

test("a goal that has left the list is refused, and the reminder stays typed", async ({
  page,
  daybit,
}) => {
  await daybit.open(page, "42");
  await link(page, "Goal and reminder").click();
  await page.getByRole("radio", { name: "50 XP" }).check();
  await page.locator("[name=remind_at]").selectOption("06:30");
  await daybit.api("PUT", "/v1/tracks/default", {
    goal: 20,
    goals: [10, 20],
    notices: { remind_at: "20:00" },
  });
  await answer(page, "Save");
  await expect(page.getByRole("alert")).toHaveText("That goal is no longer on offer.");
  await expect(page.locator(".goals label")).toHaveText(["10", "20"]);
  await expect(page.locator("[name=remind_at]")).toHaveValue("06:30");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);
});

test("an amount counts once after a double click or a lost answer", async ({ page, daybit }) => {
  await daybit.open(page, "42");
  const held = gate();
  await page.route(/activities/, (route) => held.opened.then(() => route.continue()), { times: 1 });
  const amount = page.getByLabel("Amount to add");
  await amount.fill("3");
  await button(page, "Add").dblclick();
  held.open();
  await expect(amount).toHaveValue("");
  await expect(progress(page)).toHaveText("3 / 20 XP");

  await loseAnswer(page, /activities/);
  await amount.fill("3");
  await amount.press("Enter");
  await expect(page.getByRole("alert")).toContainText("Your amount may not have been saved");
  await expect(progress(page)).toHaveText("6 / 20 XP");
  await expect(amount).toBeFocused();
  await button(page, "Try again").click();
  await expect(amount).toHaveValue("");
  expect((await daybit.api("GET", "/v1/users/42")).progress.amount).toBe(6);
});

test("a failed amount is sent again as it was, and a later one is new", async ({
  page,
  daybit,
}) => {
  await daybit.open(page, "42");
  const stored = async () => (await daybit.api("GET", "/v1/users/42")).progress.amount;
  await page.route(/activities/, (route) => route.abort(), { times: 1 });
  await enterAmount(page, 3);
  await expect(page.getByRole("alert")).toContainText("Your amount");
  await page.getByLabel("Amount to add").fill("9");
  await button(page, "Try again").click();
  await expect.poll(stored).toBe(3);
  await expect(progress(page)).toHaveText("3 / 20 XP");

  await loseAnswer(page, /activities/);
  await enterAmount(page, 4);
  await expect(progress(page)).toHaveText("7 / 20 XP");
  await page.locator("[data-do=dismiss]").click();
  await enterAmount(page, 4);
  await expect.poll(stored).toBe(11);
});

test.describe("an amount without scripts", () => {
  test.use({ javaScriptEnabled: false });

  test("counts once if its form is sent twice, and is kept if it is refused", async ({
    page,
    daybit,
  }) => {
    await daybit.logIn(page, "42");
    const key = await page.locator("#amount-form [name=key]").inputValue();
    const send = (amount: string) =>
      page.request.post(`${daybit.url}/activities`, { form: { key, amount }, maxRedirects: 0 });
    for (const amount of ["4", "4", "5", "0"]) await send(amount);
    await page.reload();
    await expect(progress(page)).toHaveText("9 / 20 XP");
    await expect(page.getByRole("alert")).toContainText("Amount: Give a whole number from 1 to");
    await expect(page.getByLabel("Amount to add")).toHaveValue("0");
  });
});

test("where only the key sends activities, a user still picks their goal", async ({
  page,
  launch,
}) => {
  const daybit = await launch(`self_check_in = false\n${LANGUAGE_APP}`);
  await daybit.open(page, "42");
  await expect(page.getByLabel("Amount to add")).toHaveCount(0);
  await link(page, "Goal and reminder").click();
  await page.getByRole("radio", { name: "50 XP" }).check();
  await answer(page, "Save");
  await expect(progress(page)).toHaveText("0 / 50 XP");

  await page.request.post(`${daybit.url}/activities`, { form: { key: "k", amount: "60" } });
  expect((await daybit.api("GET", "/v1/users/42")).progress.amount).toBe(0);
});

test("the year page sums the year up", async ({ page, daybit, launch }) => {
  await addActivities(daybit, {
    "2025-12-31": 20,
    "2026-03-02": 45,
    "2026-03-03": 20,
    "2026-08-06": 5,
  });
  await daybit.logIn(page, "42", "/calendar/2026");
  const figures = page.locator(".year-summary dd");
  await expect(figures).toHaveText(["2 days", "2 days", "70 XP", "20"]);
  await link(page, "Previous year").click();
  await expect(figures).toHaveText(["1 day", "1 day", "20 XP", "10"]);

  const plain = await launch("");
  await plain.api("POST", "/v1/users/42/check-ins");
  await plain.logIn(page, "42", "/calendar/2026");
  await expect(figures).toHaveText(["1 day", "1 day", "10"]);
});
