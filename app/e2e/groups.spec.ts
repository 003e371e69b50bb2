// Users make groups, invite each other, nudge and leave. None of it needs scripts.

import { execFileSync } from "node:child_process";
import type { Page } from "@playwright/test";
import { BINARY, type Daybit, days, expect, test } from "./daybit.js";
import { FRIENDS, inviteLink, join, makeGroup, member, name, news, stranger } from "./friends.js";

test.use({ config: FRIENDS, javaScriptEnabled: false });

const NAMES = { "id-of-ann": "Ann", "id-of-bo": "Bo", "id-of-cy": "Cy" };
const AS_PAGE = { headers: { Accept: "text/html" } };

/** Ann owns a group that Bo and Cy are in. The page is left there, as Ann. */
async function family(daybit: Daybit, page: Page): Promise<{ link: string; url: string }> {
  await name(daybit, NAMES);
  const link = await makeGroup(daybit, page, "id-of-ann", "Family");
  const url = page.url();
  await join(daybit, page, "id-of-bo", link);
  await join(daybit, page, "id-of-cy", link);
  await daybit.logIn(page, "id-of-ann", new URL(url).pathname);
  return { link, url };
}

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();

test("two new guests choose names, and meet in a group", async ({ page, browser, daybit }) => {
  await page.goto(daybit.url);
  await page.getByRole("link", { name: "Groups" }).click();
  await expect(page.getByText("also lists you on this site's leaderboard")).toBeVisible();
  await page.getByLabel("Group name").fill("<b>Runners</b>");
  await page.getByLabel("Your name").fill("\u200b");
  await press(page, "Make the group");
  await expect(page.getByRole("alert")).toHaveText(
    "Name: This needs a character that can be seen.",
  );
  await expect(page.getByLabel("Group name")).toHaveValue("<b>Runners</b>");
  await expect(page.locator(".groups li")).toHaveCount(0);
  await page.getByLabel("Your name").fill("Ann");
  await press(page, "Make the group");
  await expect(page.locator("h1")).toContainText("<b>Runners</b>");
  const link = await inviteLink(page);
  expect(link).toContain(`${daybit.url}/join?invite=`);

  const friend = await stranger(browser);
  await friend.goto(link);
  await expect(friend.locator(".invited")).toHaveText("<b>Runners</b>1 member");
  await expect(friend.locator(".shared")).toContainText("Whether you have checked in today");
  await expect(friend.locator("main")).not.toContainText("Ann");
  await page.reload();
  await expect(page.locator(".members li")).toHaveCount(1);

  await friend.getByLabel("Your name").fill("Bo");
  await press(friend, "Join");
  await expect(news(friend)).toHaveText("You have joined the group.");
  await expect(friend.locator(".members bdi")).toHaveText(["Bo", "Ann"]);
  await expect(friend.locator("[data-invite-link]")).toHaveCount(0);
  await friend.goto(link);
  await expect(news(friend)).toHaveText("You are in this group already.");
});

test("the page has today and the streaks, and no id", async ({ page, daybit }) => {
  await daybit.give("id-of-ann", days("2026-08-01", "2026-08-07"));
  await daybit.give("id-of-bo", days("2026-08-04", "2026-08-06"));
  await daybit.give("id-of-cy", days("2026-08-05", "2026-08-07"));
  await daybit.api("POST", "/v1/users/id-of-bo/activities?track=xp", { amount: 35 });
  const { url } = await family(daybit, page);
  await expect(page.locator("[data-summary=today] dd")).toHaveText("2 of 3");
  await expect(page.locator("[data-summary=shared] dd")).toHaveText("2 days");
  await expect(page.locator(".members [data-checked] bdi")).toHaveText(["Ann", "Cy"]);
  await expect(member(page, "Ann")).toContainText("Streak: 7 days");
  expect(await page.content()).not.toContain("id-of-");

  await page.getByRole("link", { name: "Spanish" }).click();
  await expect(page.locator(".members [data-checked] bdi")).toHaveText(["Bo"]);

  await daybit.logIn(page, "outsider", "/groups");
  const missing = await (await page.request.get(`${daybit.url}/groups/nothing`, AS_PAGE)).text();
  for (const tail of ["", "/leave"]) {
    const answer = await page.request.get(url + tail, AS_PAGE);
    expect([answer.status(), await answer.text()]).toEqual([404, missing]);
  }
});

