import {
  checkIn,
  confirmed,
  day,
  days,
  downloadJson,
  expect,
  gate,
  hydrated,
  streak,
  test,
} from "./daybit.js";

test.describe("with scripts off", () => {
  test.use({ javaScriptEnabled: false });

  test("check-in, make-up and paging are plain forms and links", async ({ page, daybit }) => {
    await page.goto(daybit.url);
    await day(page, "2026-08-07").click();
    await expect(streak(page)).toHaveText("1");
    await day(page, "2026-08-06").click();
    await expect(page.locator("[data-preview]")).toHaveText("2");
    await expect(streak(page)).toHaveText("1");
    await page.getByRole("button", { name: "Make up", exact: true }).click();
    await expect(streak(page)).toHaveText("2");
    await page.getByRole("link", { name: "Previous month" }).click();
    await expect(page).toHaveURL(`${daybit.url}/calendar/2026-07`);
  });
});

test("hydration moves nothing", async ({ page, daybit }) => {
  const held = gate();
  await page.route("**/*.wasm", (route) => held.opened.then(() => route.continue()));
  await daybit.give("42", days("2026-08-01", "2026-08-05"));
  const { url } = await daybit.token("42");
  await page.goto(url, { waitUntil: "domcontentloaded" });
  const boxes = () =>
    page
      .locator(".calendar *")
      .evaluateAll((all) => all.map((one) => JSON.stringify(one.getBoundingClientRect())));
  const before = await boxes();
  held.open();
  await hydrated(page);
  expect(await boxes()).toEqual(before);
});

test("months change in place, with their URLs and the back button, into the archive", async ({
  page,
  daybit,
}) => {
  await daybit.give("42", ["2026-05-05", "2026-07-07"]);
  await daybit.api("POST", "/v1/archive");
  await daybit.open(page, "42");
  await page.evaluate(() => Reflect.set(window, "sameDocument", true));
  for (let clicks = 0; clicks < 3; clicks++) {
    await page.getByRole("link", { name: "Previous month" }).click();
  }
  await expect(page).toHaveURL(`${daybit.url}/calendar/2026-05`);
  await confirmed(page, "2026-05-05");
  await expect(page.locator("[data-month-count]")).toHaveText("1");
  await page.goBack();
  await expect(page).toHaveTitle("June 2026 · daybit");
  expect(await page.evaluate(() => Reflect.get(window, "sameDocument"))).toBe(true);
});

test("the year and the history show what was checked and earned", async ({ page, daybit }) => {
  await daybit.give("42", days("2026-02-01", "2026-02-28"));
  await daybit.open(page, "42");
  await checkIn(page).click();
  await confirmed(page, "2026-08-07");
  await page.getByRole("link", { name: "Year" }).click();
  await expect(page.locator("[data-month-total='2026-02']")).toHaveText("28 days");
  await page.getByRole("link", { name: "Points" }).click();
  await expect(page.locator("[data-event]")).toHaveText([
    /Checked in.*\+10 points/,
    /Imported 28 days/,
  ]);
});

test("settings change the name, the day start, the week and the language", async ({
  page,
  daybit,
}) => {
  await daybit.logIn(page, "42", "/settings");
  await page.getByLabel("Name").fill("<i>Me</i>");
  await page.getByLabel("A new day starts at").selectOption("04:00");
  await page.getByLabel("First day of the week").selectOption("Sunday");
  await page.getByLabel("Language").selectOption("简体中文");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("status")).toHaveText("已保存。");
  const exported = await downloadJson(page, page.getByRole("link", { name: "导出数据" }));
  expect(exported).toMatchObject({
    name: "<i>Me</i>",
    day_start: "04:00",
  });
  await page.goto(daybit.url);
  await expect(page.getByRole("columnheader").first()).toHaveText("日");
});

test("a guest carries their streak to another device, then deletes it", async ({
  page,
  daybit,
  browser,
}) => {
  await page.goto(daybit.url);
  await checkIn(page).click();
  await confirmed(page, "2026-08-07");
  await page.getByRole("link", { name: "Settings" }).click();
  await page.getByRole("button", { name: "Make a private link" }).click();
  const other = await browser.newPage();
  await other.goto(await page.locator("[data-private-link]").inputValue());
  await expect(streak(other)).toHaveText("1");

  await page.getByLabel("I understand").check();
  await page.getByRole("button", { name: "Delete my data" }).click();
  await expect(page.locator("[data-news]")).toContainText("Your data has been deleted.");
  await expect(streak(page)).toHaveText("0");
  await page.reload();
  await expect(page.locator("[data-news]")).toHaveCount(0);
  await other.reload();
  await expect(streak(other)).toHaveText("0");
});

test.describe("in Chinese", () => {
  test.use({ locale: "zh-CN" });

  test("the calendar and its errors follow Accept-Language, and can be switched", async ({
    page,
    daybit,
  }) => {
    await daybit.open(page, "42");
    await expect(page.getByRole("heading")).toHaveText("2026年8月");
    await daybit.at("2026-08-08T00:00:05Z");
    await page.getByRole("button", { name: "2026年8月7日星期五：今天，尚未签到" }).click();
    await expect(page.getByRole("alert")).toHaveText(
      "8月7日的签到未保存。日期已变更，请重新签到。",
    );
    await page.getByRole("link", { name: "English" }).click();
    await page.getByRole("link", { name: "Ranking" }).click();
    await expect(page.getByRole("heading")).toHaveText("Leaderboard");
  });
});
