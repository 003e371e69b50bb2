import { execFileSync } from "node:child_process";
import { BINARY, day, days, downloadJson, expect, test } from "./daybit.js";

test("the console is behind the API key, and shows the figures", async ({ page, daybit }) => {
  await daybit.give("1", days("2026-07-06", "2026-08-07"));
  await daybit.give("2", ["2026-08-05", "2026-08-07"]);
  await page.goto(`${daybit.url}/admin`);
  await page.getByLabel("API key").fill("wrong");
  await page.getByRole("button", { name: "Sign in" }).click();
  await expect(page.getByRole("alert")).toHaveText("That is not the API key.");

  await daybit.openConsole(page);
  await expect(page.locator("[data-stat=today] dd")).toHaveText("2");
  const dailyChart = page.getByRole("img", { name: "on each day" });
  await expect(day(dailyChart, "2026-08-06")).toHaveAttribute("data-users", "1");
  const monthsChart = page.getByRole("img", { name: "August 2026 against July 2026" });
  await expect(day(monthsChart, "2026-07-06")).toHaveAttribute("data-users", "1");
  const cohort = page.getByRole("row", { name: "2026-08-05" });
  await expect(cohort.getByRole("cell")).toHaveText(["2", "50%", "100%*", "", "", "", ""]);
  await page.getByRole("button", { name: "Sign out" }).click();
  await page.goto(`${daybit.url}/admin/user?id=1`);
  await expect(page.getByLabel("API key")).toBeVisible();
});