test("a member who has not checked in is nudged once a day", async ({ page, daybit }) => {
  await daybit.give("id-of-cy", ["2026-08-07"]);
  const { url } = await family(daybit, page);
  await expect(page.locator(".members button")).toHaveCount(1);
  await press(page, "Nudge Bo");
  await expect(member(page, "Bo")).toContainText("Nudged");
  await expect(page.locator(".members button")).toHaveCount(0);

  await daybit.logIn(page, "id-of-bo", "/groups");
  await expect(page.locator("[data-nudged]")).toHaveText(/Ann.? nudged you today/);
  await page.goto(url);
  await expect(page.locator("[data-nudged]")).toHaveText(/Ann.? nudged you today/);

  await daybit.at("2026-08-08T12:00:00Z");
  await daybit.logIn(page, "id-of-bo", new URL(url).pathname);
  await expect(page.locator("[data-nudged]")).toHaveCount(0);
  await daybit.logIn(page, "id-of-ann", new URL(url).pathname);
  await daybit.api("POST", "/v1/users/id-of-bo/check-ins");
  await press(page, "Nudge Bo");
  await expect(page.getByRole("alert")).toContainText("They have checked in already");
});

test("the owner renames, replaces the link and removes a member", async ({ page, daybit }) => {
  const { link, url } = await family(daybit, page);
  await page.getByText("Rename the group").click();
  await page.getByLabel("Group name").fill(" ");
  await press(page, "Save");
  await expect(page.getByRole("alert")).toHaveText("Group name: This cannot be empty.");
  await page.getByLabel("Group name").fill("Cousins");
  await press(page, "Save");
  await expect(page.locator("h1")).toContainText("Cousins");

  await press(page, "New link");
  const second = await inviteLink(page);
  expect(second).not.toBe(link);
  await press(page, "Withdraw");
  await expect(page.getByText("The group has no link")).toBeVisible();
  await press(page, "New link");
  const third = await inviteLink(page);

  await page.getByText("Remove a member").click();
  await page.getByRole("link", { name: "Remove Bo" }).click();
  await expect(page.locator("h1")).toHaveText("Remove this member?");
  expect(await page.content()).not.toContain("id-of-");
  await press(page, "Remove");
  await expect(page.locator(".members bdi")).toHaveText(["Ann", "Cy"]);

  await daybit.logIn(page, "id-of-bo", "/groups");
  expect((await page.goto(url))?.status()).toBe(404);
  for (const withdrawn of [link, second, third]) {
    await page.goto(withdrawn);
    await expect(page.getByRole("alert")).toContainText("This invitation has been withdrawn");
  }
});

test("a member cannot use the owner's forms", async ({ page, daybit }) => {
  const { link, url } = await family(daybit, page);
  await page.getByText("Remove a member").click();
  const removal = await page.getByRole("link", { name: "Remove Cy" }).getAttribute("href");
  await daybit.logIn(page, "id-of-bo", new URL(url).pathname);
  expect((await page.request.get(daybit.url + removal)).status()).toBe(403);
  const action = await page.locator(".members form").first().getAttribute("action");
  const tag = action?.split("?")[1];
  for (const form of ["rename?", "link?", "withdraw?", `remove?${removal?.split("?")[1]}&`]) {
    await page.request.post(`${url}/${form}${tag}`, {
      form: { group_name: "Mine" },
      maxRedirects: 0,
    });
    await page.reload();
    await expect(page.getByRole("alert")).toHaveText("Only the group's owner can do that.");
  }
  await daybit.logIn(page, "id-of-ann", new URL(url).pathname);
  await expect(page.locator("h1")).toContainText("Family");
  await expect(page.locator(".members li")).toHaveCount(3);
  expect(await inviteLink(page)).toBe(link);
});

