// Draws, stock, codes and expiring points, in the wallet.

import type { Locator, Page } from "@playwright/test";
import { expect, test } from "./daybit.js";
import { addCodes, givePoints, LUCKY_SHOP, sell } from "./lucky-shop.js";

test.use({ config: LUCKY_SHOP });

const offer = (page: Page, id: string): Locator => page.locator(`[data-offer=${id}]`);

async function buy(page: Page, id: string): Promise<void> {
  await offer(page, id).locator("summary.button").press("Enter");
  await offer(page, id).getByRole("button", { name: /^Buy/ }).press("Enter");
}

test("a code is copied by keyboard, with or without the Clipboard API", async ({
  page,
  daybit,
}) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await addCodes(daybit, "007 A", "008 B");
  await givePoints(daybit, "42", 60);
  await sell(daybit, "42", "voucher");
  await sell(daybit, "42", "voucher");
  await daybit.logIn(page, "42", "/wallet");
  const buttons = page.getByRole("button", { name: "Copy the code for Coffee voucher" });
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());

  await buttons.first().press("Enter");
  await expect(page.locator("#codes [aria-live]")).toHaveText("Copied");
  expect(await clipboard()).toBe("008 B");

  await page.evaluate(() => Reflect.set(navigator.clipboard, "writeText", undefined));
  await buttons.last().press("Enter");
  await expect.poll(clipboard).toBe("007 A");
});

test("a long list of codes is folded, and has pages", async ({ page, daybit }) => {
  await addCodes(daybit, ...Array.from({ length: 1001 }, (_, number) => `C-${number}`));
  for (const voucher of [1, ...Array(10).fill(100)]) {
    await daybit.api("POST", "/v1/users/42/adjustments", { items: { voucher }, reason: "gift" });
  }
  await daybit.logIn(page, "42", "/wallet");
  await expect(page.locator("#codes code:visible")).toHaveText(["C-1000", "C-999", "C-998"]);

  await page.getByText("Earlier codes").click();
  await page.getByRole("link", { name: "Older" }).click();
  await expect(page.locator("#codes code")).toHaveText(["C-0"]);
});

test("a code is selected by one click", async ({ page, daybit }) => {
  await page.route("**/codes.*.js", (route) => route.abort());
  await addCodes(daybit, "AB-12 CD");
  await givePoints(daybit, "42", 30);
  await sell(daybit, "42", "voucher");
  await daybit.logIn(page, "42", "/wallet");
  await page.locator("#codes code").click();
  expect(await page.evaluate(() => getSelection()?.toString())).toBe("AB-12 CD");
});

test.describe("with scripts off", () => {
  test.use({ javaScriptEnabled: false });

  test("an offer shows its draw's odds, and a purchase its result", async ({ page, daybit }) => {
    await addCodes(daybit, "A-1");
    await givePoints(daybit, "42", 100);
    await daybit.logIn(page, "42", "/wallet");
    await expect(offer(page, "spin").getByRole("cell")).toHaveText(["60%", "30%", "9%", "1%"]);

    await buy(page, "sure");
    await expect(page.getByRole("status")).toHaveText(
      /Sure thing\s*\+7 points\s*Bought: -20 points\./,
    );

    await buy(page, "voucher");
    await expect(page.getByRole("link", { name: "See your codes" })).toBeVisible();
    await expect(page.locator("#codes code")).toHaveText("A-1");
    await expect(page.locator("#codes button")).toBeHidden();
    await expect(offer(page, "spin").getByRole("cell").nth(2)).toHaveText("None left");

    await page.goto(`${daybit.url}/history`);
    await expect(page.locator("[data-part]")).toHaveText([
      "With 1 code",
      "Price: -20 points",
      "Sure thing: +7 points",
    ]);
  });

  test("an offer says what is left, and why it cannot be bought", async ({ page, daybit }) => {
    await givePoints(daybit, "42", 500);
    await daybit.logIn(page, "42", "/wallet");
    await expect(offer(page, "phone")).toContainText(
      "2 in stock · 1 per person · Until August 9, 2026",
    );
    await expect(offer(page, "voucher")).toContainText("Sold out");
    await expect(offer(page, "later")).toContainText(/From August 10, 2026.*not on offer today/);

    await buy(page, "phone");
    await expect(offer(page, "phone")).toContainText(/1 in stock.*as often as one person may/);

    await page.context().clearCookies();
    await page.goto(`${daybit.url}/wallet?lang=zh`);
    await expect(offer(page, "phone")).toContainText(/库存 1 份.*登录后才能兑换/);
  });

  test("an item that sold out after the page was shown is not charged", async ({
    page,
    daybit,
  }) => {
    await addCodes(daybit, "A-1");
    await givePoints(daybit, "42", 30);
    await givePoints(daybit, "43", 30);
    await daybit.logIn(page, "42", "/wallet");
    await sell(daybit, "43", "voucher");

    await buy(page, "voucher");

    await expect(page.getByRole("alert")).toHaveText("Nothing was bought. Sold out.");
    await expect(page.locator("[data-figure=points] dd")).toHaveText("30");
  });

  test("the points that expire next are shown, and then their end", async ({ page, daybit }) => {
    const opening = { points: 40, earned_on: "2025-08-20" };
    await daybit.api("POST", "/v1/import", { users: [{ user: "42", opening }] });
    await givePoints(daybit, "42", 5);
    await daybit.logIn(page, "42", "/wallet");
    const note = page.locator("[data-expiring]");
    await expect(note).toHaveText("40 points will expire unless spent by August 31, 2026.");

    await daybit.at("2026-09-01T12:00:00Z");
    await daybit.logIn(page, "42", "/wallet?lang=zh");
    await expect(note).toHaveText("5 积分有效期至2027年8月31日，逾期失效。");
    await page.goto(`${daybit.url}/history?lang=en`);
    await expect(page.locator('[data-event="points.expired"]')).toHaveText(/expired.*-40 points/);
    await expect(page.locator('[data-event="balance.opened"]')).toHaveText(
      /Opening balance.*earned on 2025-08-20.*\+40 points/,
    );
  });
});
