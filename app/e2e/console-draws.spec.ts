// Staff edit draws, limits and expiry, and see the odds and what they cost.

import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { field, fill, press, SHOP } from "./console-shop.js";
import { expect, test } from "./daybit.js";

async function save(page: Page): Promise<void> {
  await press(page, "Save");
  await expect(page.getByRole("status")).toContainText("Saved");
}

const average = (page: Page, name: string) => page.locator(`[data-average=${name}] b`);
const odds = (page: Page) => page.getByRole("region", { name: "Odds" }).locator("tbody tr");

test.use({ javaScriptEnabled: false, config: SHOP });
test.beforeEach(({ page, daybit }) => daybit.openConsole(page));

test("a draw is made, sold and won, and no form loses what another shows", async ({
  page,
  daybit,
}) => {
  const before = await daybit.api("GET", "/v1/catalog");
  await page.getByRole("link", { name: "Rules" }).click();
  await page.getByLabel("New draw's id").fill("box");
  await press(page, "Begin a draw");
  await fill(page, { en: "<b>Box</b>", "row.0.weight": "3", "row.0.points": "7" });
  await press(page, "Add a prize");
  await fill(page, { "row.1.weight": "1", "row.1.points": "7" });
  await field(page, "row.1.item").selectOption("pin");
  await press(page, "Preview");
  await expect(page.locator("[data-change]")).toHaveText([/<b>Box/, /weight 3/, /pin · weight 1/]);
  await expect(odds(page)).toHaveText([/7 points75%$/, /1 × pin25%$/]);
  await expect(average(page, "full")).toHaveText("7 points, 0.25 × pin");
  await save(page);

  await page.getByRole("link", { name: "Edit items and offers" }).click();
  await press(page, "Add an offer");
  await fill(page, {
    "offer.2.id": "box",
    "offer.2.price": "8",
    "offer.2.per_user": "1",
    "offer.2.starts": "2026-08-07",
    "offer.2.ends": "2026-08-08",
    "item.0.stock": "5",
  });
  await field(page, "offer.2.draw").selectOption("box");
  await page.keyboard.press("Enter");
  await expect(page.locator("[data-change]")).toHaveText([
    /phone.*stock 1.*stock 5/,
    /1 draw of “<b>Box<\/b>” for 8 points · 1 in all · from 2026-08-07 · to 2026-08-08/,
  ]);
  await expect(page.locator("[data-payback=box]")).toContainText("7 points, 0.25 × pin");
  await save(page);

  const after = await daybit.api("GET", "/v1/catalog");
  expect(after.draws.wheel).toEqual(before.draws.wheel);
  expect(after.items.voucher).toEqual(before.items.voucher);
  expect(after.shop).toMatchObject({ ...before.shop, box: { per_user: 1, ends: "2026-08-08" } });
  await daybit.api("POST", "/v1/users/42/check-ins");
  expect((await daybit.api("POST", "/v1/users/42/purchases", { offer: "box" })).points).toBe(9);
});

test("the odds follow the stock, and a prize of two items stays one", async ({ page, daybit }) => {
  await daybit.api("POST", "/v1/items/voucher/codes", { codes: ["A1"] });
  await page.goto(`${daybit.url}/admin/rules/draw?id=wheel`);
  await expect(odds(page)).toHaveText([/90%$/, /9%$/, /Phone, \+2 × pin1%$/]);

  await daybit.api("POST", "/v1/users/42/adjustments", { items: { phone: 1 }, reason: "a" });
  await press(page, "Preview");
  await expect(page.getByRole("status")).toContainText("Nothing differs");
  await expect(odds(page)).toHaveText([/90%90.91%$/, /9%9.09%$/, /1%Run out$/]);
  await expect(average(page, "full")).toHaveText(
    "9 points, 0.01 × Phone, 0.02 × pin, 0.09 × Voucher",
  );
  await expect(average(page, "now")).toHaveText("9.09 points, 0.0909 × Voucher");
  await expect(average(page, "exhausted")).toHaveText("10 points");
});

