// The ranking page's boards of a day, a week and a month, for the site and for a group.

import type { Page } from "@playwright/test";
import { type Daybit, days, expect, test } from "./daybit.js";
import { FRIENDS, name } from "./friends.js";

test.use({ config: FRIENDS, javaScriptEnabled: false });

const follow = (page: Page, name: string) => page.getByRole("link", { name, exact: true }).click();
const rows = (page: Page) => page.locator(".board li");
const period = (page: Page) => page.locator(".period-bar h2");
const place = (page: Page) => page.locator(".mine");

/** Ann led in July, and Bo leads in August. Today, Bo was second, after someone with no name. */
async function race(daybit: Daybit): Promise<void> {
  await daybit.give("id-of-ann", days("2026-07-20", "2026-08-03"));
  await daybit.give("id-of-bo", days("2026-07-31", "2026-08-06"));
  await name(daybit, { "id-of-ann": "Ann", "id-of-bo": "Bo" });
  for (const user of ["nameless", "id-of-bo", "id-of-ann"]) {
    await daybit.api("POST", `/v1/users/${user}/check-ins`);
  }
}

test("each period has its board, with the user's own place", async ({ page, daybit }) => {
  await race(daybit);
  await daybit.logIn(page, "id-of-ann", "/leaderboard");
  await follow(page, "Weekly");
  await expect(period(page)).toHaveText("This weekAugust 3 to August 9");
  await expect(rows(page)).toHaveText(["1Bo5 days", "2Ann2 days"]);
  await expect(place(page)).toHaveText("Your place: 2, with 2 days.");
  await expect(page.locator(".pills a")).toHaveText(["Days", "Points earned"]);
  await expect(page.getByRole("link", { name: "Later" })).toHaveCount(0);

  await follow(page, "Monthly");
  await follow(page, "Earlier");
  await expect(period(page)).toHaveText("July 2026");
  await expect(rows(page)).toHaveText(["1Ann12 days", "2Bo1 day"]);
  await follow(page, "Points earned");
  await expect(period(page)).toHaveText("July 2026");
  await expect(place(page)).toHaveText("You have no place on this board.");
  await follow(page, "Later");
  await expect(place(page)).toHaveText("Your place: 1, with 10 points.");

  await follow(page, "Daily");
  await follow(page, "Earliest");
  await expect(rows(page)).toHaveText(["1Bo2nd", "2Ann3rd"]);
  await expect(place(page)).toHaveText("Your place: 2. Of everyone, you checked in 3rd.");
  await follow(page, "Overall");
  await follow(page, "Longest");
  await expect(page).toHaveURL(`${daybit.url}/leaderboard?by=longest`);
  await expect(rows(page).first()).toHaveText("1Ann15 days");
});

test("the periods end at the user's own today, and where boards are kept", async ({
  page,
  launch,
}) => {
  const daybit = await launch("stats.days = 10");
  await daybit.api("POST", "/v1/users/42/check-ins", { zone: "Pacific/Kiritimati" });
  await daybit.logIn(page, "42", "/history");
  const open = (query: string) => page.goto(`${daybit.url}/leaderboard?${query}`);
  for (const query of ["period=day", "period=day&date=2030-01-01"]) {
    await open(query);
    await expect(period(page)).toHaveText("TodayAugust 8");
    await expect(page.locator("[data-place]")).toHaveAttribute("data-place", "1");
  }
  await open("period=week");
  await follow(page, "Earlier");
  await expect(period(page)).toHaveText("July 27 to August 2");
  await expect(page.getByRole("link", { name: "Earlier" })).toHaveCount(0);
  await open("period=week&date=2025-03-05");
  await expect(period(page)).toHaveText("March 3 to March 92025");
  await expect(place(page)).toHaveText("This board is no longer kept.");

  for (const [query, parameter] of [
    ["period=week&by=order", "by"],
    ["by=earned", "by"],
    ["period=year", "period"],
    ["period=day&date=soon", "date"],
  ] as const) {
    expect((await open(query))?.status()).toBe(400);
    await expect(page.getByRole("alert")).toContainText(`“${parameter}”`);
  }
});

test("an ended track offers the periods in which it ran", async ({ page, daybit }) => {
  await daybit.api("PUT", "/v1/tracks/fair", { starts: "2026-08-07", ends: "2026-08-11" });
  await name(daybit, { 42: "Ann" });
  await daybit.api("POST", "/v1/users/42/check-ins?track=fair");
  await daybit.at("2026-09-20T12:00:00Z");
  await daybit.logIn(page, "42", "/leaderboard?track=fair");
  await expect(page.locator("h1")).toContainText("Final ranking");
  await follow(page, "Weekly");
  await expect(period(page)).toHaveText("August 10 to August 16");
  await expect(page.locator(".period-bar [href]")).toHaveText(["Earlier"]);
  await follow(page, "Earlier");
  await expect(rows(page)).toHaveText(["1Ann1 day"]);
  await expect(page.locator(".period-bar [href]")).toHaveText(["Later"]);
});

test("a group's page has its week, and leads to its other boards", async ({ page, daybit }) => {
  await race(daybit);
  await daybit.api("PUT", "/v1/groups/pair", { name: "Two friends", visible: true });
  await daybit.api("POST", "/v1/groups/pair/members", { users: ["id-of-ann", "nameless"] });
  for (const [user, amount] of Object.entries({ "id-of-ann": 5, nameless: 35, "id-of-bo": 90 })) {
    await daybit.api("POST", `/v1/users/${user}/activities?track=xp`, { amount });
  }
  await daybit.logIn(page, "id-of-ann", "/groups/pair");
  await expect(rows(page)).toHaveText(["1Ann2 days", "2A member1 day"]);
  await follow(page, "Spanish");
  await expect(rows(page)).toHaveText(["1A member35 XP", "2Ann5 XP"]);
  await follow(page, "All rankings");
  await follow(page, "Monthly");
  await expect(page.locator(".pills [aria-current]")).toHaveText("Amount");
  await expect(rows(page)).toHaveText(["1A member35 XP", "2Ann5 XP"]);
  expect(await page.content()).not.toMatch(/id-of-|nameless/);
  const board = page.url();
  await follow(page, "Two friends");
  await expect(page).toHaveURL(`${daybit.url}/groups/pair?track=xp`);

  await daybit.logIn(page, "id-of-bo", "/groups");
  expect((await page.goto(board))?.status()).toBe(404);
  const refusal = await page.content();
  await page.goto(board.replace("group=pair", "group=nothing"));
  expect(await page.content()).toBe(refusal);
});
