// What a packaged binary has to do, too.

import { checkIn, confirmed, expect, hydrated, streak, test } from "./daybit.js";

test("a visitor clicks today and has a streak that survives a restart", async ({
  page,
  launch,
}) => {
  const daybit = await launch("", []);
  const hosts = new Set<string>();
  page.on("request", (request) => hosts.add(new URL(request.url()).origin));
  await page.goto(daybit.url);
  await hydrated(page);
  await expect(streak(page)).toHaveText("0");

  const answer = page.waitForResponse("**/v1/me/check-ins");
  await checkIn(page).click();
  const response = await answer;
  const { day } = await response.json();
  await confirmed(page, day);

  await daybit.stop();
  await daybit.start();
  await page.reload();
  await expect(streak(page)).toHaveText("1");
  expect([...hosts]).toEqual([daybit.url]);
});