test("a track's month is costed with its draws, which a later edit keeps", async ({
  page,
  daybit,
}) => {
  await daybit.api("PUT", "/v1/tracks/live", { rewards: { daily: [5], milestones: {} } });
  await page.goto(`${daybit.url}/admin/rules/track?id=live`);
  await field(page, "daily.0.draw").selectOption("wheel");
  await press(page, "Preview");
  await expect(page.locator("[data-perfect]")).toContainText(
    "+155 points, 31 draws of “Lucky wheel”",
  );
  await expect(average(page, "full")).toHaveText(
    "434 points, 0.31 × Phone, 0.62 × pin, 2.79 × Voucher",
  );
  await save(page);

  await page.goto(`${daybit.url}/admin/rules/track?id=live`);
  await press(page, "Add a day");
  await fill(page, { "daily.1.days": "1" });
  await field(page, "daily.1.draw").selectOption("wheel");
  await press(page, "Preview");
  await expect(field(page, "daily.1.draw")).toHaveAccessibleDescription(/only one/);
  await field(page, "daily.1.draw").selectOption("");
  await fill(page, { "daily.1.points": "1" });
  await press(page, "Preview");
  await save(page);
  const { reward } = await daybit.api("POST", "/v1/users/42/check-ins?track=live");
  expect(reward.points).toBe(16);
});

test("a draw's form marks what the rest of the catalog forbids", async ({ page, daybit }) => {
  await page.goto(`${daybit.url}/admin/rules/draw?id=wheel`);
  await fill(page, { "row.0.weight": "0", "row.1.count": "101", "row.3.weight": "2" });
  await press(page, "Preview");
  await expect(page.locator(".fault")).toHaveText([/from 1 to/, /at most 100/, /takes no weight/]);

  await fill(page, {
    "row.0.weight": "1",
    "row.0.points": "50",
    "row.1.count": "1",
    "row.3.weight": "",
  });
  await press(page, "Preview");
  await expect(page.locator(".fault")).toContainText("“spin” sells this draw for 50 points");

  await field(page, "row.0.remove").check();
  await press(page, "中文");
  await expect(page.locator(".fault")).toContainText("每个奖项都可能发完");
  await expect(field(page, "row.0.points")).toHaveValue("50");
});

test("the catalog's form marks what its draws forbid", async ({ page, daybit }) => {
  const prizes = [{ weight: 1, gives: { items: { pin: 101 } } }];
  const catalog = await daybit.api("GET", "/v1/catalog");
  const { items, shop, draws } = catalog;
  await daybit.api("PUT", "/v1/catalog", { items, shop, draws: { ...draws, pins: { prizes } } });
  await page.goto(`${daybit.url}/admin/rules/catalog`);
  await field(page, "item.0.remove").check();
  await field(page, "item.1.codes").check();
  await fill(page, {
    "item.1.stock": "9",
    "offer.0.price": "9",
    "offer.1.starts": "2026-08-09",
    "offer.1.ends": "2026-08-08",
    after_months: "1",
    after_years: "1",
  });
  await press(page, "Preview");

  for (const [name, text] of Object.entries({
    "item.0.id": /The draw “wheel” still gives this/,
    "item.1.codes": /The draw “pins” gives over 100/,
    "item.1.stock": /the draw “pins” could then run out/,
    "offer.0.price": /pays back 10 on average/,
    "offer.1.ends": /before the first day/,
    after_years: /not both/,
  })) {
    await expect(field(page, name)).toHaveAccessibleDescription(text);
  }
});

test("a draw is deleted only once nothing gives it", async ({ page, daybit }) => {
  const deleteWheel = async () => {
    await page.goto(`${daybit.url}/admin/rules/draw?id=wheel`);
    await page.getByLabel("Delete this draw").check();
    await press(page, "Preview");
  };
  await deleteWheel();
  await expect(page.locator(".fault")).toHaveText("The offer “spin” still gives this.");

  await page.goto(`${daybit.url}/admin/rules/catalog`);
  await field(page, "offer.0.remove").check();
  await press(page, "Preview");
  await save(page);
  await deleteWheel();
  await expect(page.locator("[data-warning]")).toContainText("Saving deletes this draw");
  await save(page);
  expect((await daybit.api("GET", "/v1/catalog")).draws).toEqual({});
});

