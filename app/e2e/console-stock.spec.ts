// Staff watch the stock, fill the pools of codes, and see what users hold.

import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { field, fill, press, SHOP } from "./console-shop.js";
import { type Daybit, expect, test } from "./daybit.js";

const stat = (page: Page, name: string) => page.locator(`[data-stat=${name}] dd`);

async function upload(page: Page, buffer: Buffer): Promise<void> {
  await field(page, "file").setInputFiles({ name: "codes.csv", mimeType: "text/csv", buffer });
  await press(page, "Add these codes");
}

function give(daybit: Daybit, amounts: object): Promise<void> {
  return daybit.api("POST", "/v1/users/42/adjustments", { ...amounts, reason: "a" });
}

test.use({ javaScriptEnabled: false, config: `points_expire = { after_months = 1 }\n${SHOP}` });
test.beforeEach(({ page, daybit }) => daybit.openConsole(page));

test("the first page warns of an empty pool, until staff have filled it", async ({
  page,
  daybit,
}) => {
  await expect(page.locator("[data-stock-alert]")).toContainText("Run out: Voucher.");
  await page.getByRole("link", { name: "See the stock" }).click();
  await expect(page.locator("[data-stock]")).toHaveText([
    /Voucher.*Run out0 left/,
    /Phone.*In stock1 left/,
  ]);
  await page.getByRole("link", { name: "Codes of Voucher" }).click();
  await page.getByLabel("Paste codes").fill("007\n\n008 \n007");
  await press(page, "Add these codes");
  await expect(page.getByRole("status")).toHaveText("Codes added: 2. There already: 1.");
  await page.goto(`${daybit.url}/admin`);
  await expect(page.locator("[data-stock-alert]")).toContainText("Low: Voucher (2 left).");

  await page.goto(`${daybit.url}/admin/codes?id=voucher`);
  await upload(page, Buffer.from('\ufeff券码\r\n"008"\r\n009\r\n', "utf16le"));
  await expect(page.getByRole("status")).toHaveText(
    "Codes added: 1. There already: 1. The heading was left out.",
  );
  await page.goto(`${daybit.url}/admin`);
  await expect(page.locator("[data-stock-alert]")).toHaveCount(0);

  await give(daybit, { items: { voucher: 3 } });
  const { codes } = await daybit.api("GET", "/v1/users/42/codes");
  expect(codes).toMatchObject([{ code: "009" }, { code: "008" }, { code: "007" }]);
});

test("a refused list adds nothing, stays in its box, and goes nowhere else", async ({
  page,
  context,
  daybit,
}) => {
  const pasted = "\nSECRET-1\n</textarea><b>&amp\nSECRET-2\tSECRET-3";
  await page.goto(`${daybit.url}/admin/codes?id=voucher`);
  await fill(page, { codes: pasted });
  await press(page, "Add these codes");

  await expect(field(page, "codes")).toHaveAccessibleDescription(/Line 4 has several columns/);
  await expect(field(page, "codes")).toHaveValue(pasted);
  await expect(page.getByRole("alert")).not.toContainText("SECRET");
  await expect(stat(page, "unused")).toHaveText("0");
  expect(page.url()).toBe(`${daybit.url}/admin/codes/add?id=voucher`);
  expect((await context.cookies()).map((cookie) => cookie.name)).toEqual(["daybit_console"]);

  await fill(page, { codes: "SECRET-1" });
  await press(page, "中文");
  await expect(field(page, "codes")).toHaveValue("SECRET-1");
  await expect(stat(page, "unused")).toHaveText("0");
  await press(page, "English");
  await upload(page, Buffer.from("code\n1.23E+15\n"));
  await expect(field(page, "file")).toHaveAccessibleDescription(
    /Line 2 of the file looks like a number/,
  );
  await expect(stat(page, "unused")).toHaveText("0");
});

