// daybit is on 127.0.0.1 and the host page on localhost, which a browser takes for two sites.

import { type RequestListener, request } from "node:http";
import type { Page } from "@playwright/test";
import { checkIn, confirmed, day, expect, gate, hydrated, streak, test } from "./daybit.js";

test.use({
  launchOptions: {
    executablePath: process.env.CHROMIUM,
    args: ["--test-third-party-cookie-phaseout"],
  },
});

function hostPage(markup: () => string): RequestListener {
  return (_, response) => {
    const listen = `events = []; for (const type of ["daybit-check-in", "daybit-problem"])
      addEventListener(type, ({ detail }) => events.push(detail.code ?? detail.state.user))`;
    response
      .setHeader("content-type", "text/html")
      .end(`<!doctype html><script>${listen}</script>${markup()}`);
  };
}

async function setToken(page: Page, token: string): Promise<void> {
  const element = page.locator("daybit-calendar");
  await element.evaluate((one, token) => Reflect.set(one, "token", token), token);
}

test("one script and one element put the calendar in another site", async ({
  page,
  launch,
  site,
  context,
}) => {
  let markup = "";
  const host = hostPage(() => markup);
  const listed = await site(host, "localhost");
  const unlisted = await site(host, "localhost");
  const daybit = await launch(`embed_origins = ["${listed}"]`);
  await daybit.give("second", ["2026-08-05", "2026-08-06"]);
  const { token } = await daybit.token("first");
  markup = `<script src="${daybit.url}/embed.js"></script>
    <daybit-calendar token="${token}" lang="zh"
      style="width: 380px; --daybit-accent: rgb(0, 90, 200)"></daybit-calendar>`;
  await page.goto(listed);
  const frame = page.frameLocator("iframe");
  await hydrated(frame);
  await expect(frame.getByRole("heading")).toHaveText("2026年8月");
  await expect(checkIn(frame)).toHaveCSS("background-color", "rgb(0, 90, 200)");
  const inner = await frame
    .locator("body")
    .evaluate((body) => Math.ceil(body.getBoundingClientRect().height));
  await expect(page.locator("iframe")).toHaveCSS("height", `${inner}px`);

  // A token that is renewed while a click is in flight loses neither the click nor its event.
  const held = gate();
  await page.route("**/check-ins", (route) => held.opened.then(() => route.continue()));
  await checkIn(frame).click();
  const reread = page.waitForResponse(/\/v1\/me\?/);
  const renewed = await daybit.api("POST", "/v1/users/first/tokens", { expires_in: 999 });
  await setToken(page, renewed.token);
  await reread;
  held.open();
  await confirmed(frame, "2026-08-07");
  const second = await daybit.token("second");
  await setToken(page, second.token);
  await expect(streak(frame)).toHaveText("2");
  await setToken(page, "expired");
  await expect(frame.getByRole("alert")).toContainText("尚未登录");
  await expect.poll(() => page.evaluate("events")).toEqual(["first", "unauthorized"]);
  expect(await context.cookies()).toEqual([]);

  const callAsUser = () =>
    page.evaluate(
      ({ url, token }) =>
        fetch(`${url}/v1/me`, { headers: { Authorization: `Bearer ${token}` } }).then(
          ({ status }) => status,
          () => "blocked",
        ),
      { url: daybit.url, token },
    );
  expect(await callAsUser()).toBe(200);
  page.removeAllListeners("console");
  const refusal = page.waitForEvent("console", (message) =>
    message.text().includes("frame-ancestors"),
  );
  await page.goto(unlisted);
  await refusal;
  expect(await callAsUser()).toBe("blocked");
});

const SUB_PATH = "/apps/streaks";

for (const treatment of ["strips", "keeps"]) {
  test(`it works under a sub-path, behind a proxy that ${treatment} it`, async ({
    page,
    launch,
    site,
  }) => {
    let upstream = "";
    let markup = "";
    const proxy = await site((incoming, outgoing) => {
      const { url = "", method, headers } = incoming;
      if (!url.startsWith(`${SUB_PATH}/`)) {
        outgoing.writeHead(404).end();
        return;
      }
      const path = treatment === "strips" ? url.slice(SUB_PATH.length) : url;
      const forwarded = request(upstream + path, { method, headers }, (answer) => {
        outgoing.writeHead(answer.statusCode ?? 502, answer.headers);
        answer.pipe(outgoing);
      });
      forwarded.on("error", () => outgoing.destroy());
      incoming.pipe(forwarded);
    });
    const base = proxy + SUB_PATH;
    const serveMarkup = hostPage(() => markup);
    const host = await site(serveMarkup, "localhost");
    const daybit = await launch(`embed_origins = ["${host}"]`, [
      "--test-clock",
      "--public-url",
      base,
    ]);
    upstream = daybit.url;
    const failed: string[] = [];
    page.on("response", (response) => {
      if (response.status() >= 400 && response.url().startsWith(proxy)) failed.push(response.url());
    });

    await daybit.open(page, "42");
    await day(page, "2026-08-07").click();
    await confirmed(page, "2026-08-07");
    await page.getByRole("link", { name: "Previous month" }).click();
    await expect(page).toHaveURL(`${base}/calendar/2026-07`);
    await page.getByRole("link", { name: "Settings" }).click();
    await page.getByRole("button", { name: "Save" }).click();
    await expect(page).toHaveURL(`${base}/settings?saved`);

    // The token is assigned before the element is defined.
    const { token } = await daybit.token("42");
    markup = `<daybit-calendar></daybit-calendar>
      <script>document.querySelector("daybit-calendar").token = "${token}"</script>
      <script defer src="${base}/embed.js"></script>`;
    await page.goto(host);
    await expect(streak(page.frameLocator("iframe"))).toHaveText("1");
    const other = await daybit.token("43");
    await setToken(page, other.token);
    await expect(day(page.frameLocator("iframe"), "2026-08-07")).toHaveAttribute(
      "data-status",
      "open",
    );
    expect(failed).toEqual([]);
  });
}

test("it recovers from a failed first load, in its host's language", async ({
  page,
  launch,
  site,
  context,
}) => {
  let markup = "";
  const host = await site(hostPage(() => markup));
  const daybit = await launch(`embed_origins = ["${host}"]`);
  await context.addCookies([{ name: "daybit_look", value: "lang=zh", url: daybit.url }]);
  const { token } = await daybit.token("42");
  markup = `<script src="${daybit.url}/embed.js"></script>
    <daybit-calendar token="${token}"></daybit-calendar>`;
  await page.route(/\/(embed\?|icon\.svg)/, (route) => route.abort());
  await page.goto(host);
  await expect.poll(() => page.evaluate("events")).toEqual(["unreachable"]);

  await page.unrouteAll();

  const frame = page.frameLocator("iframe");
  await expect(frame.getByRole("heading")).toHaveText("August 2026", { timeout: 20_000 });
  expect(await page.evaluate("events")).toEqual(["unreachable"]);
});

for (const track of ["sprnig", "Spring 2026"]) {
  test(`the mistyped track “${track}” is reported as unknown`, async ({ page, launch, site }) => {
    let markup = "";
    const host = await site(hostPage(() => markup));
    const daybit = await launch(`embed_origins = ["${host}"]`);
    const { token } = await daybit.token("42");
    markup = `<script src="${daybit.url}/embed.js"></script>
      <daybit-calendar token="${token}" track="${track}"></daybit-calendar>`;
    await page.goto(host);
    await expect(page.frameLocator("iframe").getByRole("alert")).toContainText("no such check-in");
    await expect.poll(() => page.evaluate("events[0]")).toBe("unknown_track");
  });
}