test("each change of expiry says what it does to the points that are held", async ({
  page,
  daybit,
}) => {
  await daybit.api("POST", "/v1/users/42/check-ins");
  for (const { months, warning, expiring } of [
    {
      months: "2",
      warning: "last day will be 2026-10-31",
      expiring: { points: 10, on: "2026-10-31" },
    },
    { months: "0", warning: "whichever is longer", expiring: { points: 10, on: "2026-10-31" } },
    { months: "", warning: "will no longer expire", expiring: undefined },
  ]) {
    await page.goto(`${daybit.url}/admin/rules/catalog`);
    await expect(page.locator("[data-warning]")).toHaveCount(0);
    await page.getByLabel("After this many months").fill(months);
    await press(page, "Preview");
    await expect(page.locator("[data-warning]")).toContainText(warning);
    await save(page);
    expect((await daybit.api("GET", "/v1/users/42")).expiring).toEqual(expiring);
  }
});

test("a change between two items of the same title is seen", async ({ page, daybit }) => {
  await daybit.api("PUT", "/v1/catalog", {
    items: { may: { title: "Coupon" }, june: { title: "Coupon" } },
    draws: { box: { prizes: [{ weight: 1, gives: { items: { may: 1 } } }] } },
  });
  await page.goto(`${daybit.url}/admin/rules/draw?id=box`);
  await field(page, "row.0.item").selectOption({ label: "Coupon (june)" });
  await press(page, "Preview");
  await expect(page.locator("[data-change]")).toHaveText(/\(may\).*\(june\)/);
});

test.describe("with scripts, on a phone", () => {
  test.use({ javaScriptEnabled: true, viewport: { width: 360, height: 740 } });

  test("the largest catalog can be edited, and its limits are named", async ({ page, daybit }) => {
    const hundred = Array.from({ length: 100 }, (_, index) => index + 1);
    const prizes = hundred.map((gives) => ({ weight: 1, gives }));
    const draws = Object.fromEntries(hundred.map((number) => [`d${number}`, { prizes }]));
    await daybit.api("PUT", "/v1/catalog", { draws });
    await page.goto(`${daybit.url}/admin/rules/draw?id=d7`);
    await press(page, "Add a prize");
    await expect(field(page, "row.100.number")).toHaveValue("101");
    await fill(page, { "row.100.weight": "1" });
    await press(page, "Preview");
    await expect(page.locator(".fault")).toHaveText("A draw has from 1 to 100 prizes.");
    await field(page, "row.99.remove").check();
    await press(page, "Preview");
    await expect(page.locator("[data-change]")).toHaveText(/Prize 100.*100 points.*nothing/);
    await save(page);

    await page.goto(`${daybit.url}/admin/rules/draw?id=more`);
    await fill(page, { "row.0.weight": "1" });
    await press(page, "Preview");
    await expect(page.locator(".fault")).toContainText("at most 100 draws");
  });

  for (const language of ["en", "zh"]) {
    test(`no page of the shop has an axe violation or scrolls sideways, in ${language}`, async ({
      page,
      daybit,
    }) => {
      await daybit.api("POST", "/v1/items/voucher/codes", { codes: ["A1".repeat(200), "B2"] });
      await daybit.api("POST", "/v1/users/42/adjustments", {
        items: { phone: 1, voucher: 1 },
        reason: "a",
      });
      for (const path of [
        "rules?",
        "rules/draw?id=wheel&",
        "rules/catalog?",
        "stock?",
        "codes?id=voucher&",
        "user?id=42&",
      ]) {
        await page.goto(`${daybit.url}/admin/${path}lang=${language}`);
        for (const summary of await page.locator("summary").all()) await summary.click();
        expect((await new AxeBuilder({ page }).analyze()).violations, path).toEqual([]);
        expect(await page.evaluate(() => document.documentElement.scrollWidth), path).toBe(360);
      }
    });
  }
});
