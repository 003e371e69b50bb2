// The way between tracks, and pages that stay in theirs.

import type { Locator, Page } from "@playwright/test";
import { checkIn, confirmed, day, expect, hydrated, streak, test } from "./daybit.js";
import { SHOPPING_APP } from "./shopping-app.js";

test.use({ config: SHOPPING_APP });

const track = (page: Page, id: string): Locator => page.locator(`[data-track=${id}]`);

test("the switch has each track's state today, and a campaign's days left", async ({
  page,
  daybit,
}) => {
  await daybit.open(page, "42");
  await expect(track(page, "fair")).toContainText("Open today · 3 days left");

  await track(page, "fair").click();
  await expect(track(page, "fair")).toHaveAttribute("aria-current", "page");
  await hydrated(page);
  await checkIn(page).click();
  await expect(page.getByRole("status")).toContainText("+150 points");

  await track(page, "default").click();
  await expect(track(page, "fair")).toContainText("Done today");
  await expect(day(page, "2026-08-07")).toHaveAttribute("data-status", "open");
  await expect(page.locator("[data-figure=points] dd")).toHaveText("150");
});

test("one track needs no switch", async ({ page, daybit }) => {
  await daybit.at("2026-07-10T12:00:00Z");
  await daybit.open(page, "42");
  await expect(page.locator("[data-track]")).toHaveCount(0);
});

test("paging, reloading and the other pages stay in the track", async ({ page, daybit }) => {
  await daybit.api("POST", "/v1/users/42/check-ins?track=fair");
  await daybit.open(page, "42", "/?track=fair");

  await page.getByRole("link", { name: "Previous month" }).click();
  await expect(page).toHaveURL(`${daybit.url}/calendar/2026-07?track=fair`);
  await page.reload();
  await expect(streak(page)).toHaveText("1");
  for (const name of ["Year", "Ranking"]) {
    await page.getByRole("link", { name, exact: true }).click();
    await expect(page.getByRole("heading", { level: 1 })).toContainText("Summer fair");
  }
});

test("a campaign says when it starts, and that it has ended", async ({ page, daybit }) => {
  for (const { now, label } of [
    { now: "2026-08-04T12:00:00Z", label: "Starts on August 5" },
    { now: "2026-08-10T12:00:00Z", label: "Ended on August 9" },
  ]) {
    await daybit.at(now);
    await daybit.open(page, "42", "/?track=fair");
    await expect(checkIn(page)).toHaveText(label);
    await expect(checkIn(page)).toBeDisabled();
    await expect(page.locator("[data-rung][aria-current]")).toHaveCount(0);
  }
});

test("a click that was not saved is sent again to its own track", async ({ page, daybit }) => {
  await daybit.open(page, "42", "/?track=fair");
  await page.route("**/check-ins*", (route) => route.abort());
  await checkIn(page).click();
  await expect(page.getByRole("alert")).toBeVisible();
  await page.goto("about:blank");
  await page.unrouteAll();

  await daybit.open(page, "42");
  await expect(day(page, "2026-08-07")).toHaveAttribute("data-status", "open");
  await daybit.open(page, "42", "/?track=fair");
  await confirmed(page, "2026-08-07");
  expect(await daybit.api("GET", "/v1/users/42")).toMatchObject({
    checked_today: false,
    points: 150,
  });
});

test.describe("with scripts off", () => {
  test.use({ javaScriptEnabled: false });

  test("a check-in and a make-up go to the track that is shown", async ({ page, daybit }) => {
    await daybit.logIn(page, "42");
    await track(page, "fair").click();
    await checkIn(page).click();
    await day(page, "2026-08-06").click();
    await page.getByRole("button", { name: "Make up", exact: true }).click();

    await expect(streak(page)).toHaveText("2");
    await expect(track(page, "fair")).toHaveAttribute("aria-current", "page");
    expect((await daybit.api("GET", "/v1/users/42")).streak.total).toBe(0);
  });
});

test("an embedded calendar follows its track attribute", async ({ page, launch, site }) => {
  let markup = "";
  const host = await site(
    (_, response) => response.setHeader("content-type", "text/html").end(markup),
    "localhost",
  );
  const daybit = await launch(`embed_origins = ["${host}"]\n${SHOPPING_APP}`);
  const { token } = await daybit.token("42");
  markup = `<!doctype html><script src="${daybit.url}/embed.js"></script>
    <daybit-calendar token="${token}" track="fair"></daybit-calendar>`;
  await page.goto(host);
  const frame = page.frameLocator("iframe");
  await expect(frame.getByText("Summer fair")).toBeVisible();
  await checkIn(frame).click();
  await expect(frame.getByRole("status")).toContainText("+150 points");

  await page.locator("daybit-calendar").evaluate((one) => one.removeAttribute("track"));

  await expect(frame.locator("[data-rung]")).toHaveCount(7);
  await expect(day(frame, "2026-08-07")).toHaveAttribute("data-status", "open");
  await expect(frame.locator("[data-figure=points] dd")).toHaveText("150");
});
