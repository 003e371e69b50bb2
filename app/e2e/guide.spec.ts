// Runs the snippets of docs/integration.md, exactly as they stand there.

import { execFileSync, spawn } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { checkIn, confirmed, expect, test } from "./daybit.js";

const SECRET = `whsec_${btoa("the webhook secret of the guide")}`;
const guide = await readFile(join(import.meta.dirname, "../../docs/integration.md"), "utf8");

function snippet(heading: string, language: string): string {
  const section = guide.split(`\n## ${heading}\n`)[1];
  const afterFence = section?.split(`\`\`\`${language}\n`)[1];
  const found = afterFence?.split("```")[0];
  expect(found, `a ${language} snippet under ${heading}`).toBeTruthy();
  return found ?? "";
}

const node = (heading: string) => ["--input-type=module", "--eval", snippet(heading, "js")];
const options = (env: NodeJS.ProcessEnv) => ({
  env,
  cwd: import.meta.dirname,
  encoding: "utf8" as const,
});
const shell = (heading: string, env: NodeJS.ProcessEnv) =>
  JSON.parse(execFileSync("sh", ["-ec", snippet(heading, "sh")], options(env)));

test("mint a token, and embed the calendar with it", async ({ page, launch, site }) => {
  let markup = "";
  const host = await site(
    (_, response) => response.setHeader("content-type", "text/html").end(markup),
    "localhost",
  );
  const daybit = await launch(`embed_origins = ["${host}"]`);
  const linkFromShell = shell("Mint a token", daybit.env).url;
  const linkFromNode = execFileSync("node", node("Mint a token"), options(daybit.env)).trim();
  for (const link of [linkFromShell, linkFromNode]) {
    await page.goto(link);
    const response = await page.request.get(`${daybit.url}/v1/me`);
    const state = await response.json();
    expect(state.user).toBe("42");
  }
  const { token } = await daybit.token("42");
  markup = snippet("Embed the calendar", "html")
    .replace("https://streaks.example.com", daybit.url)
    .replace("TOKEN", token);
  await page.goto(host);
  const logged = page.waitForEvent("console", (message) => message.text() === "streak 1");
  await checkIn(page.frameLocator("iframe")).click();
  await confirmed(page.frameLocator("iframe"), "2026-08-07");
  await logged;
});

interface Receiver {
  /** The section's configuration, pointed at it. */
  config: string;
  printed: () => string;
}

async function withReceiver(heading: string, use: (receiver: Receiver) => Promise<void>) {
  const env = { PATH: process.env.PATH, WEBHOOK_SECRET: SECRET, PORT: "0" };
  const receiver = spawn("node", node(heading), options(env));
  let printed = "";
  receiver.stdout.on("data", (text) => {
    printed += text;
  });
  try {
    await expect.poll(() => printed).toMatch(/listening on \d+/);
    const port = printed.match(/\d+/)?.[0] ?? "";
    const table = snippet(heading, "toml").replace(/900\d/, port);
    await use({ config: table.replace("whsec_...", SECRET), printed: () => printed });
  } finally {
    receiver.kill();
  }
}

test("check in from a back end, sell a card, and pay from a webhook", ({ launch }) =>
  withReceiver("Pay from a webhook", async ({ config, printed }) => {
    const daybit = await launch(config);
    expect(shell("Check in from a back end", daybit.env)).toMatchObject({
      new: true,
      reward: { points: 10 },
    });
    await expect.poll(printed).toContain("pay 42 10");
    await daybit.api("POST", "/v1/users/42/adjustments", { points: 100, reason: "savings" });
    for (let times = 0; times < 2; times++) {
      expect(shell("Sell a make-up card", daybit.env)).toMatchObject({ points: 10, cards: 1 });
    }
  }));

test("turn a reminder and a lost streak into messages", ({ launch }) =>
  withReceiver("Send reminders", async ({ config, printed }) => {
    const daybit = await launch(config);
    const users = [{ user: "42", zone: "UTC", days: ["2026-08-05", "2026-08-06"] }];
    await daybit.api("POST", "/v1/import", { users });
    await daybit.at("2026-08-07T20:00:00Z");
    await expect.poll(printed).toContain("to 42: Check in today to keep your 2-day streak.");
    await daybit.at("2026-08-08T00:00:00Z");
    await expect.poll(printed).toContain("to 42: Your 2-day streak has ended.");
  }));

test("pull events, and find users to remind", async ({ launch }) => {
  const daybit = await launch("");
  const days = ["2026-08-04", "2026-08-05", "2026-08-06"];
  await daybit.api("POST", "/v1/import", {
    users: [
      { user: "due", days },
      { user: "done", days },
      { user: "short", days: days.slice(1) },
    ],
  });
  await daybit.api("POST", "/v1/users/done/check-ins", {});

  expect(shell("Find users to remind", daybit.env)).toMatchObject({
    users: [{ user: "due" }],
    next: null,
  });
  await expect
    .poll(() => shell("Pull events", daybit.env).events)
    .toMatchObject([{ type: "day.checked", user: "done" }]);
});

test("rest, pause, and forgive an outage", async ({ launch }) => {
  const daybit = await launch(snippet("Rest days and pauses", "toml"));
  await daybit.give("42", ["2026-07-31", "2026-08-03", "2026-08-04", "2026-08-06"]);
  expect(shell("Rest days and pauses", daybit.env)).toMatchObject({
    pauses: [{ from: "2026-08-10", to: "2026-08-14" }],
    streak: { current: 1 },
  });
  expect(shell("Forgive an outage", daybit.env)).toMatchObject({ from: "2026-08-05" });
  expect(await daybit.api("GET", "/v1/users/42")).toMatchObject({ streak: { current: 4 } });
});

test("sync a lesson late, towards a goal", async ({ launch }) => {
  const daybit = await launch(snippet("Goals and late check-ins", "toml"));
  expect(shell("Goals and late check-ins", daybit.env)).toMatchObject({
    new: true,
    day: "2026-08-06",
  });
});

test("count weeks, and share a streak", async ({ launch }) => {
  const daybit = await launch(snippet("Three days a week", "toml"));
  expect(shell("Three days a week", daybit.env)).toMatchObject({
    state: { week: { count: 1, goal: 3 }, streak: { unit: "week" } },
  });
  await daybit.give("42", ["2026-08-05", "2026-08-06", "2026-08-07"]);
  await daybit.give("43", ["2026-08-05", "2026-08-06"]);
  expect(shell("A streak between friends", daybit.env)).toEqual({
    current: 2,
    waiting_for: ["43"],
  });
});
