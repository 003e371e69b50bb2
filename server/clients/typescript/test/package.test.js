import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { copyFile, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { KEY, startDaybit } from "./server.js";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const { url } = await startDaybit();

async function run(folder, program, words) {
  const env = { ...process.env, DAYBIT_URL: url, DAYBIT_API_KEY: KEY };
  const { stdout } = await promisify(execFile)(program, words, { cwd: folder, env });
  return stdout.trim();
}

test("the example compiles and runs against the installed package", async (t) => {
  const app = await mkdtemp(join(tmpdir(), "daybit-app-"));
  t.after(() => rm(app, { recursive: true }));
  // The package is built already, and other tests are reading it.
  const tarball = await run(ROOT, "npm", ["pack", "--ignore-scripts", "--pack-destination", app]);
  await writeFile(join(app, "package.json"), JSON.stringify({ type: "module" }));
  await run(app, "npm", ["install", "--prefer-offline", "--no-audit", `./${tarball}`]);

  await copyFile(join(ROOT, "examples/check-in.ts"), join(app, "check-in.ts"));
  const typings = ["element", "react", "vue"].map((name) => `import "daybit/${name}";`);
  await writeFile(join(app, "typings.js"), typings.join("\n"));
  const flags = [
    ["--strict", "--skipLibCheck"],
    ["--module", "nodenext"],
    ["--typeRoots", join(ROOT, "node_modules/@types")],
    ["--types", "node"],
  ];
  await run(app, join(ROOT, "node_modules/.bin/tsc"), [...flags.flat(), "check-in.ts"]);

  assert.equal(await run(app, "node", ["check-in.js"]), "streak 1, earned 10, points 10");
  assert.equal(await run(app, "node", ["typings.js"]), "");
});
