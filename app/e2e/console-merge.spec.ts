// Staff merge two users, once they have seen both.

import type { Page } from "@playwright/test";
import { press } from "./console-shop.js";
import { type Daybit, days, expect, test } from "./daybit.js";

const OLD = "old & <b>1</b>";
const OLD_PATH = `/v1/users/${encodeURIComponent(OLD)}`;
const keyOf = (name: string) => `${name}-0123456789abcdef0123456789abcdef`;

test.use({
  javaScriptEnabled: false,
  config: `
    items.pin = { title = "Pin" }
    tracks.gym = { title = "Gym" }
    tracks.unused = {}
    api_keys.adjust = { key = "${keyOf("adjust")}", scopes = ["adjust"] }
    api_keys.erase = { key = "${keyOf("erase")}", scopes = ["erase"] }
    api_keys.both = { key = "${keyOf("both")}", scopes = ["adjust", "erase"] }`,
});

test.beforeEach(async ({ daybit }) => {
  await daybit.give("42", days("2026-08-05", "2026-08-06"));
  await daybit.api("POST", "/v1/users/42/check-ins");
  await daybit.give(OLD, days("2026-08-01", "2026-08-05"));
  await daybit.api("POST", `${OLD_PATH}/check-ins?track=gym`);
  await daybit.api("POST", `${OLD_PATH}/adjustments`, {
    points: 7,
    items: { pin: 2 },
    reason: "a",
  });
  await daybit.api("PATCH", `${OLD_PATH}/settings`, { name: "Night owl" });
});

async function compare(page: Page, daybit: Daybit, other: string): Promise<void> {
  await page.goto(`${daybit.url}/admin/user?id=42`);
  await page.getByLabel("The other user's id").fill(other);
  await press(page, "Compare");
}

async function confirm(page: Page): Promise<void> {
  await page.getByLabel("A merge cannot be undone").check();
  await press(page, "Merge");
}

const cells = (page: Page, group: string, label: string) =>
  page.locator(`tbody${group} tr`, { hasText: label }).locator("td");

test("both users are shown, and then one has the days and balances of both", async ({
  page,
  daybit,
}) => {
  await daybit.openConsole(page);
  await compare(page, daybit, OLD);
  await expect(page.locator("[data-fate]")).toHaveText(["Is kept42", `Is erased${OLD}`]);
  await expect(cells(page, "[data-account]", "Name")).toHaveText(["–", "Night owl"]);
  await expect(cells(page, "[data-account]", "Points")).toHaveText(["10", "7"]);
  await expect(cells(page, "[data-account]", "Items")).toHaveText(["–", "2 × Pin"]);
  await expect(cells(page, "[data-track=default]", "Streak")).toHaveText(["3 days", "0 days"]);
  await expect(cells(page, "[data-track=default]", "Total")).toHaveText(["3 days", "5 days"]);
  await expect(cells(page, "[data-track=gym]", "Streak")).toHaveText(["–", "1 day"]);
  await expect(page.locator("[data-track=unused]")).toHaveCount(0);
  expect((await daybit.api("GET", OLD_PATH)).points).toBe(7);

  await confirm(page);
  await expect(page.getByRole("status")).toHaveText(
    `“${OLD}” has been merged into this user, which added 5 days.`,
  );
  await expect(page.locator("[data-stat=current] dd")).toHaveText("7");
  await expect(page.locator("[data-stat=points] dd")).toHaveText("17");
  await expect(page.locator("[data-event='user.merged']")).toBeVisible();
  expect((await daybit.api("GET", "/v1/users")).users).toHaveLength(1);
});

test("the other one can be kept instead", async ({ page, daybit }) => {
  await daybit.openConsole(page);
  await compare(page, daybit, OLD);
  await page.getByRole("link", { name: "Swap them" }).click();
  await expect(page.locator("[data-fate]")).toHaveText([`Is kept${OLD}`, "Is erased42"]);
  await confirm(page);
  expect((await daybit.api("GET", "/v1/users")).users).toMatchObject([{ user: OLD, points: 17 }]);
});

test("an id that is nobody's, or the same, is refused and stays in its field", async ({
  page,
  daybit,
}) => {
  await daybit.openConsole(page);
  for (const [other, why] of [
    ["43", "No user has exactly this id"],
    ["x".repeat(129), "No user has exactly this id"],
    ["42", "this user's own id"],
  ]) {
    await compare(page, daybit, other);
    await expect(page.getByRole("alert")).toContainText(why);
    await expect(page.getByLabel("The other user's id")).toHaveValue(other);
  }
});

test("nobody is merged without the tick, or into a user who has been erased since", async ({
  page,
  daybit,
}) => {
  await daybit.openConsole(page);
  await compare(page, daybit, OLD);
  const unticked = await page.request.post(page.url(), { form: {} });
  expect(await unticked.text()).toContain("Tick the box");

  await daybit.api("DELETE", "/v1/users/42");
  await confirm(page);
  await expect(page.getByRole("alert")).toContainText("has been erased since");
  expect((await daybit.api("GET", "/v1/users")).users).toMatchObject([{ user: OLD, points: 7 }]);
});

test("a guest brings only days, and cannot be the one who is kept", async ({ page, daybit }) => {
  await daybit.give("guest-1", ["2026-08-04"]);
  await daybit.openConsole(page);
  await compare(page, daybit, "guest-1");
  await expect(page.getByText("Their balances are written off")).toBeVisible();
  await expect(page.getByRole("link", { name: "Swap them" })).toHaveCount(0);
  await page.goto(`${daybit.url}/admin/user/merge?id=guest-1&from=42`);
  await expect(page.getByRole("alert")).toContainText("Nobody can be merged into a guest");
  await expect(page.getByLabel("The other user's id")).toHaveCount(0);
});

test("a merge needs both of the scopes adjust and erase", async ({ page, daybit }) => {
  const address = `${daybit.url}/admin/user/merge?id=42&from=${encodeURIComponent(OLD)}`;
  for (const [name, lacking] of [
    ["adjust", "erase"],
    ["erase", "adjust"],
  ]) {
    await page.setExtraHTTPHeaders({ Authorization: `Bearer ${keyOf(name)}` });
    await page.goto(`${daybit.url}/admin/user?id=42`);
    await expect(page.getByRole("heading", { name: "Ledger" })).toBeVisible();
    await expect(page.getByLabel("The other user's id")).toHaveCount(0);
    await page.goto(address);
    await expect(page.getByRole("alert")).toContainText(`lacks the scope “${lacking}”`);
    const headers = { Authorization: `Bearer ${keyOf(name)}` };
    expect((await page.request.post(address, { headers, form: { sure: "on" } })).status()).toBe(
      403,
    );
  }

  await page.setExtraHTTPHeaders({ Authorization: `Bearer ${keyOf("both")}` });
  await compare(page, daybit, OLD);
  await confirm(page);
  await expect(page.locator("[data-event='user.merged']")).toContainText("by the key both");
});
