// Draws, codes and the order of the day, on the calendar.

import type { Locator, Page } from "@playwright/test";
import { checkIn, confirmed, day, expect, gate, hydrated, test } from "./daybit.js";
import { addCodes, LUCKY_SHOP } from "./lucky-shop.js";

test.use({ config: LUCKY_SHOP });

const reveal = (page: Pick<Page, "locator">): Locator => page.locator(".reveal");
const chances = (page: Pick<Page, "locator">): Locator => page.locator(".odds td");
const animations = (page: Page): Promise<string[]> =>
  page
    .locator("[data-drawn] :is(i, b)")
    .evaluateAll((parts) => parts.map((part) => getComputedStyle(part).animationName));

test("a draw is named before the click, and revealed only by its answer", async ({
  page,
  daybit,
}) => {
  await daybit.open(page, "42");
  await expect(page.locator('[data-rung="1"]')).toContainText("Sure thing");
  await day(page, "2026-08-07").hover();
  await expect(page.locator(".preview")).toContainText("+5 points, Sure thing");

  const held = gate();
  await page.route("**/check-ins", (route) => held.opened.then(() => route.continue()));
  await checkIn(page).press("Enter");
  await expect(day(page, "2026-08-07")).toHaveAttribute("data-pending");
  await expect(page.locator("[data-figure=points] dd")).toHaveText("5");
  await expect(page.locator(".reveal, [data-order]")).toHaveCount(0);

  held.open();
  await expect(page.locator("[aria-live] .reveal")).toHaveText(/Sure thing\s*\+7 points/);
  await expect(page.locator("[data-figure=points] dd")).toHaveText("12");
  expect(await animations(page)).toEqual(["whirl", "unveil"]);
  await page.keyboard.press("Escape");
  await expect(reveal(page)).toHaveCount(0);

  await page.goto(`${daybit.url}/history`);
  await expect(page.locator("[data-part]")).toHaveText([
    "For the day: +5 points",
    "Sure thing: +7 points",
  ]);
});

test.describe("on a phone, with reduced motion", () => {
  test.use({ viewport: { width: 360, height: 640 }, contextOptions: { reducedMotion: "reduce" } });

  test("a make-up's draw that gave nothing says so, in sight and still", async ({
    page,
    daybit,
  }) => {
    await daybit.give("42", ["2026-08-05"]);
    await daybit.open(page, "42");
    await day(page, "2026-08-06").click();
    await expect(page.getByRole("dialog")).toContainText("Lucky draw");
    await page.getByRole("button", { name: "Make up", exact: true }).click();

    await expect(reveal(page)).toHaveText(/Lucky draw\s*No prize this time/);
    await expect(reveal(page)).toBeInViewport({ ratio: 1 });
    expect(await animations(page)).toEqual(["none", "none"]);
    await reveal(page).getByRole("button", { name: "Close" }).press("Enter");
    await expect(reveal(page)).toHaveCount(0);
    await expect(day(page, "2026-08-06")).toBeFocused();
  });
});

test("the calendar links to the odds that the user has now", async ({ page, daybit }) => {
  await daybit.open(page, "42");
  await page.getByRole("link", { name: "Lucky wheel: prizes and odds" }).press("Enter");
  await expect(page.locator(".odds tbody th")).toHaveText([
    "7 points",
    "No prize",
    /1 × Coffee voucher/,
    /1 × Phone/,
  ]);
  await expect(chances(page)).toHaveText(["65.93%", "32.97%", "None left", "1.1%"]);

  await addCodes(daybit, "A-1");
  await page.reload();
  await expect(chances(page)).toHaveText(["60%", "30%", "9%", "1%"]);

  await page.context().clearCookies();
  await page.goto(`${daybit.url}/draws/wheel?lang=zh`);
  await expect(chances(page)).toHaveText(["66.67%", "33.33%", "需要登录", "需要登录"]);
});

test("a draw that is unknown or not yet announced has no page", async ({ page, daybit }) => {
  const catalog = await daybit.api("GET", "/v1/catalog");
  catalog.draws.secret = { prizes: [{ weight: 1, gives: 1 }] };
  await daybit.api("PUT", "/v1/catalog", catalog);
  await daybit.api("PUT", "/v1/tracks/autumn", {
    starts: "2026-10-01",
    rewards: { daily: [{ draw: "secret" }] },
  });
  for (const id of ["secret", "unknown", "Not an id"]) {
    expect((await page.goto(`${daybit.url}/draws/${id}`))?.status()).toBe(404);
  }
});