test("an operator finds why a streak ended, mends it, adjusts, exports and erases", async ({
  page,
  daybit,
}) => {
  const id = "<b>a&b=c/?#</b>";
  await daybit.give(id, [...days("2026-04-01", "2026-05-19"), ...days("2026-05-21", "2026-08-07")]);
  await daybit.api("POST", "/v1/archive");
  await daybit.openConsole(page);
  await page.getByLabel("User id").fill(id);
  await page.getByRole("button", { name: "Look up" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(id);
  await expect(page.locator("[data-last-break]")).toHaveText(
    "Their last streak, of 49 days, ended when they missed 2026-05-20.",
  );
  await page.getByRole("link", { name: "Earlier months" }).click();
  await expect(day(page, "2026-05-20")).toHaveAttribute("data-status", "missed");

  const correction = page.getByRole("form", { name: "Correct a day" });
  await correction.getByLabel("Day").fill("2026-05-20");
  await correction.getByLabel("Reason").fill("<script>outage</script>");
  await correction.getByRole("button").click();
  await page.getByRole("button", { name: "Correct without paying" }).click();
  await expect(page.getByRole("status")).toHaveText("2026-05-20 is now: Checked in.");
  await expect(day(page, "2026-05-20")).toHaveAttribute("data-status", "checked");
  await expect(page.locator("[data-stat=current] dd")).toHaveText("129");
  await expect(page.locator("[data-event='day.corrected']")).toContainText(
    "<script>outage</script>",
  );

  const adjustment = page.getByRole("form", { name: "Adjust balances" });
  for (const points of ["25", "-26"]) {
    await adjustment.getByLabel("Points").fill(points);
    await adjustment.getByLabel("Reason").fill("goodwill");
    await adjustment.getByRole("button").click();
    await expect(page.locator("[data-stat=points] dd")).toHaveText("25");
  }
  await expect(adjustment.getByRole("alert")).toContainText("below zero");
  await expect(adjustment.getByRole("alert")).toBeInViewport();
  await expect(adjustment.getByLabel("Points")).toHaveValue("-26");
  await expect(adjustment.getByLabel("Reason")).toHaveValue("goodwill");

  const exported = await downloadJson(page, page.getByRole("link", { name: "Export" }));
  expect(exported).toMatchObject({
    user: id,
    balances: { points: 25 },
  });
  await page.getByLabel("Erasing cannot be undone").check();
  await page.getByRole("button", { name: "Erase" }).click();
  await expect(page.getByRole("status")).toHaveText("The user has been erased.");
  await expect(page.getByText("Nothing is stored about this user.")).toBeVisible();
});

test("it shows the background work, and sends a webhook again", async ({ page, launch, site }) => {
  let status = 500;
  const receiver = await site((_, response) => response.writeHead(status).end());
  const daybit = await launch(
    `delivery.attempts = 1\n[[webhooks]]\nurl = "${receiver}"\nsecret = "whsec_${"A".repeat(32)}"`,
  );
  await daybit.give("1", ["2026-01-01"]);
  const setAside = async () => (await daybit.api("GET", "/v1/operations")).webhooks[0].set_aside;
  await expect.poll(setAside).toBe(1);
  await daybit.openConsole(page);
  await expect(page.locator("[data-stat=users] dd")).toHaveText("1");
  await expect(page.locator("[data-stat=redis] dd")).toHaveText("In step");
  status = 204;
  await page.getByRole("button", { name: "Send again" }).click();
  await expect.poll(setAside).toBe(0);
});

test("it shows a failing webhook's cause, tests the receiver, and sends now", async ({
  page,
  launch,
  site,
}) => {
  let status = 500;
  const receiver = await site((_, response) => response.writeHead(status).end());
  const hook = `[[webhooks]]\nurl = "${receiver}"\nsecret = "whsec_${"A".repeat(32)}"`;
  const daybit = await launch(`delivery.first_retry_ms = 3000000\n${hook}`);
  await daybit.give("1", ["2026-01-01"]);
  const endpoint = async () => (await daybit.api("GET", "/v1/operations")).webhooks[0];
  await expect.poll(endpoint).toMatchObject({ failing: 1 });
  await daybit.openConsole(page);
  await expect(page.locator("[data-failed]")).toContainText(/it answered 500.*Next try/);

  await page.getByRole("button", { name: "Send a test event" }).click();
  await expect(page.getByRole("alert")).toContainText([/is failing/, /test event.*answered 500/]);
  status = 204;
  await page.getByRole("button", { name: "Send a test event" }).click();
  await expect(page.getByRole("status")).toContainText("took the test event");
  await page.getByRole("button", { name: "Send now" }).click();
  await expect.poll(endpoint).toMatchObject({ waiting: 0 });
});

test("the demo prints working links, and its pages say that the data is generated", async ({
  page,
  launch,
}) => {
  const daybit = await launch("generated_data = true");
  const options = { env: daybit.env, encoding: "utf8" } as const;
  const printed = execFileSync(BINARY, ["demo", "--users", "30"], options);
  const links = printed.match(/http\S+/g) ?? [];
  expect(links).toHaveLength(2);
  for (const link of links) {
    await page.goto(link);
    await expect(page.getByText("All its data is generated.")).toBeVisible();
  }
  expect(execFileSync(BINARY, ["verify"], options)).toContain("30 users; 0 differ");
});

test("the demo has a track with goals, amounts, a repair and an undo", async ({ page, daybit }) => {
  const options = { env: daybit.env, encoding: "utf8" } as const;
  execFileSync(BINARY, ["demo", "--sample-rules", "--users", "30"], options);
  const state = await daybit.api("GET", "/v1/users/demo-1?track=spanish");
  expect(state).toMatchObject({
    progress: { amount: 10, goal: 20 },
    streak_repair: { days: ["2026-08-06"], streak: 5 },
  });
  expect(state.points).toBeGreaterThan(state.streak_repair.price);
  const repaired = await daybit.api("GET", "/v1/users/demo-2?track=spanish");
  expect(repaired.month.frozen).toEqual([6]);

  // The generated past is a restored ledger, whose events have ids of another form.
  await daybit.openConsole(page);
  await page.goto(`${daybit.url}/admin/user?id=demo-1`);
  await page.locator("a[href*='event=demo_1_']").first().click();
  await page.getByLabel("Reason").fill("a test");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("status")).toContainText("Undone");
  await expect(page.locator("[data-undone]")).toHaveCount(1);
  expect(execFileSync(BINARY, ["verify"], options)).toContain("30 users; 0 differ");
});
