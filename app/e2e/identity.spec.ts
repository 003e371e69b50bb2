// Who is signed in, and what happens when that changes.

import { checkIn, expect, streak, test } from "./daybit.js";

for (const javaScriptEnabled of [true, false]) {
  test.describe(`with scripts ${javaScriptEnabled ? "on" : "off"}`, () => {
    test.use({ javaScriptEnabled });

    test("a click is refused once another tab has signed in as someone else", async ({
      page,
      context,
      daybit,
    }) => {
      await daybit.give("a", ["2026-08-06"]);
      await (javaScriptEnabled ? daybit.open(page, "a") : daybit.logIn(page, "a"));
      await daybit.logIn(await context.newPage(), "b");
      await checkIn(page).click();
      await expect(page.getByRole("alert")).toContainText("signed in as someone else");
      await expect(streak(page)).toHaveText(javaScriptEnabled ? "1" : "0");
      for (const user of ["a", "b"]) {
        expect((await daybit.api("GET", `/v1/users/${user}`)).checked_today).toBe(false);
      }
    });
  });
}
