// Exporting a board for a prize draw. Today is 2026-08-07.

import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { days, expect, test } from "./daybit.js";

async function show(page: Page, fields: Record<string, string>): Promise<void> {
  for (const [name, value] of Object.entries(fields)) {
    const field = page.locator(`.editor [name=${name}]`);
    await (["track", "by", "period"].includes(name)
      ? field.selectOption(value)
      : field.fill(value));
  }
  await page.getByRole("button", { name: "Show" }).click();
}

async function download(page: Page): Promise<{ name: string; lines: string[] }> {
  const started = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download CSV" }).click();
  const file = await started;
  const text = await readFile(await file.path(), "utf8");
  return { name: file.suggestedFilename(), lines: text.trimEnd().split("\n") };
}

test("last month's board is shown, and its ids and names stay text in the file", async ({
  page,
  daybit,
}) => {
  await daybit.give("=1+1", days("2026-07-01", "2026-07-20"));
  await daybit.give("42", days("2026-07-29", "2026-08-05"));
  await daybit.api("PATCH", "/v1/users/42/settings", { name: '@早起, "me"' });
  await daybit.openConsole(page);
  await page.getByRole("link", { name: "Boards" }).click();

  await expect(page.locator("[data-entry] b")).toHaveText(["20", "3"]);
  await expect(page.locator("[data-unfinished], [data-cut]")).toHaveCount(0);
  expect(await download(page)).toEqual({
    name: "board-default-days-2026-07-01-to-2026-07-31.csv",
    lines: [
      '\uFEFF"rank","user","name","value"',
      `"1","'=1+1","","20"`,
      `"2","42","'@早起, ""me""","3"`,
    ],
  });
});

test("everyone who reached a value can be exported, and a cut is pointed out", async ({
  page,
  daybit,
}) => {
  test.slow();
  for (const start of [0, 600]) {
    const users = Array.from({ length: 600 }, (_, index) => ({
      user: `u${start + index}`,
      days: ["2026-07-01", "2026-07-02"],
    }));
    await daybit.api("POST", "/v1/import", { users });
  }
  await daybit.give("once", ["2026-07-01"]);
  await expect
    .poll(async () => (await daybit.api("GET", "/v1/operations")).boards_behind)
    .toBe(false);
  await daybit.openConsole(page);
  await page.goto(`${daybit.url}/admin/board`);
  await expect(page.locator("[data-cut]")).toContainText("level with the last row");
  await expect(page.locator("[data-entry]")).toHaveCount(20);

  await show(page, { rows: "1200" });
  await expect(page.locator("[data-cut]")).toContainText("has more users");
  await show(page, { rows: "100000", least: "2" });
  await expect(page.locator("[data-rows]")).toContainText("1200 users");
  await expect(page.locator("[data-cut]")).toHaveCount(0);
  expect((await download(page)).lines).toHaveLength(1201);
});

test("a group's day in another track is unfinished until it has ended in every zone", async ({
  page,
  launch,
}) => {
  const daybit = await launch("tracks.gym = {}");
  await daybit.api("PUT", "/v1/groups/class");
  await daybit.api("POST", "/v1/groups/class/members", { users: ["a", "z"] });
  for (const user of ["other", "z", "a"])
    await daybit.api("POST", `/v1/users/${user}/check-ins?track=gym`);
  await daybit.at("2026-08-08T23:59:59Z");
  await daybit.openConsole(page);
  await page.goto(`${daybit.url}/admin/board`);
  await show(page, {
    track: "gym",
    by: "order",
    period: "day",
    date: "2026-08-07",
    group: "class",
  });
  await expect(page.locator("[data-entry] a")).toHaveText(["z", "a"]);
  await expect(page.locator("[data-unfinished]")).toBeVisible();
  expect((await download(page)).lines).toHaveLength(3);

  await daybit.at("2026-08-09T00:00:00Z");
  await page.reload();
  await expect(page.locator("[data-unfinished]")).toHaveCount(0);
});

test("each field that is at fault says why, and there is no file", async ({ page, daybit }) => {
  await daybit.openConsole(page);
  await page.goto(`${daybit.url}/admin/board`);
  await show(page, { by: "order", date: "2001-01-01", rows: "100001", least: "1" });
  await expect(page.locator(".fault")).toHaveText([
    /Only a day/,
    /no longer kept/,
    /Leave this empty/,
    /100000/,
  ]);
  await expect(page.getByRole("link", { name: "Download CSV" })).toHaveCount(0);

  await page.goto(`${daybit.url}/admin/board?group=nobody`);
  await expect(page.locator(".fault")).toHaveText("No group has exactly this id.");
  expect((await page.request.get(`${daybit.url}/admin/board.csv?group=nobody`)).status()).toBe(400);
});
