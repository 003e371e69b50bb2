// The console offers a named key all that it may use, and nothing that it may not.

import type { Page } from "@playwright/test";
import { expect, test } from "./daybit.js";

const USER_PAGES = ["/admin/user", "/admin/user/export"];
const GROUP_PAGES = ["/admin/groups", "/admin/group"];
const RULE_PAGES = [
  "/admin/codes",
  "/admin/days-off",
  "/admin/rules",
  "/admin/rules/catalog",
  "/admin/rules/draw",
  "/admin/rules/track",
  "/admin/stock",
];
const posts = (...paths: string[]) => paths.map((path) => `POST /admin/${path}`);

/** What each scope is offered, besides the first page and signing out. */
const OFFERED: Record<string, string[]> = {
  read: [
    ...USER_PAGES,
    ...GROUP_PAGES,
    ...RULE_PAGES,
    "/admin/search",
    "/admin/points",
    "/admin/points.csv",
    "/admin/board",
    "/admin/board.csv",
  ],
  check_in: USER_PAGES,
  adjust: [
    ...USER_PAGES,
    ...GROUP_PAGES,
    ...posts("groups/create", "group/save", "group/delete", "group/add", "group/remove"),
    ...posts("user/join", "user/leave"),
    "/admin/search",
    "/admin/user/undo",
    ...posts("user/correct", "user/adjust", "user/move", "user/boards", "user/undo"),
  ],
  erase: [...USER_PAGES, ...GROUP_PAGES, "/admin/search", ...posts("user/erase")],
  rules: [
    ...RULE_PAGES,
    ...posts("days-off", "days-off/delete", "rules/catalog", "rules/draw", "rules/track"),
    ...posts("codes/add", "codes/remove"),
  ],
  operate: [
    "/admin/import",
    "/admin/webhooks",
    ...posts("import/upload", "import/undo", "webhooks", "send-now"),
  ],
  tokens: ["/admin/invite", ...posts("invite/send")],
  metrics: [],
};

const keyOf = (scope: string) => `${scope}-0123456789abcdef0123456789abcdef`;

/** Where each link, and each button that can be pressed, leads. */
function controls(page: Page): Promise<{ method: string; url: string }[]> {
  return page.evaluate(() => {
    const links = [...document.querySelectorAll<HTMLAnchorElement>("a[href]")];
    const buttons = [...document.querySelectorAll<HTMLButtonElement>("button:enabled")];
    return [
      ...links.map((link) => ({ method: "get", url: link.href })),
      ...buttons.map((button) => {
        const form = button.form as HTMLFormElement;
        const action = button.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
        const url = new URL(action, location.href);
        if (form.method === "get") url.search = url.pathname.includes("rules") ? "id=new" : "id=42";
        return { method: form.method, url: url.href };
      }),
    ];
  });
}

for (const [scope, offered] of Object.entries(OFFERED)) {
  test(`every control that a key with “${scope}” sees works`, async ({ page, launch, site }) => {
    const receiver = await site((_, response) => response.writeHead(400).end());
    const daybit = await launch(`
      api_keys.staff = { key = "${keyOf(scope)}", scopes = ["${scope}"] }
      items.voucher = { codes = true, warn_at = 1 }
      draws.wheel = { prizes = [{ weight = 1, gives = 1 }] }
      webhooks = [{ url = "${receiver}", secret = "whsec_${"A".repeat(44)}" }]`);
    await daybit.api("POST", "/v1/users/42/check-ins");
    await daybit.api("PUT", "/v1/groups/class");
    await daybit.api("PUT", "/v1/groups/class/members/42");
    await daybit.api("POST", "/v1/days-off", { from: "2026-09-01", to: "2026-09-01", reason: "a" });
    await daybit.api("POST", "/v1/items/voucher/codes", { codes: ["A1"] });
    const failing = async () => (await daybit.api("GET", "/v1/operations")).webhooks[0].failing;
    await expect.poll(failing).toBe(1);
    await page.goto(`${daybit.url}/admin`);
    await page.locator("[name=key]").fill(keyOf(scope));
    await page.keyboard.press("Enter");
    await expect(page.getByRole("button", { name: "Sign out" })).toBeVisible();
    const sees = ["read", "operate"].includes(scope) ? 1 : 0;
    await expect(page.locator("[role=alert][data-failing-webhook]")).toHaveCount(sees);
    const seesStock = ["read", "rules"].includes(scope) ? 1 : 0;
    await expect(page.locator("[data-stock-alert]")).toHaveCount(seesStock);

    const found = new Set(["/admin", "POST /admin/sign-out"]);
    const unread = [`${daybit.url}/admin`];
    for (const address of unread) {
      await page.goto(address);
      for (const { method, url } of await controls(page)) {
        const name = (method === "post" ? "POST " : "") + new URL(url).pathname;
        if (found.has(name)) continue;
        found.add(name);
        // An empty form changes nothing, and is refused for its scope before it is read.
        const answer = await page.request.fetch(url, { method, maxRedirects: 0 });
        expect(answer.status(), name).not.toBe(403);
        if (method === "get" && answer.headers()["content-type"].includes("html")) unread.push(url);
      }
    }

    expect([...found].slice(2).sort()).toEqual([...offered].sort());
  });
}
