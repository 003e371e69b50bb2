// Groups in the console.

import type { Page } from "@playwright/test";
import { checkIn, confirmed, expect, hydrated, test } from "./daybit.js";

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
const follow = (page: Page, name: string) => page.getByRole("link", { name, exact: true }).click();

test("a family is set up in the console alone", async ({ page, launch, browser }) => {
  const daybit = await launch("guests = false");
  await daybit.openConsole(page);
  await follow(page, "Groups");
  await page.getByLabel("Group id").fill("family");
  await page.getByLabel("Group name").fill("Our family");
  await page.getByLabel("Members see the group").check();
  await press(page, "Make it");

  await follow(page, "Invite a new person");
  const links = [];
  for (const name of ["Gran", "Grandad"]) {
    await page.getByLabel("Name", { exact: true }).fill(name);
    await press(page, "Make their link");
    links.push(await page.locator("[data-sign-in-link]").inputValue());
    await follow(page, "Invite another person");
  }

  const phone = await (await browser.newContext()).newPage();
  expect((await phone.goto(daybit.url))?.status()).toBe(401);
  await phone.goto(links[0] as string);
  await hydrated(phone);
  await checkIn(phone).click();
  await confirmed(phone, "2026-08-07");
  await phone.goto(`${daybit.url}/groups/family`);
  await expect(phone.locator("main")).toContainText("Grandad");

  await page.goto(`${daybit.url}/admin/group?id=family`);
  await expect(page.locator("[data-member]")).toHaveCount(2);
  await expect(page.locator("[data-member]", { hasText: "done today" }).locator("a")).toHaveText(
    "Gran",
  );
});

test("an invitation into a mistyped group makes nobody", async ({ page, daybit }) => {
  await daybit.openConsole(page);
  await page.goto(`${daybit.url}/admin/invite?group=famly`);
  await page.getByLabel("Name", { exact: true }).fill("Gran");
  await press(page, "Make their link");
  await expect(page.getByRole("alert")).toHaveText("Group id: No group has exactly this id.");
  await expect(page.locator("[name=name]")).toHaveValue("Gran");
  expect((await daybit.api("GET", "/v1/users")).users).toEqual([]);
});

test("a key without “adjust” cannot invite into a group", async ({ page, launch }) => {
  const key = "tokens-0123456789abcdef0123456789abcdef";
  const daybit = await launch(`api_keys.desk = { key = "${key}", scopes = ["tokens"] }`);
  await daybit.api("PUT", "/v1/groups/gold");
  const answer = await page.request.post(`${daybit.url}/admin/invite/send`, {
    headers: { Authorization: `Bearer ${key}` },
    form: { key: "1", name: "Gran", group: "gold" },
  });
  expect(await answer.text()).toContain("lacks the scope “adjust”");
  expect((await daybit.api("GET", "/v1/groups/gold")).size).toBe(0);
});

test("a new group needs a plain id that is not taken", async ({ page, daybit }) => {
  await daybit.api("PUT", "/v1/groups/gold", { name: "Gold" });
  await daybit.openConsole(page);
  await follow(page, "Groups");
  await page.getByLabel("Group name").fill("Other");
  await page.getByLabel("Members see the group").check();
  for (const [id, reason] of [
    ["class 4b", "1 to 64 of A-Z"],
    ["gold", "has this id already"],
  ] as const) {
    await page.getByLabel("Group id").fill(id);
    await press(page, "Make it");
    await expect(page.getByRole("alert")).toContainText(reason);
  }
  await expect(page.getByLabel("Group name")).toHaveValue("Other");
  await expect(page.getByLabel("Members see the group")).toBeChecked();
  expect(await daybit.api("GET", "/v1/groups/gold")).toMatchObject({
    name: "Gold",
    visible: false,
  });
});

test("groups and members come in pages", async ({ page, daybit }) => {
  const users = Array.from({ length: 51 }, (_, index) => `a&b #${100 + index}`);
  for (const index of users.keys()) await daybit.api("PUT", `/v1/groups/g${100 + index}`);
  await daybit.api("POST", "/v1/groups/g150/members", { users });
  await daybit.give("a&b #150", ["2026-08-06"]);
  await daybit.openConsole(page);

  await follow(page, "Groups");
  await expect(page.locator("[data-group]")).toHaveCount(50);
  await follow(page, "Next");
  await follow(page, "g150");
  await expect(page.locator("[data-member]")).toHaveCount(50);
  await follow(page, "Next");
  await expect(page.locator("[data-member]")).toHaveCount(1);
  await follow(page, "a&b #150");
  await expect(page.locator("[data-group=g150]")).toContainText("51 members");
});

test("members are added and removed, on either page", async ({ page, daybit }) => {
  await daybit.api("PUT", "/v1/groups/gold");
  await daybit.give("42", ["2026-08-06"]);
  await daybit.openConsole(page);
  await page.goto(`${daybit.url}/admin/group?id=gold`);
  for (const user of ["42", "later"]) {
    await page.getByLabel("User id", { exact: true }).fill(user);
    await press(page, "Add");
  }
  await expect(page.getByRole("alert")).toContainText("Nothing is stored under this id");
  await expect(page.locator("[data-member]")).toHaveCount(1);
  await press(page, "Add them anyway");
  await expect(page.locator("[data-member]")).toHaveCount(2);
  await press(page, "Remove later");
  await expect(page.locator("[data-member]")).toHaveCount(1);

  await follow(page, "42");
  await press(page, "Remove from gold");
  await expect(page.getByText("They are in no group.")).toBeVisible();
  await page.getByLabel("Group id").fill("gold");
  await press(page, "Add to the group");
  await expect(page.locator("[data-group=gold]")).toContainText("1 member ");
});

test("a group is renamed, shown, made an audience, and deleted after a warning", async ({
  page,
  launch,
}) => {
  const daybit = await launch('tracks.lounge.title = "The lounge"');
  await daybit.api("PUT", "/v1/groups/gold");
  await daybit.openConsole(page);
  await page.goto(`${daybit.url}/admin/group?id=gold`);
  await page.getByLabel("Group name").fill("<i>Gold</i>");
  await page.getByLabel("Members see the group").check();
  await press(page, "Save");
  await expect(page.locator("h1")).toContainText("<i>Gold</i>");
  expect((await daybit.api("GET", "/v1/groups/gold")).visible).toBe(true);
  await expect(page.locator("[data-audience]")).toHaveCount(0);

  await page.goto(`${daybit.url}/admin/rules/track?id=lounge`);
  const audience = page.getByLabel("Only for the group");
  await audience.fill("the gold");
  await press(page, "Preview");
  await expect(page.locator("#fault-audience")).toContainText("1 to 64 of A-Z");
  await audience.fill("gold");
  await press(page, "Preview");
  await expect(page.locator("[data-change]", { hasText: "Only for" })).toContainText("gold");
  await page.getByRole("button", { name: /^Save/ }).click();
  await expect(page.locator("[data-news]")).toContainText("Saved");

  await page.goto(`${daybit.url}/admin/group?id=gold`);
  await expect(page.locator("[data-audience]")).toContainText("“The lounge”");
  await press(page, "Delete");
  expect((await daybit.api("GET", "/v1/groups")).groups).toHaveLength(1);
  await page.getByLabel("Deleting cannot be undone").check();
  await press(page, "Delete");
  await expect(page.getByText("There are no groups here.")).toBeVisible();
});
