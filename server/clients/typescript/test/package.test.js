import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { copyFile, mkdir, mkdtemp, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { KEY, SECRET, startDaybit } from "./server.js";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
/** Node can `require` an ES module only since 20.19, and the package promises all of 20. */
const AS_EARLY_NODE = process.features.require_module ? ["--no-experimental-require-module"] : [];

const { url } = await startDaybit();
const installed = await mkdtemp(join(tmpdir(), "daybit-app-"));
after(() => rm(installed, { recursive: true }));
await install(installed);

async function run(folder, program, words) {
  const env = { ...process.env, DAYBIT_URL: url, DAYBIT_API_KEY: KEY, DAYBIT_SECRET: SECRET };
  try {
    const { stdout } = await promisify(execFile)(program, words, { cwd: folder, env });
    return stdout.trim();
  } catch (error) {
    // The compiler reports on standard output, which the message leaves out.
    throw new Error(`${error.message}${error.stdout}`);
  }
}

async function install(folder) {
  // The package is built already, and other tests are reading it.
  const tarball = await run(ROOT, "npm", [
    "pack",
    "--ignore-scripts",
    "--pack-destination",
    folder,
  ]);
  await writeFile(join(folder, "package.json"), "{}");
  await run(folder, "npm", ["install", "--prefer-offline", "--no-audit", `./${tarball}`]);
  for (const name of ["@types", "vue"]) {
    await symlink(join(ROOT, "node_modules", name), join(folder, "node_modules", name));
  }
}

/** Compiles one file as an app of its own, beneath the installed package. Returns its folder. */
async function compile(source, { type, module }) {
  const app = join(installed, `${basename(source)}-${module}`);
  await mkdir(app);
  await writeFile(join(app, "package.json"), JSON.stringify({ type }));
  await copyFile(join(ROOT, source), join(app, basename(source)));
  const flags = [
    ["--strict", "--skipDefaultLibCheck"],
    ["--target", "es2022"],
    ["--module", module],
    // React's types are installed, and its runtime is not. This mode imports nothing.
    ["--jsx", "react"],
    ["--allowUmdGlobalAccess"],
    ["--types", "node"],
  ];
  await run(app, join(ROOT, "node_modules/.bin/tsc"), [...flags.flat(), basename(source)]);
  return app;
}

test("the example compiles and runs against the installed package", async () => {
  const app = await compile("examples/check-in.ts", { type: "module", module: "nodenext" });
  assert.equal(await run(app, "node", ["check-in.js"]), "streak 1, earned 10, points 10");
});

for (const { type, module } of [
  { type: "module", module: "nodenext" },
  { type: "commonjs", module: "node16" },
  { type: "commonjs", module: "commonjs" },
]) {
  test(`every entry point compiles and runs with --module ${module}, as type ${type}`, async () => {
    const app = await compile("test/types/consumer.tsx", { type, module });
    const output = await run(app, "node", [...AS_EARLY_NODE, "consumer.js", module]);
    assert.equal(output, `${module} has 10 points\nunknown_offer\nunsigned`);
  });
}
