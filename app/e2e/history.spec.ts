// The history of points.

import { days, expect, test } from "./daybit.js";

test.use({ config: "make_up.cost = 50\nfreezes.earn_every = 7" });

test("a row shows its parts, and its dates are the user's own", async ({ page, daybit }) => {
  await daybit.at("2026-08-06T20:00:00Z");
  const user = { user: "42", zone: "Asia/Tokyo", days: days("2026-07-31", "2026-08-05") };
  await daybit.api("POST", "/v1/import", { users: [user] });
  await daybit.api("POST", "/v1/users/42/adjustments", { points: 50, reason: "a gift" });
  await daybit.api("POST", "/v1/users/42/make-ups", { day: "2026-08-06" });
  await daybit.logIn(page, "42", "/history");

  const makeUp = page.locator("[data-event='day.made_up']");
  await expect(makeUp).toContainText("2026-08-06 · bought on 2026-08-07");
  await expect(makeUp.locator("[data-part]")).toHaveText([
    "Price: -50 points",
    "7-day milestone: +50 points",
    "Every 7 days of a streak: +1 freeze",
  ]);
  await expect(page.locator("[data-event='balance.adjusted']")).toContainText("2026-08-07");
});

test("Older and Newer page through every event", async ({ page, daybit }) => {
  for (let points = 1; points <= 101; points++) {
    await daybit.api("POST", "/v1/users/42/adjustments", { points, reason: "a gift" });
  }
  await daybit.logIn(page, "42", "/history");
  const amounts = page.locator("[data-event] b");
  for (const [link, first, last] of [
    ["Older", "+51 points", "+2 points"],
    ["Older", "+1 point", "+1 point"],
    ["Newer", "+51 points", "+2 points"],
    ["Newer", "+101 points", "+52 points"],
  ]) {
    await page.getByRole("link", { name: link }).click();
    await expect(amounts.first()).toHaveText(first);
    await expect(amounts.last()).toHaveText(last);
  }
  await expect(page.getByRole("link", { name: "Newer" })).toHaveCount(0);
});

test("the history words undos and a merge, and keeps the merged user's id to staff", async ({
  page,
  launch,
}) => {
  const daybit = await launch('goal = 20\ngoal_unit = "XP"');
  await daybit.api("POST", "/v1/users/old-account/activities", { amount: 25 });
  await daybit.api("POST", "/v1/users/42/merge", { from: "old-account" });
  await daybit.at("2026-08-08T12:00:00Z");
  await daybit.api("POST", "/v1/users/42/undo", { day: "2026-08-07", reason: "Not a real lesson" });
  await daybit.logIn(page, "42", "/history");
  await expect(page.locator("[data-event='write.undone']")).toHaveText([
    /^25 XP taken off the day's amount/,
    /^Check-in undone2026-08-07 · undone on 2026-08-08 · Not a real lesson-10 points$/,
  ]);
  const merged = page.locator("[data-event='user.merged']");
  await expect(merged).toContainText("Another account merged into this one");
  expect(await page.content()).not.toContain("old-account");

  await daybit.openConsole(page);
  await page.goto(`${daybit.url}/admin/user?id=42`);
  await expect(merged).toContainText("old-account");
});
