// <daybit-calendar> behaves as a host expects of an element. Here it is in the host's shadow DOM.

import type { RequestListener } from "node:http";
import type { Locator, Page } from "@playwright/test";
import { test as base, checkIn, confirmed, type Daybit, expect, gate, hydrated } from "./daybit.js";

interface Embedding {
  daybit: Daybit;
  listed: string;
  unlisted: string;
}

const test = base.extend<{ embedding: Embedding }>({
  embedding: async ({ launch, site }, use) => {
    let markup = "";
    const host: RequestListener = (_, response) =>
      response.setHeader("content-type", "text/html").end(markup);
    const listed = await site(host, "localhost");
    const unlisted = await site(host, "localhost");
    const daybit = await launch(`embed_origins = ["${listed}"]`);
    const { token } = await daybit.token("42");
    markup = `<!doctype html>
      <script>
        events = [];
        for (const type of ["daybit-check-in", "daybit-problem"])
          addEventListener(type, ({ detail }) => events.push(detail.code ?? detail.day));
      </script>
      <script src="${daybit.url}/embed.js"></script>
      <div><template shadowrootmode="open">
        <daybit-calendar token="${token}"></daybit-calendar>
      </template></div>`;
    await use({ daybit, listed, unlisted });
  },
});

const element = (page: Page): Locator => page.locator("daybit-calendar");

function setAttribute(page: Page, name: string, value: string): Promise<void> {
  return element(page).evaluate(
    (one, [name, value]) => one.setAttribute(name, value),
    [name, value],
  );
}

test("its looks change in place, and add nothing to the history", async ({ page, embedding }) => {
  await page.goto(embedding.listed);
  const frame = page.frameLocator("iframe");
  await hydrated(frame);
  await frame.getByRole("link", { name: "Previous month" }).click();
  const entries = await page.evaluate("history.length");

  await setAttribute(page, "theme", "dark");
  await setAttribute(page, "lang", "zh");
  await setAttribute(page, "week-start", "6");
  await expect(frame.getByRole("heading")).toHaveText("2026年7月");
  await expect(frame.getByRole("columnheader").first()).toHaveText("日");
  await expect(frame.locator("html")).toHaveCSS("color-scheme", "dark");
  await expect(frame.locator(".banner:visible")).toHaveText(/测试时钟/);
  await element(page).evaluate((one) => one.removeAttribute("lang"));
  await expect(frame.getByRole("heading")).toHaveText("July 2026");
  expect(await page.evaluate("history.length")).toBe(entries);

  await page.addStyleTag({ content: "body { --daybit-accent: rgb(0, 90, 200) }" });
  await expect(checkIn(frame)).toHaveCSS("background-color", "rgb(0, 90, 200)");
  await setAttribute(page, "hidden", "");
  await expect(element(page)).toBeHidden();
  await element(page).evaluate((one) => one.removeAttribute("hidden"));

  await checkIn(frame).click();
  await expect.poll(() => page.evaluate("events")).toEqual(["2026-08-07"]);
});

test("a host is told why the frame stays empty", async ({ page, embedding }) => {
  page.removeAllListeners("console");
  await page.goto(embedding.unlisted);
  await expect.poll(() => page.evaluate("events")).toEqual(["origin_not_listed"]);

  await page.route(/\/embed\?|icon\.svg/, (route) => route.fulfill({ status: 502, body: "down" }));
  await page.goto(embedding.listed);
  await expect.poll(() => page.evaluate("events")).toEqual(["unreachable"]);
});

test("a refusal of the old token does not outlast a renewal", async ({ page, embedding }) => {
  await page.goto(embedding.listed);
  const frame = page.frameLocator("iframe");
  await hydrated(frame);
  const old = await element(page).getAttribute("token");
  const held = gate();
  await page.route("**/v1/**", async (route) => {
    if (route.request().headers().authorization !== `Bearer ${old}`) return route.continue();
    await held.opened;
    await route.fulfill({ status: 401, json: { code: "unauthorized" } });
  });
  await checkIn(frame).click();
  const reread = page.waitForResponse(/\/v1\/me\?/);
  const renewed = await embedding.daybit.api("POST", "/v1/users/42/tokens", { expires_in: 999 });
  await setAttribute(page, "token", renewed.token);
  await reread;
  held.open();
  await confirmed(frame, "2026-08-07");
  await expect(frame.getByRole("alert")).toHaveCount(0);
  await expect.poll(() => page.evaluate("events")).toEqual(["2026-08-07"]);
});
