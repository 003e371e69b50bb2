// The reward strip, the month's prizes and the shop.

import type { Locator, Page } from "@playwright/test";
import { checkIn, confirmed, day, days, expect, gate, test } from "./daybit.js";
import { SHOPPING_APP } from "./shopping-app.js";

test.use({ config: SHOPPING_APP });

const rung = (page: Page, count: number): Locator => page.locator(`[data-rung="${count}"]`);
const points = (page: Page): Locator => page.locator("[data-figure=points] dd");
const offer = (page: Page, id: string): Locator => page.locator(`[data-offer=${id}]`);

async function buy(page: Page, id: string): Promise<void> {
  await offer(page, id).locator("summary").press("Enter");
  await offer(page, id).getByRole("button", { name: /^Buy/ }).press("Enter");
}

test("every prize of a click shows before its answer comes", async ({ page, daybit }) => {
  await daybit.give("42", days("2026-08-05", "2026-08-06"));
  await daybit.open(page, "42");
  await expect(page.locator("[data-rung]")).toHaveCount(7);
  await expect(page.locator("[data-rung][data-reached]")).toHaveCount(2);
  await expect(rung(page, 3)).toHaveAttribute("aria-current", "step");
  await expect(rung(page, 3)).toContainText("🎟️");
  await day(page, "2026-08-07").hover();
  await expect(page.locator(".preview")).toContainText(/25 points.*¥5 coupon/);

  const held = gate();
  await page.route("**/check-ins", (route) => held.opened.then(() => route.continue()));
  await checkIn(page).click();
  await expect(day(page, "2026-08-07")).toHaveAttribute("data-pending");
  await expect(rung(page, 3)).toHaveAttribute("data-reached");
  await expect(page.locator('[data-month-prize="3"]')).toHaveAttribute("data-reached");
  await expect(points(page)).toHaveText("25");

  held.open();
  await expect(page.getByRole("status")).toContainText(/25 points.*¥5 coupon/);
  await page.getByRole("link", { name: "Wallet" }).first().click();
  await expect(page.locator("[data-item=coupon]")).toContainText("¥5 coupon");
});

test("a random prize is previewed as a range, and cheered as it fell", async ({ page, daybit }) => {
  await daybit.give("42", days("2026-08-04", "2026-08-06"));
  await daybit.open(page, "42");
  await day(page, "2026-08-07").hover();
  await expect(page.locator(".preview")).toContainText(/10.30 points/);

  await checkIn(page).click();
  await confirmed(page, "2026-08-07");
  const state = await daybit.api("GET", "/v1/users/42");
  await expect(page.getByRole("status")).toContainText(`+${state.points} points`);
  await expect(points(page)).toHaveText(String(state.points));
});

test("a member's boost shows, on top of the track's", async ({ page, daybit }) => {
  await daybit.api("PUT", "/v1/users/42/boost", { percent: 200 });
  await daybit.open(page, "42");
  await expect(page.locator("[data-boost]")).toHaveText("Points ×2 today");

  await daybit.open(page, "42", "/?track=fair");
  await expect(page.locator("[data-boost]")).toHaveText("Points ×3 today");
  await expect(checkIn(page)).toContainText("300");
});

test.describe("with scripts off", () => {
  test.use({ javaScriptEnabled: false });

  test("the shop sells by keyboard, and says why it will not", async ({ page, daybit }) => {
    await daybit.api("POST", "/v1/users/42/adjustments", { points: 80, reason: "to spend" });
    await daybit.logIn(page, "42", "/wallet");

    await buy(page, "freeze");

    await expect(page.getByRole("status")).toContainText("Bought");
    await expect(points(page)).toHaveText("50");
    await expect(page.locator("[data-figure=freezes] dd")).toHaveText("1");
    await expect(offer(page, "freeze")).toContainText("Daily check-in · 0 left this month");
    await expect(offer(page, "coupon")).toContainText("10 points short");
    await expect(page.locator("[data-offer] summary")).toHaveCount(0);
    await page.goto(`${daybit.url}/history`);
    await expect(page.locator('[data-event="offer.bought"]')).toContainText("30");
  });
});