test("an owner who leaves is asked first, and the next member takes over", async ({
  page,
  daybit,
}) => {
  const { url } = await family(daybit, page);
  await page.getByRole("link", { name: "Leave the group" }).click();
  await expect(page.getByText("will become its owner")).toBeVisible();
  await press(page, "Leave");
  await expect(news(page)).toHaveText("You have left the group.");
  await expect(page.locator(".groups li")).toHaveCount(0);
  await daybit.logIn(page, "id-of-bo", new URL(url).pathname);
  await expect(page.getByText("Rename the group")).toBeVisible();
});

test("a form that is sent twice makes one group", async ({ page, daybit }) => {
  await name(daybit, NAMES);
  const link = await makeGroup(daybit, page, "id-of-ann", "Family");
  expect(await makeGroup(daybit, page, "id-of-ann", "Family")).toBe(link);
});

test("a track with an audience shows only the members who are in it", async ({ page, daybit }) => {
  await daybit.api("PUT", "/v1/groups/gold", {});
  await daybit.api("POST", "/v1/groups/gold/members", { users: ["id-of-ann", "id-of-cy"] });
  await daybit.api("PUT", "/v1/tracks/lounge", { title: "Lounge", audience: "gold" });
  const { url } = await family(daybit, page);
  await page.getByRole("link", { name: "Lounge" }).click();
  await expect(page.locator(".members bdi")).toHaveText(["Ann", "Cy"]);
  await expect(page.getByText("Only those who can open this check-in")).toBeVisible();

  await daybit.logIn(page, "id-of-bo", new URL(url).pathname);
  await expect(page.locator(".pills a")).toHaveText(["Daily check-in", "Spanish"]);
  expect((await page.goto(`${url}?track=lounge`))?.status()).toBe(404);
});

test("a user is in at most 50 groups", async ({ page, daybit }) => {
  await name(daybit, NAMES);
  const link = await makeGroup(daybit, page, "id-of-ann", "Family");
  await daybit.logIn(page, "id-of-bo", "/groups");
  const action = await page.locator("form").getAttribute("action");
  for (let number = 0; number < 50; number++) {
    const form = { group_name: `Group ${number}` };
    await page.request.post(daybit.url + action, { form, maxRedirects: 0 });
  }
  for (const url of [`${daybit.url}/groups`, link]) {
    await page.goto(url);
    await expect(page.getByText("You can be in at most 50 groups.")).toBeVisible();
    await expect(page.locator("form")).toHaveCount(0);
  }
});

test("a full group takes nobody more", async ({ page, daybit, request }) => {
  test.slow();
  await name(daybit, NAMES);
  const link = await makeGroup(daybit, page, "id-of-ann", "Year 9");
  await daybit.logIn(page, "latecomer", "/groups");
  await page.goto(link);
  for (let number = 1; number < 200; number++) {
    const { token } = await daybit.token(`pupil-${number}`);
    const headers = { Cookie: `daybit=${token}`, "Sec-Fetch-Site": "same-origin" };
    const question = await (await request.get(link, { headers })).text();
    const action = question.match(/action="([^"]+)"/)?.[1]?.replace("&amp;", "&");
    const form = { name: `Pupil ${number}` };
    await request.post(daybit.url + action, { headers, form, maxRedirects: 0 });
  }
  await page.getByLabel("Your name").fill("Late");
  await press(page, "Join");
  await expect(page.getByRole("alert")).toHaveText("This group is full. It holds 200 members.");
  expect((await daybit.api("GET", "/v1/users/latecomer")).name).toBeNull();
});

test("wrong links are limited as failed logins are", async ({ page, launch }) => {
  const daybit = await launch("user_groups = true\nlimits.failed_logins_per_minute = 2");
  const statuses = [];
  for (const invite of ["", "wrong", "0".repeat(32)]) {
    statuses.push((await page.goto(`${daybit.url}/join?invite=${invite}`))?.status());
  }
  expect(statuses).toEqual([404, 404, 429]);
});

