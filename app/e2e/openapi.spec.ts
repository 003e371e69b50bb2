// schemathesis generates requests from the OpenAPI document, and checks the answers against it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { days, expect, KEY, test } from "./daybit.js";

const CHECKS =
  "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance";

test.use({ config: "limits.user_requests_per_minute = 0" });

for (const { caller, filter } of [
  { caller: "the API key", filter: "--exclude-path-regex" },
  { caller: "a token", filter: "--include-path-regex" },
]) {
  test(`no request by ${caller} gets a 5xx or an undocumented answer`, async ({ daybit }) => {
    test.setTimeout(600_000);
    await daybit.give("guest-1", days("2026-01-01", "2026-08-05"));
    const credential = caller === "a token" ? (await daybit.token("guest-1")).token : KEY;
    const words = [
      ["run", `${daybit.url}/openapi.json`],
      ["--header", `Authorization: Bearer ${credential}`],
      [filter, "^/v1/me"],
      ["--checks", CHECKS],
      ["--seed", "1"],
      ["--max-examples", process.env.EXAMPLES ?? "40"],
      ["--phases", "examples,coverage,fuzzing"],
      ["--suppress-health-check", "all"],
    ];
    const run = spawn("schemathesis", words.flat(), { cwd: daybit.folder });
    const output = text(run.stdout);
    const [status] = await once(run, "exit");
    const report = await output;
    expect(status, report).toBe(0);
    expect(report).toMatch(/\d{3,} generated/);
  });
}
