// The question before a make-up: what it says, who can answer it, and what is then charged.

import type { Page } from "@playwright/test";
import { confirmed, type Daybit, day, days, expect, test } from "./daybit.js";

const confirm = (page: Page) => page.getByRole("button", { name: "Make up", exact: true });

async function grant(daybit: Daybit, amounts: object): Promise<void> {
  await daybit.api("POST", "/v1/users/42/adjustments", { ...amounts, reason: "test" });
}

test.use({ config: "make_up.cost = 20" });

test.beforeEach(async ({ daybit }) => {
  await daybit.give("42", [...days("2026-07-30", "2026-07-31"), "2026-08-02", "2026-08-03"]);
});

for (const javaScriptEnabled of [true, false]) {
  test.describe(`with scripts ${javaScriptEnabled ? "on" : "off"}`, () => {
    test.use({ javaScriptEnabled });

    const open = (daybit: Daybit, page: Page) =>
      javaScriptEnabled ? daybit.open(page, "42") : daybit.logIn(page, "42");

    test("no other price is charged than the one that was shown", async ({ page, daybit }) => {
      await grant(daybit, { cards: 1 });
      await open(daybit, page);
      await day(page, "2026-08-06").click();
      await expect(page.getByRole("dialog")).toContainText("Uses 1 make-up card");
      await grant(daybit, { points: 20 });
      await confirm(page).click();
      await expect(page.getByRole("alert")).toContainText("was not saved. The price has changed");
      expect(await daybit.api("GET", "/v1/users/42")).toMatchObject({ points: 20, cards: 1 });

      if (javaScriptEnabled) await page.getByRole("button", { name: "Close" }).click();
      else await page.reload();
      await expect(page.getByRole("alert")).toHaveCount(0);
      await expect(page.locator("[data-figure=points] dd")).toHaveText("20");
      await day(page, "2026-08-06").click();
      await expect(page.getByRole("dialog")).toContainText("Uses 20 points");
      await confirm(page).click();
      await confirmed(page, "2026-08-06", "made_up");
      expect(await daybit.api("GET", "/v1/users/42")).toMatchObject({ points: 0, cards: 1 });
    });

    test("a held Enter does not answer the question", async ({ page, daybit }) => {
      await grant(daybit, { cards: 1 });
      await open(daybit, page);
      await day(page, "2026-08-06").focus();
      await page.keyboard.down("Enter");
      await expect(confirm(page)).toBeEnabled();
      const sent: string[] = [];
      page.on("request", (request) => sent.push(request.method()));
      await page.keyboard.down("Enter");
      await page.keyboard.up("Enter");
      await page.getByRole("link", { name: "Cancel" }).click();
      await expect(page.getByRole("dialog")).toHaveCount(0);
      expect(sent).not.toContain("POST");
    });
  });
}

test("the second tap of two does not answer the question", async ({ page, daybit }) => {
  await grant(daybit, { cards: 1 });
  await daybit.open(page, "42");
  // Both taps are made in the page, so that a slow machine cannot part them.
  await day(page, "2026-08-06").evaluate(async (cell: HTMLElement) => {
    cell.click();
    await new Promise((resolve) => setTimeout(resolve, 150));
    const answer = document.querySelector("[data-do=make-up]") as HTMLElement;
    answer.click();
  });
  await expect(confirm(page)).toBeEnabled();
  await expect(day(page, "2026-08-06")).toHaveAttribute("data-status", "missed");
});

test("a make-up gives its price, and the run that it makes", async ({ page, daybit }) => {
  await grant(daybit, { points: 5 });
  await daybit.open(page, "42");
  const panel = page.locator(".preview");
  await expect(panel).toHaveText("Missed a day? A make-up costs 20 points.");
  await day(page, "2026-08-01").click();
  await expect(panel).toContainText("a make-up costs 20 points, and you have 5.");

  await grant(daybit, { points: 15 });
  await daybit.open(page, "42");
  await day(page, "2026-08-01").click();
  await expect(panel).toContainText("August 1: makes a run of 5 days. Your streak stays at 0");
  await confirm(page).click();
  await expect(page.getByRole("status")).toHaveText(
    "Made up! That makes a run of 5 days. 20 points spent",
  );
});

for (const javaScriptEnabled of [true, false]) {
  test.describe(`make_up.by_user, with scripts ${javaScriptEnabled ? "on" : "off"}`, () => {
    test.use({ javaScriptEnabled });

    test("offers make-ups where only the key checks in", async ({ page, launch }) => {
      const daybit = await launch("self_check_in = false\nmake_up.by_user = true");
      await (javaScriptEnabled ? daybit.open(page, "42") : daybit.logIn(page, "42"));
      await expect(page.locator("[data-do=check-in]")).toBeDisabled();
      await day(page, "2026-08-06").click();
      await expect(page.locator("[data-do=make-up]")).toBeEnabled();
      await page.locator("[data-do=make-up]").press("Enter");
      await confirmed(page, "2026-08-06", "made_up");
    });

    test("offers none where users only check in", async ({ page, launch }) => {
      const daybit = await launch("make_up.by_user = false");
      await (javaScriptEnabled ? daybit.open(page, "42") : daybit.logIn(page, "42"));
      await expect(
        page.locator("[data-makeable], [data-key=makeable], [data-figure=make-ups]"),
      ).toHaveCount(0);
      await day(page, "2026-08-07").click();
      await confirmed(page, "2026-08-07");
    });
  });
}
