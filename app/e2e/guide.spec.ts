// Follows the tutorial and the guides as a reader would, with their code exactly as it stands.

import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { BINARY, checkIn, confirmed, type Daybit, days, expect, streak, test } from "./daybit.js";
import {
  afterExports,
  codeOf,
  commandsOf,
  DOCS,
  findCode,
  follow,
  type Section,
  SHOWN_URL,
  sectionOf,
  sectionsOf,
  showsAnAnswer,
  whileRunning,
} from "./manual.js";

const SUPPORT_KEY = "the-support-key-of-the-guide-0123456789";
const WEBHOOK_SECRET = `whsec_${btoa("the webhook secret of the guide")}`;

const GUIDE_SECTIONS = readdirSync(join(DOCS, "guides")).flatMap((page) =>
  sectionsOf(`guides/${page}`).map((section) => ({ page, section })),
);

const terminalOf = (daybit: Daybit) => ({
  folder: daybit.folder,
  env: { ...daybit.env, SUPPORT_KEY },
});

/** The section's configuration, with real secrets in place of the dots. */
function configOf(section: Section): string {
  const config = findCode(section, "toml") ?? "";
  return config.replace("whsec_...", WEBHOOK_SECRET).replace('"..."', `"${SUPPORT_KEY}"`);
}

const addressIn = (printed: string) => printed.match(/http:\/\/[\d.]+:\d+/)?.[0] ?? "";

test("the tutorial leads from nothing to a paid check-in", async ({ page }) => {
  const steps = sectionsOf("tutorial.md");
  const [rewards, server, key, firstDay, nextDay, app, , ledger] = steps;
  const folder = await mkdtemp(join(tmpdir(), "daybit-"));
  const terminal = {
    folder,
    env: { PATH: process.env.PATH, DAYBIT_LISTEN: "127.0.0.1:0", PORT: "0" },
  };
  await writeFile(join(folder, "daybit.toml"), codeOf(rewards, "toml"));
  await writeFile(join(folder, "app.mjs"), codeOf(app, "js"));

  // The binary is built already, and this is all that `./dev run` does after building it.
  const serve = codeOf(server, "sh").replace("./dev run", `"${BINARY}" serve`);
  await whileRunning(serve, terminal, async (printed) => {
    const url = addressIn(printed());
    expect(printed()).toBe(codeOf(server, "text").replace(SHOWN_URL, url));
    const second = afterExports(codeOf(key, "sh").replace(SHOWN_URL, url), terminal);
    follow(firstDay, second);
    follow(nextDay, second);

    await whileRunning(codeOf(app, "sh"), second, async (printedByApp) => {
      await page.goto(addressIn(printedByApp()));
      await page.getByRole("button", { name: "Finish a lesson" }).click();
      await expect(page.getByRole("paragraph")).toHaveText(codeOf(app, "text"));
      await page.getByRole("link", { name: "My calendar" }).click();
      await expect(streak(page)).toHaveText("3");
    });
    follow(ledger, second);
  }).finally(() => rm(folder, { recursive: true }));
});

const give250Points = (daybit: Daybit) =>
  daybit.api("POST", "/v1/users/42/adjustments", { points: 250, reason: "savings" });

/** What a section's text says has happened before its first command, by the section's heading. */
const BEFOREHAND: Record<string, (daybit: Daybit) => Promise<unknown>> = {
  "Pay more for a longer streak": (daybit) => daybit.give("42", days("2026-08-05", "2026-08-06")),
  "Charge for make-ups": give250Points,
  "Sell freezes in the shop": give250Points,
  "Sell something at your own price": give250Points,
  "Add a campaign": (daybit) => daybit.at("2027-02-01T12:00:00Z"),
  "Count weeks instead of days": (daybit) =>
    daybit.api("POST", "/v1/import", {
      track: "gym",
      users: [{ user: "42", days: ["2026-08-03", "2026-08-05"] }],
    }),
  "Show a streak between friends": async (daybit) => {
    await daybit.give("42", days("2026-08-05", "2026-08-07"));
    await daybit.give("43", days("2026-08-05", "2026-08-06"));
  },
  "Make weekends optional": (daybit) =>
    daybit.give("42", ["2026-07-31", ...days("2026-08-03", "2026-08-07")]),
  "Forgive an outage": (daybit) =>
    daybit.give("42", [...days("2026-08-01", "2026-08-04"), "2026-08-06", "2026-08-07"]),
  "Read the feed instead": async (daybit) => {
    await daybit.give("left-out-by-the-type", ["2026-08-06"]);
    await daybit.api("POST", "/v1/users/42/check-ins", {});
  },
  "Find users to remind yourself": async (daybit) => {
    await daybit.give("42", days("2026-08-04", "2026-08-06"));
    await daybit.give("checked-today", days("2026-08-04", "2026-08-07"));
    await daybit.give("short-streak", days("2026-08-05", "2026-08-06"));
  },
  "Change a user": (daybit) =>
    daybit.give("42", [...days("2026-04-01", "2026-05-19"), ...days("2026-05-21", "2026-08-07")]),
};

// A section with a webhook needs its receiver running, so it has a test of its own below.
const hasWebhook = (section: Section) => configOf(section).includes("[[webhooks]]");

// The steps of these guides build on each other, so they too have tests of their own.
const SHOP_GUIDE = "shop.md";
const LANGUAGE_GUIDE = "language-app.md";

