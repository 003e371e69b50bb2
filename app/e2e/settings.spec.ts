// What the settings form saves, and what it says when it cannot.

import type { Page } from "@playwright/test";
import { expect, test } from "./daybit.js";

const save = (page: Page) => page.getByRole("button", { name: /^(Save|保存)$/ }).click();

test("a save changes only what was edited", async ({ page, daybit }) => {
  await daybit.logIn(page, "42", "/settings");
  await page.getByLabel("Name").fill("Early");
  await save(page);
  await expect(page.getByRole("status")).toHaveText("Saved.");
  const state = () => daybit.api("GET", "/v1/users/42");
  expect(await state()).toMatchObject({ name: "Early", zone_set: false });

  await page.getByLabel("Time zone").selectOption("UTC");
  await save(page);
  await expect.poll(state).toMatchObject({ zone: "UTC", zone_set: true });

  await daybit.api("PATCH", "/v1/users/42/settings", { zone: "Europe/Paris", name: "Late" });
  await page.getByLabel("Theme").selectOption("Dark");
  await save(page);
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  expect(await daybit.api("GET", "/v1/users/42/export")).toMatchObject({
    name: "Late",
    zone: "Europe/Paris",
    zone_changes: { used: 1 },
  });
});

test.describe("with no change of zone left", () => {
  test.use({ config: "zone_changes_per_month = 0" });

  test("a refused save applies nothing, keeps what was typed, and names the field", async ({
    page,
    daybit,
  }) => {
    await daybit.give("42", ["2026-08-01"]);
    await daybit.logIn(page, "42", "/settings");
    const dayStart = page.getByLabel("A new day starts at");
    await page.getByLabel("Name").fill("Early");
    await page.getByLabel("Theme").selectOption("Dark");
    await dayStart.selectOption("04:00");
    await save(page);
    await expect(page.getByRole("alert")).toContainText("A new day starts at: You cannot change");
    await expect(dayStart).toHaveAttribute("aria-invalid", "true");
    await expect(dayStart).toHaveValue("04:00");
    await expect(page.locator("html")).toHaveAttribute("data-theme", "system");
    expect((await daybit.api("GET", "/v1/users/42")).name).toBeNull();

    await dayStart.selectOption("00:00");
    await save(page);
    await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
    expect((await daybit.api("GET", "/v1/users/42")).name).toBe("Early");
  });
});

test.describe("in Chinese", () => {
  test.use({ locale: "zh-CN", timezoneId: "Asia/Shanghai" });

  test("zones and the reasons for bad input hold no English", async ({ page, daybit }) => {
    await daybit.give("42", ["2026-08-01"]);
    await daybit.open(page, "42");
    await page.reload();
    await page.getByRole("link", { name: "此设备的时区是北京、上海，要切换吗？" }).click();
    const zones = await page.getByLabel("时区").getByRole("option").allTextContents();
    expect(zones.length).toBeGreaterThan(400);
    expect(zones.filter((zone) => /[a-z]/i.test(zone))).toEqual([]);
    expect(new Set(zones).size).toBe(zones.length);
    await page.getByLabel("时区").selectOption({ label: "+08:00 北京、上海" });

    for (const [name, reason] of [
      ["\u200b\u3164", "昵称：至少需要一个可见字符。"],
      ["a\tb", "昵称：不能包含制表符等控制字符。"],
    ]) {
      await page.getByLabel("昵称").fill(name);
      await save(page);
      await expect(page.getByRole("alert")).toHaveText(reason);
    }
    await page.getByLabel("昵称").fill("早起");
    await save(page);
    await expect(page.getByRole("status")).toHaveText("已保存。");
    expect((await daybit.api("GET", "/v1/users/42")).zone).toBe("Asia/Shanghai");

    await page.goto(`${daybit.url}/?ask=soon`);
    await expect(page.getByRole("alert")).toHaveText("网址中“ask”的值有误。");
  });
});

test("a user chooses their reminder, where the track has one", async ({ page, daybit, launch }) => {
  const reminder = page.locator("select[name=remind_at]");
  await daybit.logIn(page, "42", "/settings");
  await expect(page.getByLabel("Name")).toBeVisible();
  await expect(reminder).toHaveCount(0);

  const reminding = await launch('notices.remind_at = "20:00"');
  await reminding.logIn(page, "42", "/settings");
  await expect(reminder.locator(":checked")).toHaveText("20:00 (default)");
  for (const [choice, saved] of [
    ["07:30", "07:30"],
    ["off", "off"],
    ["", null],
  ]) {
    await reminder.selectOption({ value: choice ?? "" });
    await save(page);
    const state = () => reminding.api("GET", "/v1/users/42");
    await expect.poll(async () => (await state()).remind_at ?? null).toBe(saved);
  }
});
