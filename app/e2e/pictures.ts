// Retakes the pictures in docs/. With PICTURES set to a folder, it also leaves every page there,
// for review.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import type { BrowserContextOptions, Page } from "@playwright/test";
import { BINARY, checkIn, DAY_MS, day, expect, hydrated, test } from "./daybit.js";

const DOCS = join(import.meta.dirname, "../../docs/pictures");
const DESKTOP = { viewport: { width: 1040, height: 916 } };
const PHONE = {
  viewport: { width: 390, height: 844 },
  isMobile: true,
  hasTouch: true,
  deviceScaleFactor: 2,
};

test("pictures", async ({ browser, launch }) => {
  const daybit = await launch("", []);
  execFileSync(BINARY, ["demo", "--sample-rules", "--users", "400"], { env: daybit.env });
  const { today } = await daybit.api("GET", "/v1/users/demo-1");
  const ago = (count: number) =>
    new Date(Date.parse(today) - count * DAY_MS).toISOString().slice(0, 10);
  for (const { daysAgo, status } of [
    { daysAgo: 7, status: "missed" },
    { daysAgo: 12, status: "missed" },
    { daysAgo: 16, status: "frozen" },
  ]) {
    await daybit.api("PUT", `/v1/users/demo-1/days/${ago(daysAgo)}`, {
      status,
      reason: "for the picture",
    });
  }
  await daybit.api("POST", "/v1/users/demo-1/make-ups", { day: ago(12) });

  // Early in a month, that is the one before.
  const monthOfGap = `${daybit.url}/calendar/${ago(7).slice(0, 7)}`;
  const open = async (options: BrowserContextOptions): Promise<Page> => {
    const context = await browser.newContext({ reducedMotion: "reduce", ...options });
    const page = await context.newPage();
    await daybit.open(page, "demo-1");
    await page.goto(monthOfGap);
    await hydrated(page);
    return page;
  };
  const desktop = await open(DESKTOP);
  await day(desktop, ago(7)).hover();
  await desktop.screenshot({ path: join(DOCS, "calendar.png") });
  const phone = await open({ ...PHONE, locale: "zh-CN", colorScheme: "dark" });
  await phone.screenshot({ path: join(DOCS, "phone.png") });
  await daybit.openConsole(desktop);

  const folder = process.env.PICTURES;
  if (!folder) return;
  const small = await open({
    ...PHONE,
    viewport: { width: 320, height: 640 },
    deviceScaleFactor: 1,
  });
  const light = await open({ ...PHONE, deviceScaleFactor: 1 });
  await daybit.openConsole(small);
  await daybit.openConsole(phone);
  for (const [size, page] of Object.entries({ desktop, phone, small, light })) {
    const paths = [
      "/calendar/2026",
      "/history",
      "/leaderboard",
      "/settings",
      "/wallet",
      "/?track=festival",
      "/?track=lessons",
      "/?track=gym",
      "/calendar/2026?track=lessons",
      "/admin/days-off",
      "/admin/user?id=demo-1&track=gym",
      "/nowhere",
      "/admin",
      "/admin/points",
      "/admin/rules",
      "/admin/rules/track?id=festival",
      "/admin/rules/catalog",
      "/admin/user?id=demo-1",
      "/",
    ];
    for (const path of paths) {
      await page.goto(daybit.url + path);
      await page.screenshot({
        path: join(folder, `${size}${path.replace(/\W/g, "-")}.png`),
        fullPage: true,
      });
    }
  }
  await light.goto(monthOfGap);
  await hydrated(light);
  await day(light, ago(7)).tap();
  // A new question takes no taps for a moment.
  await expect(light.locator("[data-do=make-up]")).toBeEnabled();
  await light.screenshot({ path: join(folder, "asking.png") });
  await checkIn(light).tap();
  await expect(light.getByRole("status")).toContainText("Checked in");
  await light.screenshot({ path: join(folder, "celebrating.png") });
});
