// The TypeScript client, as modules on another site's page. It needs `npm ci` in its folder.

import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, SECRET, test } from "./daybit.js";

const CLIENT = join(import.meta.dirname, "../../server/clients/typescript");
const IMPORTS = {
  daybit: "/dist/index.js",
  standardwebhooks: "/node_modules/standardwebhooks/dist/index.mjs",
};

const PAGE = `<!doctype html>
<script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>
<output></output>
<script type="module">
  import { Daybit, mintToken } from "daybit";

  const url = new URLSearchParams(location.search).get("daybit");
  const token = await mintToken("签到", { secret: "${SECRET}" });
  const { me } = new Daybit({ url, token });
  const { day, state } = await me.checkIn({ zone: "Asia/Shanghai" });
  const refusal = await me.purchase({ offer: "nothing" }).catch((error) => error);
  document.querySelector("output").textContent =
    [state.user, day, state.today, state.points, refusal.code].join(" ");
</script>`;

test("the client checks in from a browser, and its retry keeps the day", async ({
  page,
  launch,
  site,
}) => {
  await promisify(execFile)("npm", ["run", "build"], { cwd: CLIENT });
  const origin = await site(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://site");
    if (/\.m?js$/.test(pathname)) {
      response.setHeader("Content-Type", "text/javascript");
      response.end(await readFile(join(CLIENT, pathname)));
    } else {
      response.setHeader("Content-Type", "text/html; charset=utf-8");
      response.end(PAGE);
    }
  });
  const daybit = await launch(`embed_origins = ["${origin}"]`);
  await daybit.at("2026-08-07T15:59:59Z");
  await page.route(
    "**/v1/me/check-ins",
    async (route) => {
      await route.fetch();
      await daybit.at("2026-08-07T16:00:00Z");
      await route.abort();
    },
    { times: 1 },
  );

  await page.goto(`${origin}/?daybit=${daybit.url}`);
  await expect(page.locator("output")).toHaveText("签到 2026-08-07 2026-08-08 10 unknown_offer");
});
