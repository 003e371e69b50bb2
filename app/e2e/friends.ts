// A site on which users make groups, and the steps that its tests share.

import type { Browser, Locator, Page } from "@playwright/test";
import { type Daybit, expect } from "./daybit.js";

export const FRIENDS = `
user_groups = true

[tracks.xp]
title = { en = "Spanish", zh = "西班牙语" }
goal = 20
goal_unit = "XP"
`;

export const news = (page: Page): Locator => page.locator("[data-news]");
export const member = (page: Page, name: string): Locator =>
  page.locator(".members li", { hasText: name });

/** Gives each user the name that is beside their id. */
export async function name(daybit: Daybit, names: Record<string, string>): Promise<void> {
  for (const [user, name] of Object.entries(names)) {
    await daybit.api("PATCH", `/v1/users/${user}/settings`, { name });
  }
}

export async function inviteLink(page: Page): Promise<string> {
  return page.locator("[data-invite-link]").innerText();
}

/** Makes a group as a user who has a name, and returns its link. The page is left at the group. */
export async function makeGroup(
  daybit: Daybit,
  page: Page,
  owner: string,
  title: string,
): Promise<string> {
  await daybit.logIn(page, owner, "/groups");
  await page.locator("[name=group_name]").fill(title);
  await page.keyboard.press("Enter");
  return inviteLink(page);
}

/** Joins as a user who has a name. The page is left at the group, as that user. */
export async function join(daybit: Daybit, page: Page, user: string, link: string): Promise<void> {
  await daybit.logIn(page, user, "/groups");
  await page.goto(link);
  await page.locator("form .button").first().click();
  await expect(page.locator(".members")).toBeVisible();
}

/** A page in a browser that has no cookies. */
export async function stranger(browser: Browser): Promise<Page> {
  return (await browser.newContext()).newPage();
}