for (const { page, section } of GUIDE_SECTIONS) {
  if (!showsAnAnswer(section) || hasWebhook(section)) continue;
  if (page === SHOP_GUIDE || page === LANGUAGE_GUIDE) continue;
  test(`${page}: ${section.heading}`, async ({ launch }) => {
    const daybit = await launch(configOf(section));
    await BEFOREHAND[section.heading]?.(daybit);
    follow(section, terminalOf(daybit));
  });
}

test("the shop's guide leads from its prizes to balanced books", async ({ launch }) => {
  const steps = sectionsOf(`guides/${SHOP_GUIDE}`);
  const terminal = terminalOf(await launch(configOf(steps[0])));
  for (const step of steps) {
    if (step.heading.endsWith("Let points expire")) {
      // Its event comes from a background job, and its commands are safe to repeat.
      await expect(() => follow(step, terminal)).toPass({ timeout: 30_000 });
    } else {
      follow(step, terminal);
    }
  }
});

test("every configuration in the guides is valid", async ({ daybit }) => {
  const file = join(daybit.folder, "example.toml");
  for (const { section } of GUIDE_SECTIONS) {
    await writeFile(file, configOf(section));
    expect(() => execFileSync(BINARY, ["check-config", file]), section.heading).not.toThrow();
  }
});

/** Runs the section's JavaScript in this folder, which has the packages that it imports. */
function nodeProgram(section: Section, env: NodeJS.ProcessEnv) {
  return {
    command: 'node --input-type=module --eval "$PROGRAM"',
    terminal: { folder: import.meta.dirname, env: { ...env, PROGRAM: codeOf(section, "js") } },
  };
}

test("a link that the back end has signed opens the user's calendar", async ({ page, daybit }) => {
  const section = sectionOf("guides/signing-in.md", "Send the user a sign-in link");
  const { command, terminal } = nodeProgram(section, daybit.env);
  await whileRunning(command, terminal, async (printed) => {
    await page.goto(printed().trim());
  });
  const response = await page.request.get(`${daybit.url}/v1/me`);
  expect(await response.json()).toMatchObject({ user: "42" });
});

test("the embedded calendar tells its page of a check-in", async ({ page, launch, site }) => {
  const section = sectionOf("guides/embedding.md", "Add the calendar to a page");
  let markup = "";
  const host = await site(
    (_, response) => response.setHeader("content-type", "text/html").end(markup),
    "localhost",
  );
  const daybit = await launch(configOf(section).replace("https://app.example.com", host));
  const { token } = await daybit.token("42");
  markup = codeOf(section, "html")
    .replace("https://streaks.example.com", daybit.url)
    .replace("TOKEN", token);

  await page.goto(host);
  const logged = page.waitForEvent("console", (message) => message.text() === "streak 1");
  await checkIn(page.frameLocator("iframe")).click();
  await confirmed(page.frameLocator("iframe"), "2026-08-07");
  await logged;
});

interface Receiver {
  /** The section's configuration, pointed at the receiver. */
  config: string;
  printed: () => string;
}

function withReceiver(
  section: Section,
  use: (receiver: Receiver) => Promise<void>,
  config = configOf(section),
) {
  const env = { PATH: process.env.PATH, WEBHOOK_SECRET, PORT: "0" };
  const { command, terminal } = nodeProgram(section, env);
  return whileRunning(command, terminal, (printed) => {
    const port = printed().replace("listening on ", "").trim();
    return use({ config: config.replace(/:900\d/, `:${port}`), printed });
  });
}

test("the webhook's receiver pays for a check-in", async ({ launch }) => {
  const section = sectionOf("guides/webhooks.md", "Pay from a webhook");
  await withReceiver(section, async ({ config, printed }) => {
    const daybit = await launch(config);
    follow(section, terminalOf(daybit));
    await expect.poll(printed).toContain("pay 10 points to user 42");
  });
});

test("a reminder and a lost streak become messages", async ({ launch }) => {
  const section = sectionOf("guides/reminders.md", "Turn notices into messages");
  const [reminder, loss] = codeOf(section, "text").split("\n");
  await withReceiver(section, async ({ config, printed }) => {
    const daybit = await launch(config);
    await daybit.give("42", days("2026-08-05", "2026-08-06"));
    await daybit.at("2026-08-07T20:00:00Z");
    await expect.poll(printed).toContain(reminder);
    await daybit.at("2026-08-08T00:00:00Z");
    await expect.poll(printed).toContain(loss);
    follow(section, terminalOf(daybit));
  });
});

test("the language app's guide leads from a lesson to the year in review", async ({ launch }) => {
  const [rules, receiver, ...steps] = sectionsOf(`guides/${LANGUAGE_GUIDE}`);
  const followSteps = async ({ config, printed }: Receiver) => {
    const daybit = await launch(config);
    const waiting = async () => (await daybit.api("GET", "/v1/operations")).webhooks[0].waiting;
    for (const step of steps) {
      for (const command of commandsOf(step)) {
        follow(command, terminalOf(daybit));
        // A reader types more slowly than webhooks arrive.
        await expect.poll(waiting).toBe(0);
      }
      const shown = findCode(step, "text");
      if (findCode(step, "js")) {
        const { command, terminal } = nodeProgram(step, daybit.env);
        await whileRunning(command, terminal, (output) => expect.poll(output).toBe(shown));
      } else if (shown) {
        await expect.poll(printed).toContain(shown);
      }
    }
    const { points } = await daybit.api("GET", "/v1/users/42");
    await expect.poll(printed).toContain(`user 42: 10 gems for user.merged, and has ${points}\n`);
  };
  await withReceiver(receiver, followSteps, configOf(rules));
});
