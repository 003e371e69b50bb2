// Staff upload a file, answer its questions, see what it would do, and confirm.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { type Daybit, expect, test } from "./daybit.js";

const WORKBOOKS = join(import.meta.dirname, "../../server/import/tests/reading/files");
const ROSTER = `user,date,mark
<b>7</b>,2026-08-04,P
<b>7</b>,2026-08-05,A
<b>7</b>,2026-08-06,L
8,2026-08-06,P
`;

test.use({ javaScriptEnabled: false });

async function upload(daybit: Daybit, page: Page, content: string | Buffer): Promise<void> {
  await page.goto(`${daybit.url}/admin/import`);
  const file = { name: "days.csv", mimeType: "text/csv", buffer: Buffer.from(content) };
  await page.locator("[name=file]").setInputFiles(file);
  await page.locator("[name=zone]").selectOption("Asia/Shanghai");
  await page.locator("[action$=upload] button").click();
}

const press = (page: Page, name: string) => page.getByRole("button", { name }).click();
const totalOf = async (daybit: Daybit, user: string) =>
  (await daybit.api("GET", `/v1/users/${encodeURIComponent(user)}`)).streak.total;

test("a roster is asked about, previewed, imported and taken back", async ({ daybit, page }) => {
  await daybit.give("8", ["2026-08-01"]);
  await daybit.openConsole(page);
  await upload(daybit, page, ROSTER);

  await page.getByLabel('Those with "P"').check();
  await page.getByLabel("the column does not matter").check();
  await press(page, "Go on");
  await expect(page.getByRole("alert")).toHaveText("Those answers do not go together.");
  await page.getByLabel("the column does not matter").uncheck();
  await press(page, "Go on");
  await expect(page.locator("[data-stat=added] dd")).toHaveText("2");

  await press(page, "Change the last answer");
  await page.getByLabel('Those with "P"').check();
  await page.getByLabel('Those with "L"').check();
  await press(page, "Go on");
  await expect(page.locator("[data-stat=added] dd")).toHaveText("3");
  const checked = (user: string) => page.locator(`[data-user="${user}"] [data-status=checked]`);
  await expect(checked("<b>7</b>")).toHaveText(["4", "6"]);
  await expect(checked("8")).toHaveText(["1", "6"]);
  expect(await totalOf(daybit, "<b>7</b>")).toBe(0);

  const previewUrl = page.url();
  await press(page, "Import these days");
  await expect(page.getByRole("status")).toContainText("Days added: 3.");
  const imported = await daybit.api("GET", `/v1/users/${encodeURIComponent("<b>7</b>")}`);
  expect(imported).toMatchObject({ zone: "Asia/Shanghai", month: { checked: [4, 6] } });

  await page.goto(previewUrl);
  await expect(page.getByRole("alert")).toContainText("no longer kept");
  await page.getByLabel("Remove its days").check();
  await press(page, "Take it back");
  await expect(page.getByRole("status")).toContainText("Days removed: 3.");
  expect([await totalOf(daybit, "<b>7</b>"), await totalOf(daybit, "8")]).toEqual([0, 1]);
});

test("an attendance sheet from a Chinese Excel is asked about in Chinese", async ({
  daybit,
  page,
}) => {
  const inGbk = Buffer.from("d0d5c3fb2c312c322c330abcd72ca1cc2c2ca1cc0a", "hex");
  await daybit.openConsole(page);
  await upload(daybit, page, inGbk);
  await page.getByRole("link", { name: "中文" }).click();

  await page.getByLabel("简体中文版 Excel 的编码").check();
  await press(page, "继续");
  await page.getByRole("textbox", { name: "年份和月份" }).fill("七月");
  await press(page, "继续");
  await expect(page.getByRole("alert")).toBeVisible();
  await page.getByRole("textbox", { name: "年份和月份" }).fill("2026-07");
  await press(page, "继续");
  await press(page, "确认导入");

  const state = await daybit.api("GET", `/v1/users/${encodeURIComponent("甲")}?month=2026-07`);
  expect(state.month.checked).toEqual([1, 3]);
});

test("a preview whose answers another tab has changed imports nothing", async ({
  daybit,
  page,
}) => {
  await daybit.openConsole(page);
  await upload(daybit, page, ROSTER);
  await page.getByLabel('Those with "P"').check();
  await press(page, "Go on");
  await expect(page.locator("[data-stat=added] dd")).toHaveText("2");

  const other = await page.context().newPage();
  await other.goto(page.url());
  await press(other, "Change the last answer");
  await other.getByLabel('Those with "A"').check();
  await press(other, "Go on");
  await expect(other.locator("[data-stat=added] dd")).toHaveText("1");

  await press(page, "Import these days");
  await expect(page.locator("[data-stat=added] dd")).toHaveText("1");
  expect(await totalOf(daybit, "<b>7</b>")).toBe(0);
});

test("a file that cannot be imported says why", async ({ daybit, page }) => {
  await daybit.openConsole(page);
  await upload(daybit, page, "%PDF-1.7");
  await expect(page.getByRole("alert")).toContainText("this is a PDF");
  const fileUrl = page.url();
  await press(page, "Discard the file");
  await page.goto(fileUrl);
  await expect(page.getByRole("alert")).toContainText("no longer kept");

  await upload(daybit, page, readFileSync(join(WORKBOOKS, "days.ods")));
  await expect(page.getByRole("alert")).toContainText("save it as .xlsx");
  await upload(daybit, page, readFileSync(join(WORKBOOKS, "days.xlsx")));
  await expect(page.locator("[data-stat=added] dd")).toHaveText("2");

  await upload(daybit, page, Buffer.alloc(9 << 20, "x"));
  await expect(page.locator("main")).toContainText("over 8 MB");
});
