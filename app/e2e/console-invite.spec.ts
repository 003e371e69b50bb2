// Inviting people who have no account in any app.

import type { Browser, Page } from "@playwright/test";
import jsQR from "jsqr";
import { checkIn, confirmed, type Daybit, expect, hydrated, KEY, test } from "./daybit.js";

test.use({ config: "guests = false" });

const DAY_SECONDS = 86_400;
const shownLink = (page: Page) => page.locator("[data-sign-in-link]").inputValue();
const userId = (page: Page) => new URL(page.url()).searchParams.get("id") as string;

async function invite(page: Page, daybit: Daybit, name: string): Promise<void> {
  await page.goto(`${daybit.url}/admin/invite`);
  await page.getByLabel("Name", { exact: true }).fill(name);
  await page.keyboard.press("Enter");
}

/** Opens the link in another browser. */
async function onPhone(browser: Browser, link: string): Promise<Page> {
  const phone = await (await browser.newContext()).newPage();
  await phone.goto(link);
  return phone;
}

/** Reads the QR code from the pixels on the screen. */
async function scan(page: Page): Promise<string | undefined> {
  const picture = await page.getByRole("img", { name: "The link as a QR code" }).screenshot();
  const { pixels, width, height } = await page.evaluate(async (png) => {
    const image = new Image();
    image.src = `data:image/png;base64,${png}`;
    await image.decode();
    const { width, height } = image;
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context?.drawImage(image, 0, 0);
    return { pixels: [...(context?.getImageData(0, 0, width, height).data ?? [])], width, height };
  }, picture.toString("base64"));
  return jsQR(Uint8ClampedArray.from(pixels), width, height)?.data;
}

test("a person scans their code, checks in, and stays signed in", async ({
  page,
  daybit,
  browser,
}) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await daybit.openConsole(page);
  await invite(page, daybit, "<b>Gran</b>");
  await expect(page.locator("h1")).toContainText("<b>Gran</b>");
  await expect(page.locator("[data-local-link]")).toContainText("DAYBIT_PUBLIC_URL");
  const link = await shownLink(page);
  expect(await scan(page)).toBe(link);

  const context = await browser.newContext({ timezoneId: "Asia/Tokyo" });
  const phone = await context.newPage();
  await phone.goto(link);
  await hydrated(phone);
  await checkIn(phone).click();
  await confirmed(phone, "2026-08-07");
  expect(await daybit.api("GET", `/v1/users/${userId(page)}`)).toMatchObject({
    name: "<b>Gran</b>",
    zone: "Asia/Tokyo",
    checked_today: true,
  });
  const cookie = (await context.cookies()).find((cookie) => cookie.name === "daybit");
  const claims = JSON.parse(Buffer.from(cookie?.value.split(".")[1] ?? "", "base64url").toString());
  expect(claims.exp - claims.iat).toBeGreaterThan(399 * DAY_SECONDS);
});

test("withdrawing a link signs the person out, and a new one lets them back in", async ({
  page,
  daybit,
  browser,
}) => {
  await daybit.openConsole(page);
  await invite(page, daybit, "Gran");
  const lost = await shownLink(page);
  const phone = await onPhone(browser, lost);
  await hydrated(phone);

  await page.getByLabel("signs them out everywhere").check();
  await page.getByRole("button", { name: "Withdraw" }).click();
  await expect(page.locator("[data-news]")).toContainText("signed out everywhere");
  await phone.reload();
  await expect(phone.locator("h1")).toHaveText("Sign in again");
  await phone.goto(lost);
  await expect(phone.locator("h1")).toHaveText("That link does not work");

  await page.getByRole("link", { name: "Make a new link" }).click();
  await phone.goto(await shownLink(page));
  await hydrated(phone);
  await expect(phone.locator("header")).toContainText("Gran");
});

test("a form that is sent again makes one user for each name", async ({ page, daybit }) => {
  await daybit.openConsole(page);
  await page.goto(`${daybit.url}/admin/invite`);
  const key = await page.locator("[name=key]").inputValue();
  for (const name of ["Gran", "Gran", "Grandad"]) {
    await page.request.post(`${daybit.url}/admin/invite/send`, { form: { key, name } });
  }
  await invite(page, daybit, "Gran");
  await shownLink(page);
  await page.reload();

  const { users } = await daybit.api("GET", "/v1/users");
  const names = users.map((state: { name: string }) => state.name);
  expect(names.sort()).toEqual(["Gran", "Gran", "Grandad"]);
});

test("a name that cannot be used is kept, and makes nobody", async ({ page, daybit }) => {
  await daybit.openConsole(page);
  const long = "W".repeat(65);
  await invite(page, daybit, long);
  await expect(page.getByRole("alert")).toHaveText("Name: This takes at most 64 characters.");
  await expect(page.locator("[name=name]")).toHaveValue(long);
  await invite(page, daybit, " ");
  await expect(page.getByRole("alert")).toHaveText("Name: This cannot be empty.");
  expect((await daybit.api("GET", "/v1/users")).users).toEqual([]);
});

test("behind a proxy, the link has the public address", async ({ page, launch }) => {
  const daybit = await launch("", ["--public-url", "https://family.example/streaks"]);
  await daybit.api("POST", "/v1/users/42/check-ins");
  const headers = { Authorization: `Bearer ${KEY}` };
  const html = await (await page.request.get(`${daybit.url}/admin/link?id=42`, { headers })).text();
  expect(html).toContain('value="https://family.example/streaks/login?token=');
  expect(html).not.toContain("data-local-link");
});

test("there is no link for an unknown user, nor for a guest without “erase”", async ({
  page,
  launch,
}) => {
  const key = "tokens-0123456789abcdef0123456789abcdef";
  const daybit = await launch(`api_keys.desk = { key = "${key}", scopes = ["tokens"] }`);
  await daybit.api("POST", "/v1/users/guest-1/check-ins");
  const headers = { Authorization: `Bearer ${key}` };
  const status = async (method: string, path: string) => {
    const form = method === "POST" ? { sure: "on" } : undefined;
    return (await page.request.fetch(daybit.url + path, { method, headers, form })).status();
  };
  expect(await status("GET", "/admin/link?id=nobody")).toBe(404);
  expect(await status("GET", "/admin/link?id=guest-1")).toBe(403);
  expect(await status("POST", "/admin/link/withdraw?id=guest-1")).toBe(403);
});
