// Who is signed in, and what happens when that changes.

import type { Page } from "@playwright/test";
import { checkIn, confirmed, type Daybit, days, expect, hydrated, streak, test } from "./daybit.js";

const SIGN_IN_URL = "https://app.example/sign-in?to=streaks";
test.use({ config: `guests = true\nsign_in_url = "${SIGN_IN_URL}"` });

const viewer = (page: Page) => page.getByRole("link", { name: "Signed in as" });
const button = (page: Page, name: string) => page.getByRole("button", { name });

/** Makes the page a guest with a streak of 3, and returns their id. */
async function guestWithDays(page: Page, daybit: Daybit): Promise<string> {
  await page.goto(daybit.url);
  await expect(viewer(page)).toHaveText("Guest");
  await viewer(page).click();
  const id = await page.locator("[data-user-id]").innerText();
  await daybit.give(id, days("2026-08-05", "2026-08-07"));
  return id;
}

test("a sign-in that has ended says so, and never becomes a guest unasked", async ({
  page,
  daybit,
}) => {
  const { url } = await daybit.api("POST", "/v1/users/42/tokens", { expires_in: 4 });
  await page.goto(url);
  await expect(viewer(page)).toHaveText("42");
  await expect.poll(async () => (await page.reload())?.status(), { intervals: [500] }).toBe(401);
  await expect(page.getByRole("alert")).toContainText("Your sign-in has ended");
  await expect(page.getByRole("link", { name: "Sign in" })).toHaveAttribute("href", SIGN_IN_URL);
  await button(page, "Start over as a new guest").click();
  await expect(viewer(page)).toHaveText("Guest");
});

test("a page that outlives its sign-in says so, and saves the click after the next", async ({
  page,
  daybit,
}) => {
  const { url } = await daybit.api("POST", "/v1/users/42/tokens", { expires_in: 8 });
  await page.goto(url);
  await hydrated(page);
  const status = async () => (await page.request.get(`${daybit.url}/v1/me`)).status();
  await expect.poll(status, { intervals: [500], timeout: 20_000 }).toBe(401);

  await checkIn(page).click();
  const alert = page.getByRole("alert");
  await expect(alert).toContainText("Your check-in for August 7 was not saved");
  await expect(alert).toContainText("Your sign-in has ended");
  await expect(alert.getByRole("link", { name: "Sign in" })).toHaveAttribute("href", SIGN_IN_URL);

  await daybit.open(page, "42");
  await confirmed(page, "2026-08-07");
});

for (const javaScriptEnabled of [true, false]) {
  test.describe(`with scripts ${javaScriptEnabled ? "on" : "off"}`, () => {
    test.use({ javaScriptEnabled });

    test("a write is refused once another tab has signed in as someone else", async ({
      page,
      context,
      daybit,
    }) => {
      await (javaScriptEnabled ? daybit.open(page, "a") : daybit.logIn(page, "a"));
      const settings = await context.newPage();
      await settings.goto(`${daybit.url}/settings`);
      await daybit.logIn(await context.newPage(), "b");

      await checkIn(page).click();
      await settings.getByLabel("Name").fill("A");
      await button(settings, "Save").click();
      for (const tab of [page, settings]) {
        await expect(tab.getByRole("alert")).toContainText("signed in as someone else");
      }
      expect((await daybit.api("GET", "/v1/users")).users).toEqual([]);
    });
  });
}

test("starting over as a guest does not sign out someone who signed in since", async ({
  page,
  context,
  daybit,
}) => {
  await context.addCookies([{ name: "daybit", value: "spent", url: daybit.url }]);
  await page.goto(daybit.url);
  await daybit.logIn(await context.newPage(), "b");

  await page.getByRole("checkbox").check();
  await button(page, "Start over as a new guest").click();
  await expect(page.getByRole("alert")).toContainText("signed in as someone else");
  await page.goto(`${daybit.url}/logout?lang=en`);
  await expect(viewer(page)).toHaveText("b");
});