test("an invitation outlasts signing in", async ({ page, browser, launch, site }) => {
  const app = await site(async (_, response) => {
    response.writeHead(302, { Location: (await daybit.token("id-of-bo")).url }).end();
  });
  const daybit = await launch(`user_groups = true\nsign_in_url = "${app}/sign-in"`);
  await name(daybit, NAMES);
  const link = await makeGroup(daybit, page, "id-of-ann", "Family");

  const friend = await stranger(browser);
  await friend.goto(link);
  await expect(friend.getByRole("alert")).toHaveText("Sign in to see this invitation.");
  await expect(friend.locator("main")).not.toContainText("Family");
  await friend.getByRole("link", { name: "Sign in" }).click();
  await press(friend, "Join");
  await expect(friend.locator(".members bdi")).toHaveText(["Bo", "Ann"]);
  await friend.goto(`${app}/sign-in`);
  await expect(friend).toHaveURL(`${daybit.url}/`);
});

test("a guest who has a group and no days is asked, and brings it along", async ({
  page,
  daybit,
}) => {
  await name(daybit, { "guest-1": "Ann" });
  await makeGroup(daybit, page, "guest-1", "Family");
  const action = await page.locator("form").first().getAttribute("action");
  const signOut = await page.request.post(`${daybit.url}/logout?${action?.split("?")[1]}`);
  expect(await signOut.text()).toContain("Sign out and lose your groups");
  await daybit.logIn(page, "42", "/groups");
  await expect(page.locator("h1")).toHaveText("You are in a group here as a guest");
  await press(page, "Sign in and bring your groups");
  await page.getByRole("link", { name: "Family" }).click();
  await expect(page.locator(".members li")).toHaveCount(1);
  await expect(page.locator("[data-invite-link]")).toBeVisible();
});

test("without user_groups, users see only the key's visible groups", async ({ page, launch }) => {
  const daybit = await launch("leaderboard = false");
  const addGroup = async (id: string, visible: boolean) => {
    await daybit.api("PUT", `/v1/groups/${id}`, { name: `The ${id}`, visible });
    await daybit.api("POST", `/v1/groups/${id}/members`, { users: ["id-of-ann", "id-of-bo"] });
  };
  await addGroup("payers", false);
  await daybit.logIn(page, "id-of-ann", "/history");
  await expect(page.getByRole("link", { name: "Groups" })).toHaveCount(0);

  await addGroup("class", true);
  await page.reload();
  await page.getByRole("link", { name: "Groups" }).click();
  await expect(page.locator(".groups bdi")).toHaveText(["The class"]);
  await expect(page.locator("form")).toHaveCount(0);
  await page.getByRole("link", { name: "The class" }).click();
  await expect(page.locator(".members bdi")).toHaveText(["A member", "A member"]);
  await expect(page.locator(".board")).toHaveCount(0);
  await expect(page.getByText("Leave the group")).toHaveCount(0);
  expect(await page.content()).not.toContain("id-of-bo");
  for (const path of ["/groups/payers", "/groups/class/leave", "/join?invite=any"]) {
    expect((await page.goto(daybit.url + path))?.ok(), path).toBe(false);
  }
});

test.describe("with scripts", () => {
  test.use({ javaScriptEnabled: true, permissions: ["clipboard-read", "clipboard-write"] });

  test("a button copies the link", async ({ page, daybit }) => {
    await name(daybit, NAMES);
    const link = await makeGroup(daybit, page, "id-of-ann", "Family");
    await press(page, "Copy the link");
    await expect(page.getByRole("button", { name: "Copied" })).toBeVisible();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(link);
  });
});

test("the demo's user has a family, a class and boards that are not empty", async ({
  page,
  daybit,
}) => {
  test.slow();
  execFileSync(BINARY, ["demo", "--sample-rules", "--users", "30"], { env: daybit.env });
  await daybit.logIn(page, "demo-1", "/groups");
  await expect(page.locator(".groups bdi")).toHaveText(["Evening class", "Family"]);
  await page.getByRole("link", { name: "Family" }).click();
  await expect(page.locator("[data-summary] dd")).toHaveText(["2 of 4", "9 days"]);
  await expect(page.locator(".members button")).toHaveCount(1);
  for (const by of ["order", "earned"]) {
    await expect(async () => {
      await page.goto(`${daybit.url}/leaderboard?by=${by}&period=day&group=family`);
      expect(await page.locator(".board li").count()).toBe(2);
    }).toPass();
  }
});
