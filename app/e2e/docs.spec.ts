// The API reference that a server shows at /docs.

import { AxeBuilder } from "@axe-core/playwright";
import { expect, test } from "./daybit.js";

const CHECK_IN = "POST /v1/users/{user}/check-ins";

test("the reference needs no script, and nothing from another origin", async ({
  browser,
  daybit,
}) => {
  const page = await browser.newPage({ javaScriptEnabled: false });
  const origins = new Set<string>();
  page.on("request", (request) => origins.add(new URL(request.url()).origin));

  await page.goto(`${daybit.url}/docs`);
  await page.getByRole("navigation").getByRole("link", { name: CHECK_IN }).click();
  await expect(page.getByRole("heading", { name: CHECK_IN })).toBeInViewport();
  await expect(page.locator("pre").first()).toHaveCSS("white-space", "pre-wrap");
  expect([...origins]).toEqual([daybit.url]);
  await page.close();
});

for (const { colorScheme, width } of [
  { colorScheme: "light", width: 1280 },
  { colorScheme: "dark", width: 320 },
] as const) {
  test(`the ${colorScheme} reference fits ${width}px, and passes axe`, async ({ page, daybit }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    await page.goto(`${daybit.url}/docs`);

    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    // The later sections repeat the markup of the first, and axe is slow over so long a page.
    const axe = new AxeBuilder({ page }).exclude("#many-users ~ *");
    expect((await axe.analyze()).violations).toEqual([]);
  });
}
