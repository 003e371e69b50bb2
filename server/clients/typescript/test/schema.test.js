import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { generateSchema, SCHEMA_FILE } from "../scripts/schema.js";

test("the committed types are those of the binary's document", async () => {
  const isFresh = (await readFile(SCHEMA_FILE, "utf8")) === (await generateSchema());
  assert.ok(isFresh, "src/schema.ts is stale: run `npm run generate`");
});
