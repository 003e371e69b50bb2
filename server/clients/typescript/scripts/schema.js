// The types of the OpenAPI document that $DAYBIT_BINARY prints.

import { execFileSync } from "node:child_process";
import openapiTS, { astToString } from "openapi-typescript";

export const SCHEMA_FILE = new URL("../src/schema.ts", import.meta.url);
const HEADING = "// Generated from the OpenAPI document by `npm run generate`. Do not edit.\n\n";

/** @returns {string} */
export function daybitBinary() {
  const binary = process.env.DAYBIT_BINARY;
  if (!binary) throw new Error("set DAYBIT_BINARY to the path of a daybit binary");
  return binary;
}

/** @returns {Promise<string>} */
export async function generateSchema() {
  const document = execFileSync(daybitBinary(), ["openapi"], {
    encoding: "utf8",
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  const types = await openapiTS(JSON.parse(document), {
    // A request may leave out a field that has a default.
    defaultNonNullable: false,
  });
  return HEADING + astToString(types);
}