test("a price that rose after the page was shown is not charged", async ({ page, launch }) => {
  const daybit = await launch("");
  const sellAt = (price: number) =>
    daybit.api("PUT", "/v1/catalog", { shop: { card: { price, gives: { cards: 1 } } } });
  await sellAt(10);
  await daybit.api("POST", "/v1/users/42/adjustments", { points: 80, reason: "to spend" });
  await daybit.logIn(page, "42", "/wallet");
  await sellAt(70);

  await buy(page, "card");

  await expect(page.getByRole("alert")).toContainText("price");
  await expect(points(page)).toHaveText("80");
  await expect(offer(page, "card")).toContainText("70 points");
});

test("a make-up says what it will not pay, and the strip then shows that as skipped", async ({
  page,
  daybit,
}) => {
  for (const date of days("2026-08-04", "2026-08-05")) {
    await daybit.at(`${date}T12:00:00Z`);
    await daybit.api("POST", "/v1/users/42/check-ins", { zone: "UTC" });
  }
  await daybit.at("2026-08-07T12:00:00Z");
  await daybit.open(page, "42");
  await day(page, "2026-08-06").click();
  await expect(page.getByRole("dialog")).toContainText(/Will not pay.*1 × ¥5 coupon/);
  await page.getByRole("button", { name: "Make up", exact: true }).click();
  await confirmed(page, "2026-08-06", "made_up");

  await page.reload();
  await expect(page.locator("[data-rung][data-skipped]")).toHaveText([/Day 3.*Skipped/]);
});

test("the figures add up, and a ladder that cycles counts from 1", async ({ page, daybit }) => {
  await daybit.give("42", [
    ...days("2024-07-20", "2026-07-31"),
    ...days("2026-08-01", "2026-08-06"),
  ]);
  await daybit.api("PUT", "/v1/users/42/boost", { percent: 200 });
  await daybit.open(page, "42");

  await expect(page.locator("[data-rung]").first()).toContainText("Day 1");
  await expect(page.locator("[data-rung]").nth(2).locator("b")).toHaveText(["¥5 coupon", "+5"]);
  await expect(page.locator(".sum li")).toHaveText([/For the day.*30 points/, /Boost.*30 points/]);
  await expect(checkIn(page)).toContainText("+60");

  await page.getByRole("link", { name: "Previous month" }).click();
  await expect(page.getByText("This month's prizes")).toHaveCount(0);
});

test("a campaign's freezes show in the wallet, the history and the note", async ({
  page,
  daybit,
}) => {
  await daybit.api("PUT", "/v1/tracks/work", { title: "Work", rest_days: ["sat", "sun"] });
  const shop = { three: { title: "Spare", price: 1, gives: { freezes: 2 }, track: "work" } };
  await daybit.api("PUT", "/v1/catalog", { items: { coupon: {} }, shop });
  await daybit.at("2026-08-06T12:00:00Z");
  await daybit.api("POST", "/v1/users/42/check-ins?track=work", { zone: "UTC" });
  await daybit.api("POST", "/v1/users/42/adjustments", { points: 1, reason: "to spend" });
  await daybit.api("PUT", "/v1/users/42/boost", { percent: 150 });
  await daybit.logIn(page, "42", "/wallet");
  await buy(page, "three");
  await expect(page.locator("[data-freezes=work]")).toHaveText(/Work\s*2 freezes/);

  await daybit.at("2026-08-11T12:00:00Z");
  await page.goto(`${daybit.url}/history`);
  await expect(page.locator('[data-event="day.frozen"]')).toHaveText([/Work/, /Work/]);
  await expect(page.locator('[data-event="offer.bought"]')).toContainText("Bought: Spare");
  await expect(page.locator('[data-event="settings.changed"]')).toContainText("points ×1.5");
  await page.goto(`${daybit.url}/?track=work`);
  await expect(page.locator(".freeze-note")).toContainText("2 freezes saved your streak");
});
