// Pauses: what they cover, and what a slip or a failure does.

import type { Page } from "@playwright/test";
import { day, expect, test } from "./daybit.js";

test.use({
  timezoneId: "UTC",
  config: `
pause_days_per_year = 5
tracks.gym = { title = "Gym", pause_days_per_year = 5 }
tracks.strict = {}
tracks.mean = { pause_days_per_year = 2 }
tracks.closing = { ends = "2026-08-09", pause_days_per_year = 5 }
`,
});

async function pause(page: Page, from: string, to: string): Promise<void> {
  await page.getByRole("textbox", { name: "First day" }).fill(from);
  await page.getByLabel("Last day").fill(to);
  await page.locator("[data-do=pause]").click();
}

for (const javaScriptEnabled of [true, false]) {
  test.describe(javaScriptEnabled ? "with scripts" : "without scripts", () => {
    test.use({ javaScriptEnabled });
    test.beforeEach(async ({ page, daybit }) => {
      await daybit.give("42", ["2026-08-06"]);
      await (javaScriptEnabled ? daybit.open(page, "42") : daybit.logIn(page, "42"));
    });

    test("a refusal says what is wrong, and the dates stay", async ({ page }) => {
      for (const [to, why] of [
        ["", "Give both the first and the last day"],
        ["2026-08-08", "last day is before the first"],
        ["2028-01-01", "has to end by 2027-08-08"],
        ["2026-08-20", "2026 has 5 days left"],
      ]) {
        await pause(page, "2026-08-10", to);
        await expect(page.getByRole("alert")).toContainText(why);
        await expect(page.getByLabel("Last day")).toHaveValue(to);
      }
    });

    test("a pause names its track, offers the others, and can be cancelled", async ({
      page,
      daybit,
    }) => {
      await expect(page.locator(".pauses")).toContainText("“Daily check-in”, and in no other");
      await pause(page, "2026-08-10", "2026-08-12");
      await expect(day(page, "2026-08-11")).toHaveAttribute("data-excuse", "pause");
      await expect(page.locator("[data-do=pause-too]")).toHaveText(["Pause “Gym” too"]);

      await page.locator("[data-do=pause-too]").click();
      await expect(page).toHaveURL(/track=gym/);
      await expect(day(page, "2026-08-11")).toHaveAttribute("data-excuse", "pause");
      await expect(page.locator("[data-do=pause-too]")).toHaveCount(0);

      await page.getByRole("button", { name: "Cancel it" }).click();
      await expect(day(page, "2026-08-11")).not.toHaveAttribute("data-excuse");
      expect((await daybit.api("GET", "/v1/users/42")).pauses).toHaveLength(1);
    });

    test("ending it today warns that today then needs a check-in", async ({ page }) => {
      await pause(page, "2026-08-07", "2026-08-08");
      await page.getByText("End it today").click();
      await expect(page.getByText("Today will then need a check-in")).toBeVisible();
      await expect(day(page, "2026-08-07")).toHaveAttribute("data-excuse", "pause");
      await page.getByRole("button", { name: "End the pause" }).click();
      await expect(day(page, "2026-08-07")).not.toHaveAttribute("data-excuse");
    });
  });
}

test("a double click cancels one pause", async ({ page, daybit }) => {
  for (const date of ["2026-08-10", "2026-08-12"]) {
    await daybit.api("POST", "/v1/users/42/pauses", { from: date, to: date });
  }
  await daybit.open(page, "42");
  // The second click comes as soon as the list has moved.
  await page.locator(".pauses ul").evaluate((list) => {
    const clickFirst = () => list.querySelector<HTMLElement>("[data-do=end-pause]")?.click();
    const second = new MutationObserver(() => {
      if (list.children.length === 1) {
        second.disconnect();
        clickFirst();
      }
    });
    second.observe(list, { childList: true });
    clickFirst();
  });

  await expect(day(page, "2026-08-10")).not.toHaveAttribute("data-excuse");
  await expect(page.getByRole("button", { name: "Cancel it" })).toBeEnabled();
  expect((await daybit.api("GET", "/v1/users/42")).pauses).toHaveLength(1);
});

test("“Try again” sends a failed pause again, and its error goes", async ({ page, daybit }) => {
  await daybit.open(page, "42");
  await page.route("**/pauses", (route) => route.abort(), { times: 1 });
  await pause(page, "2026-08-10", "2026-08-10");
  await page.getByRole("button", { name: "Try again" }).click();

  await expect(day(page, "2026-08-10")).toHaveAttribute("data-excuse", "pause");
  await expect(page.getByRole("alert")).toHaveCount(0);
});
