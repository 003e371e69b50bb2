// The rules of an app with goals, reminders, repairs and undo, and what its tests share.

import type { RequestListener } from "node:http";
import type { FrameLocator, Locator, Page } from "@playwright/test";
import { type Daybit, expect, hydrated, NOW } from "./daybit.js";

export const LANGUAGE_APP = `
goal = 20
goals = [10, 20, 50]
goal_unit = { en = "XP", zh = "经验" }
self_undo = true
streak_repair = { price = 30, within_days = 2, per_month = 1 }
notices.remind_at = "20:00"
rewards = { daily = [10], milestones = { 5 = 50 } }
`;

type Scope = Pick<Page, "locator" | "getByRole" | "getByLabel">;

export const news = (page: Scope): Locator => page.locator("[data-news]");
export const fact = (page: Scope, name: string): Locator => page.locator(`[data-fact=${name}] dd`);
export const points = (page: Scope): Locator => page.locator("[data-figure=points] dd");
export const progress = (page: Scope): Locator => page.locator(".day-goal b");
export const link = (page: Scope, name: string): Locator => page.getByRole("link", { name });
export const button = (page: Scope, name: string): Locator =>
  page.getByRole("button", { name, exact: true });

/** Answers a dialog by keyboard, since it ignores the pointer for its first half second. */
export const answer = (page: Scope, name: string): Promise<void> =>
  button(page, name).press("Enter");

export async function enterAmount(page: Scope, amount: number): Promise<void> {
  await page.getByLabel("Amount to add").fill(String(amount));
  await button(page, "Add").click();
}

export async function addActivity(daybit: Daybit, amount: number): Promise<void> {
  await daybit.api("POST", "/v1/users/42/activities", { amount, zone: "UTC" });
}

/** Gives user 42 these amounts at noon of their days, and goes on to `NOW`. */
export async function addActivities(daybit: Daybit, days: Record<string, number>): Promise<void> {
  for (const [day, amount] of Object.entries(days)) {
    await daybit.at(`${day}T12:00:00Z`);
    await addActivity(daybit, amount);
  }
  await daybit.at(NOW);
}

/** The three ways in which a user can meet the calendar. */
export const PLACES = ["with scripts", "without scripts", "embedded"] as const;

interface Fixtures {
  page: Page;
  launch: (config: string) => Promise<Daybit>;
  site: (listener: RequestListener, host?: string) => Promise<string>;
}

interface Visit {
  daybit: Daybit;
  /** Opens the calendar of user 42. An embedding page keeps the element's events in `events`. */
  open: (track?: string) => Promise<Page | FrameLocator>;
}

export async function startIn(
  place: (typeof PLACES)[number],
  config: string,
  { page, launch, site }: Fixtures,
): Promise<Visit> {
  let html = "";
  const host = await site(
    (_, response) => response.setHeader("Content-Type", "text/html").end(html),
    "localhost",
  );
  const daybit = await launch(`embed_origins = ["${host}"]\n${config}`);
  const open = async (track = "default") => {
    if (place !== "embedded") {
      await daybit.logIn(page, "42", `/?track=${track}`);
      if (place === "with scripts") await hydrated(page);
      return page;
    }
    const { token } = await daybit.token("42");
    html = `<!doctype html><script src="${daybit.url}/embed.js"></script>
      <daybit-calendar token="${token}" track="${track}"></daybit-calendar>
      <script>
        events = [];
        addEventListener("daybit-check-in", ({ detail }) => events.push(["check-in", detail.state.points]));
        addEventListener("daybit-change", ({ detail }) => events.push(["change", detail.points]));
      </script>`;
    await page.goto(host);
    const frame = page.frameLocator("iframe");
    await hydrated(frame);
    return frame;
  };
  return { daybit, open };
}

/** Checks the events that an embedding page has had, each with the user's points. */
export async function hostHeard(page: Page, events: [string, number][]): Promise<void> {
  await expect.poll(() => page.evaluate("events")).toEqual(events);
}

/** The next request to this address reaches the server, but its answer is lost. */
export async function loseAnswer(page: Page, address: RegExp): Promise<void> {
  await page.route(
    address,
    async (route) => {
      await route.fetch();
      await route.abort();
    },
    { times: 1 },
  );
}