test("a guest keeps their days through a bad link, and is asked before a good one", async ({
  page,
  daybit,
}) => {
  const guest = await guestWithDays(page, daybit);
  await daybit.api("PUT", "/v1/tracks/fair", {});
  const gift = { points: 10, freezes: 1, reason: "A gift" };
  await daybit.api("POST", `/v1/users/${guest}/adjustments?track=fair`, gift);
  await page.goto(`${daybit.url}/login?token=spent`);
  await expect(page.getByRole("alert")).toContainText("expired or is not valid");
  await expect(page.getByRole("button")).toHaveCount(0);
  const signOut = await page.request.post(`${daybit.url}/logout`);
  expect(await signOut.text()).toContain("Sign out and lose these days");

  await daybit.give("42", ["2026-08-07"]);
  await daybit.logIn(page, "42");
  await expect(page.getByRole("button")).toHaveText([/bring these days/, /lose these days/]);
  await expect(page.locator("[data-lost]")).toContainText("10 points, 1 freeze");
  await expect(page.locator("#terms")).toContainText("cards and items");
  await page.getByRole("link", { name: "Stay a guest" }).click();
  await expect(streak(page)).toHaveText("3");

  await daybit.logIn(page, "42");
  await button(page, "Sign in and lose these days").click();
  await expect(viewer(page)).toHaveText("42");
  await expect(streak(page)).toHaveText("1");
});

test("a guest brings their days to a new account, unpaid, and can sign out of it", async ({
  page,
  daybit,
}) => {
  await guestWithDays(page, daybit);
  await daybit.logIn(page, "42", "/calendar/2026-08");
  await button(page, "Sign in and bring these days").click();
  await expect(page).toHaveURL(`${daybit.url}/calendar/2026-08`);
  await expect(page.locator("[data-news]")).toContainText("3 days brought along");
  expect((await daybit.api("GET", "/v1/users")).users).toMatchObject([
    { user: "42", points: 0, streak: { current: 3 } },
  ]);

  await viewer(page).click();
  await button(page, "Sign out").click();
  await expect(viewer(page)).toHaveText("Guest");
});

test("a guest brings their days to an account that has some, but no made-up one", async ({
  page,
  daybit,
}) => {
  const guest = await guestWithDays(page, daybit);
  await daybit.api("POST", `/v1/users/${guest}/make-ups`, { day: "2026-08-01" });
  await daybit.give("42", days("2026-08-02", "2026-08-05"));
  await daybit.api("POST", "/v1/users/42/adjustments", { points: 25, reason: "A gift" });
  await daybit.logIn(page, "42");
  await expect(page.locator("#terms")).toContainText("This account has days of its own");
  await button(page, "Sign in and bring these days").click();
  await expect(page.locator("[data-news]")).toContainText("2 days brought along");
  await expect(streak(page)).toHaveText("6");
  expect((await daybit.api("GET", "/v1/users")).users).toMatchObject([{ user: "42", points: 25 }]);

  await page.goto(`${daybit.url}/history`);
  await expect(page.locator("[data-event='days.imported']").first()).toContainText(
    "Brought 2 days from your time as a guest",
  );
  expect(await page.content()).not.toContain(guest);
});

test.describe("with scripts off and no zone", () => {
  test.use({ javaScriptEnabled: false });

  test("the page names the zone in use, and files a click only under its day", async ({
    page,
    daybit,
  }) => {
    await page.goto(daybit.url);
    await daybit.at("2026-08-08T00:00:05Z");
    await checkIn(page).click();
    await expect(page.getByRole("alert")).toContainText("The day has changed");
    await expect(streak(page)).toHaveText("0");
    await checkIn(page).click();
    await confirmed(page, "2026-08-08");

    const notice = page.getByRole("link", { name: "Your days follow UTC time" });
    await notice.click();
    await page.getByLabel("Time zone").selectOption("Europe/Paris");
    await button(page, "Save").click();
    await page.getByRole("link", { name: "Calendar" }).click();
    await expect(streak(page)).toHaveText("1");
    await expect(notice).toHaveCount(0);
  });
});