test("100,000 codes are taken at once, and a pool is emptied once that is confirmed", async ({
  page,
  daybit,
}) => {
  const list = (length: number) =>
    Buffer.from(Array.from({ length }, (_, index) => `C${index}`).join("\n"));
  await page.goto(`${daybit.url}/admin/codes?id=voucher`);
  await press(page, "Add these codes");
  await expect(page.getByRole("alert")).toContainText("Paste some codes");
  await upload(page, list(100_001));
  await expect(page.getByRole("alert")).toContainText("at most 100000");
  await upload(page, list(100_000));
  await expect(stat(page, "unused")).toHaveText("100000");
  await give(daybit, { items: { voucher: 1 } });

  const unconfirmed = await page.request.post(`${daybit.url}/admin/codes/remove?id=voucher`);
  expect(unconfirmed.status()).toBe(400);
  await page.getByLabel("Remove every unused code").check();
  await press(page, "Empty the pool");
  await expect(page.getByRole("status")).toHaveText("Unused codes removed: 99999.");
  expect((await daybit.api("GET", "/v1/users/42/codes")).codes).toHaveLength(1);
});

test("a file that is too large, or a code too many for the pool, adds nothing", async ({
  page,
  daybit,
}) => {
  test.slow();
  await page.goto(`${daybit.url}/admin/codes?id=voucher`);
  await upload(page, Buffer.alloc(9 << 20, "x"));
  await expect(page.locator("main")).toContainText("over 8 MB, so no code was added");

  for (let part = 0; part < 10; part++) {
    const codes = Array.from({ length: 100_000 }, (_, index) => `C${part}-${index}`);
    await daybit.api("POST", "/v1/items/voucher/codes", { codes });
  }
  await page.goto(`${daybit.url}/admin/codes?id=voucher`);
  await fill(page, { codes: "ONE-MORE" });
  await press(page, "Add these codes");
  await expect(page.getByRole("alert")).toContainText("at most 1000000 unused codes");
  await expect(field(page, "codes")).toHaveValue("ONE-MORE");
  await expect(stat(page, "unused")).toHaveText("1000000");
});

test("support sees a user's codes and expiring points, and why a code cannot be given", async ({
  page,
  daybit,
}) => {
  await daybit.api("POST", "/v1/items/voucher/codes", { codes: ["<i>A1"] });
  await give(daybit, { points: 30, items: { voucher: 1 } });
  await page.goto(`${daybit.url}/admin/user?id=42`);
  await expect(page.locator("[data-expiring]")).toContainText(
    "30 points, whose last day is 2026-09-30",
  );
  await page.getByText("Their codes").press("Enter");
  await expect(page.locator(".held-codes li")).toHaveText(["Voucher<i>A1"]);
  await expect(page.locator(".held-codes code")).toBeVisible();

  const form = page.getByRole("form", { name: "Adjust balances" });
  await form.locator("[name=item]").selectOption("voucher");
  await form.locator("[name=item_count]").fill("101");
  await form.locator("[name=reason]").fill("lost theirs");
  await press(page, "Adjust");
  await expect(form.getByRole("alert")).toContainText(
    "How many: This item has codes, so at most 100",
  );
  await form.locator("[name=item_count]").fill("1");
  await press(page, "Adjust");
  await expect(form.getByRole("alert")).toContainText("too few codes");
});

test("the points page and its CSV have what is outstanding, and the new causes", async ({
  page,
  daybit,
}) => {
  await give(daybit, { points: 100, items: { pin: 2, phone: 1 } });
  await daybit.api("POST", "/v1/users/42/purchases", { offer: "spin" });
  await daybit.api("POST", "/v1/import", {
    users: [{ user: "43", opening: { points: 7, earned_on: "2026-08-01" } }],
  });
  await daybit.api("DELETE", "/v1/users/43");
  await page.goto(`${daybit.url}/admin/points`);

  await expect(stat(page, "outstanding")).toHaveText("60");
  await expect(page.locator("[data-item=pin]")).toContainText("× 2");
  await expect(page.locator("[data-cause=draws]")).toHaveText(/Lucky drawsLucky wheel\+10 points/);
  await expect(page.locator('[data-cause="user.erased"]')).toHaveText(/erased users.*-7 points/);
  await expect(page.locator('[data-cause="balance.opened"]')).toHaveText(
    /Opening balances.*\+7 points/,
  );
  const started = page.waitForEvent("download");
  await press(page, "Download CSV");
  const csv = await readFile(await (await started).path(), "utf8");
  expect(csv).toContain('"2026-08-07","default","draws","wheel","points","10","0",""');
  expect(csv).toContain('"2026-08-07","","outstanding","","points","","","60"');
});
