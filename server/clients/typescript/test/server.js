// The real binary, with its own Redis and a test clock, and other sites on loopback.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Daybit } from "daybit";
import { daybitBinary } from "../scripts/schema.js";
import { writeZoneinfo } from "./zoneinfo.js";

export const KEY = "client-tests-api-key-0123456789abcdef";
export const SECRET = "client-tests-secret-0123456789abcdef";
export const NOW = "2026-08-07T12:00:00Z";

/** Starts a server that ends with the test file. `hoursByZone` replaces those zones' rules. */
export async function startDaybit(config = "", hoursByZone = undefined) {
  const folder = await mkdtemp(join(tmpdir(), "daybit-"));
  await writeFile(join(folder, "config.toml"), config);
  const flags = ["serve", "--listen", "127.0.0.1:0", "--config", "config.toml", "--test-clock"];
  if (hoursByZone) {
    await writeZoneinfo(join(folder, "zoneinfo"), hoursByZone);
    flags.push("--zoneinfo", "zoneinfo");
  }
  const env = { PATH: process.env.PATH, DAYBIT_API_KEY: KEY, DAYBIT_SECRET: SECRET };
  const child = spawn(daybitBinary(), flags, { cwd: folder, env });
  // A file that fails while it sets up runs no hooks.
  process.on("exit", () => child.kill());
  after(async () => {
    if (child.kill()) await once(child, "exit");
    await rm(folder, { recursive: true });
  });

  const url = await readyUrl(child);
  const client = (options) => new Daybit({ url, apiKey: KEY, ...options });
  const daybit = client();
  const setClock = (now) => daybit.request("put", "/v1/test-clock", { body: { now } });
  await setClock(NOW);
  return { url, daybit, client, setClock };
}

function readyUrl(child) {
  let output = "";
  return new Promise((resolve, reject) => {
    const collect = (text) => {
      output += text;
      const ready = output.match(/daybit is ready at (\S+)\n/);
      if (ready) resolve(ready[1]);
    };
    child.stdout.on("data", collect);
    child.stderr.on("data", collect);
    child.on("error", reject).on("exit", () => reject(new Error(output)));
  });
}

/** Starts another site, and returns its origin. It does not keep the test file alive. */
export async function startSite(listener) {
  const server = createServer(listener).listen(0, "127.0.0.1").unref();
  server.on("connection", (socket) => socket.unref());
  await once(server, "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

/** Asks until the answer is truthy, and returns it. */
export async function eventually(ask) {
  const deadline = Date.now() + 30_000;
  while (Date.now() < deadline) {
    const answer = await ask();
    if (answer) return answer;
    await sleep(20);
  }
  throw new Error(`never came true: ${ask}`);
}

export async function collect(iterator) {
  const items = [];
  for await (const item of iterator) items.push(item);
  return items;
}
