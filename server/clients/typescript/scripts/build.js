// Writes the package twice: ES modules to `dist`, and CommonJS to `dist/cjs`.

import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";

/** @param {string} project */
function compile(project) {
  execFileSync("tsc", ["--project", project], { stdio: "inherit" });
}

rmSync("dist", { recursive: true, force: true });
compile("tsconfig.build.json");
compile("tsconfig.cjs.json");
// Node and TypeScript take a file's format from the nearest package.json.
writeFileSync("dist/cjs/package.json", JSON.stringify({ type: "commonjs", sideEffects: false }));
