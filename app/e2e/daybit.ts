// Starts the real binary, with its own Redis and a test clock, for one test.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export const BINARY =
  process.env.DAYBIT_BINARY ?? join(import.meta.dirname, "../../target/debug/daybit");
export const KEY = "browser-tests-api-key-0123456789abcdef";
export const SECRET = "browser-tests-secret-0123456789abcdef";

/** A Friday. */
export const NOW = "2026-08-07T12:00:00Z";

export const DAY_MS = 86_400_000;

export function days(first: string, last: string): string[] {
  const found = [];
  for (let at = Date.parse(first); at <= Date.parse(last); at += DAY_MS) {
    found.push(new Date(at).toISOString().slice(0, 10));
  }
  return found;
}

export class Daybit {
  url = "http://127.0.0.1:0";
  #child?: ChildProcess;

  constructor(
    readonly folder: string,
    readonly flags: string[],
  ) {}

  get env(): NodeJS.ProcessEnv {
    return {
      PATH: process.env.PATH,
      DAYBIT_API_KEY: KEY,
      DAYBIT_SECRET: SECRET,
      DAYBIT_URL: this.url,
    };
  }

  async start(): Promise<void> {
    const flags = [
      "serve",
      "--listen",
      new URL(this.url).host,
      "--config",
      "config.toml",
      "--log-json",
      ...this.flags,
    ];
    const child = spawn(BINARY, flags, { cwd: this.folder, env: this.env });
    this.#child = child;
    let log = "";
    this.url = await new Promise((resolve, reject) => {
      child.on("error", reject).on("exit", () => reject(new Error(log)));
      child.stderr.on("data", (text) => {
        log += text;
        const address = log.match(/"address":"([^"]+)"/);
        if (address) resolve(`http://${address[1]}`);
      });
    });
  }

  async stop(): Promise<void> {
    if (this.#child?.kill()) await once(this.#child, "exit");
  }

  // biome-ignore lint/suspicious/noExplicitAny: each test knows the answer that it asks for
  async api(method: string, path: string, body?: unknown): Promise<any> {
    const headers = { Authorization: `Bearer ${KEY}`, "Idempotency-Key": crypto.randomUUID() };
    const response = await fetch(this.url + path, { method, headers, body: JSON.stringify(body) });
    const text = await response.text();
    expect(response.ok, `${method} ${path}: ${text}`).toBe(true);
    return text ? JSON.parse(text) : undefined;
  }

  async at(now: string): Promise<void> {
    await this.api("PUT", "/v1/test-clock", { now });
  }

  /** Gives a user checked days, in UTC. */
  async give(user: string, days: string[]): Promise<void> {
    await this.api("POST", "/v1/import", { users: [{ user, zone: "UTC", days }] });
  }

  async token(user: string): Promise<{ token: string; url: string }> {
    return this.api("POST", `/v1/users/${encodeURIComponent(user)}/tokens`);
  }

  async logIn(page: Page, user: string, next = "/"): Promise<void> {
    const { url } = await this.token(user);
    await page.goto(`${url}&next=${next}`);
  }

  /** Opens the user's calendar, and waits for the WebAssembly. */
  async open(page: Page, user: string, next = "/"): Promise<void> {
    await this.logIn(page, user, next);
    await hydrated(page);
  }

  async openConsole(page: Page): Promise<void> {
    await page.goto(`${this.url}/admin`);
    await page.locator("[name=key]").fill(KEY);
    await page.keyboard.press("Enter");
    await expect(page.getByRole("search")).toBeVisible();
  }
}

type Scope = Pick<Page, "locator">;
export const hydrated = (page: Scope): Promise<void> =>
  expect(page.locator("[data-hydrated]")).toBeVisible();
export const day = (page: Scope, date: string): Locator => page.locator(`[data-day="${date}"]`);
export const streak = (page: Scope): Locator => page.locator("[data-streak]");
export const checkIn = (page: Scope): Locator => page.locator("[data-do=check-in]");

/** Waits until the server has confirmed the day. */
export async function confirmed(page: Scope, date: string, status = "checked"): Promise<void> {
  const cell = page.locator(`[data-day="${date}"][data-status=${status}]:not([data-pending])`);
  await expect(cell).toBeVisible();
}

/** Holds something back until the test opens it. */
export function gate(): { opened: Promise<void>; open: () => void } {
  let open = () => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { opened, open };
}

/** Clicks a link that downloads a JSON file, and reads the file. */
export async function downloadJson(page: Page, link: Locator): Promise<unknown> {
  const started = page.waitForEvent("download");
  await link.click();
  const download = await started;
  return JSON.parse(await readFile(await download.path(), "utf8"));
}

interface Fixtures {
  config: string;
  /** Starts a server that ends with the test. It has a test clock unless the flags are given. */
  launch: (config: string, flags?: string[]) => Promise<Daybit>;
  /** Starts another site on loopback, and returns its origin. */
  site: (listener: RequestListener, host?: string) => Promise<string>;
  daybit: Daybit;
}

export const test = base.extend<Fixtures>({
  config: ["", { option: true }],
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it
  launch: async ({}, use) => {
    const started: Daybit[] = [];
    await use(async (config, flags = ["--test-clock"]) => {
      const daybit = new Daybit(await mkdtemp(join(tmpdir(), "daybit-")), flags);
      started.push(daybit);
      await writeFile(join(daybit.folder, "config.toml"), config);
      await daybit.start();
      if (flags.includes("--test-clock")) await daybit.at(NOW);
      return daybit;
    });
    for (const daybit of started) {
      await daybit.stop();
      await rm(daybit.folder, { recursive: true });
    }
  },
  // biome-ignore lint/correctness/noEmptyPattern: as above
  site: async ({}, use) => {
    const started: Server[] = [];
    await use(async (listener, host = "127.0.0.1") => {
      const server = createServer(listener).listen(0, "127.0.0.1");
      started.push(server);
      await once(server, "listening");
      return `http://${host}:${(server.address() as AddressInfo).port}`;
    });
    for (const server of started) server.close().closeAllConnections();
  },
  daybit: async ({ launch, config }, use) => use(await launch(config)),
  page: async ({ page }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

export { expect };