test("a code is shown as text, and a prize that gave none says why", async ({ page, daybit }) => {
  await addCodes(daybit, "<b>007</b>");
  await page.goto(`${daybit.url}/?track=gifts`);
  await hydrated(page);
  await checkIn(page).click();
  await expect(reveal(page)).toHaveText("Coffee voucher needs an account");

  await page.context().clearCookies();
  await daybit.open(page, "42", "/?track=gifts");
  await checkIn(page).click();
  await expect(reveal(page).locator("code")).toHaveText("<b>007</b>");
  await page.getByRole("link", { name: "See your codes" }).click();
  await expect(page.locator("#codes code")).toHaveText("<b>007</b>");

  await daybit.open(page, "43", "/?track=gifts");
  await checkIn(page).click();
  await expect(reveal(page)).toHaveText("Coffee voucher had run out");
  await page.goto(`${daybit.url}/history`);
  await expect(page.locator("[data-part]")).toHaveText("Coffee voucher had run out");
});

test("a check-in says its place in the day, until the day ends", async ({ page, daybit }) => {
  await daybit.api("POST", "/v1/users/early/check-ins", { zone: "UTC" });
  await daybit.open(page, "42");
  await checkIn(page).click();
  await expect(page.getByRole("status")).toContainText("2nd today");
  await expect(page.locator("[data-order]")).toHaveText("2nd today");

  await page.goto(`${daybit.url}/?lang=zh`);
  await expect(page.locator("[data-order]")).toHaveText("今天第 2 位签到");

  await daybit.at("2026-08-08T12:00:00Z");
  await page.goto(`${daybit.url}/?lang=en`);
  await confirmed(page, "2026-08-07");
  await expect(page.locator("[data-order]")).toHaveCount(0);
  await page.goto(`${daybit.url}/history`);
  await expect(page.locator('[data-event="day.checked"]')).toContainText("2nd that day");
});

test("an embedded calendar shows its own user's odds and code", async ({ page, launch, site }) => {
  let html = "";
  const host = await site((_, response) =>
    response.setHeader("Content-Type", "text/html").end(html),
  );
  const daybit = await launch(`embed_origins = ["${host}"]\n${LUCKY_SHOP}`);
  await addCodes(daybit, "A-1");
  const { token } = await daybit.token("42");
  html = `<script src="${daybit.url}/embed.js"></script>
    <daybit-calendar token="${token}"></daybit-calendar>
    <daybit-calendar token="${token}" track="gifts"></daybit-calendar>`;
  await page.goto(host);
  const daily = page.locator("iframe").first().contentFrame();
  const gifts = page.locator("iframe").last().contentFrame();

  const link = daily.getByRole("link", { name: "Lucky wheel: prizes and odds" });
  await link.press("Enter");
  await expect(chances(daily)).toHaveText(["60%", "30%", "9%", "1%"]);
  await page.keyboard.press("Escape");
  await expect(link).toBeFocused();

  await page.route("**/draws/*", (route) => route.abort());
  await link.click();
  await expect(daily.getByRole("dialog")).toContainText("could not be loaded");

  await expect(gifts.getByRole("link", { name: "Your codes" })).toHaveCount(0);
  await checkIn(gifts).click();
  await expect(reveal(gifts).locator("code")).toHaveText("A-1");
  await expect(reveal(gifts)).toBeInViewport();

  await page.reload();
  await gifts.getByRole("link", { name: "Your codes" }).press("Enter");
  await expect(gifts.getByRole("dialog").locator("code")).toHaveText("A-1");
});

test.describe("with scripts off", () => {
  test.use({ javaScriptEnabled: false });

  test("a check-in reveals its draw once, and keeps its place", async ({ page, daybit }) => {
    await daybit.logIn(page, "42");
    await checkIn(page).press("Enter");
    await expect(reveal(page)).toContainText(/Sure thing\s*\+7 points/);
    await expect(page.locator("[data-order]")).toHaveText("1st today");

    await page.reload();
    await expect(page.locator("[data-order]")).toHaveText("1st today");
    await expect(reveal(page)).toHaveCount(0);
  });

  test("a code is pointed to, and travels in no cookie", async ({ page, daybit }) => {
    await addCodes(daybit, "SECRET-1");
    await daybit.logIn(page, "42", "/?track=gifts");
    const posted = page.waitForResponse((response) => response.status() === 303);
    await checkIn(page).press("Enter");

    const cookies = await (await posted).headerValue("set-cookie");
    const news = Buffer.from(cookies?.match(/daybit_news=([^;]+)/)?.[1] ?? "", "base64url");
    expect(news.toString()).toContain("Revealed");
    expect(news.toString()).not.toContain("SECRET-1");
    await page.getByRole("link", { name: "See your codes" }).press("Enter");
    await expect(page.locator("#codes code")).toHaveText("SECRET-1");
  });
});
