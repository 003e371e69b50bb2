// The site's own name, in the header.

import { expect, test } from "./daybit.js";

const LONG_NAME = "星光健身俱乐部每日打卡 Starlight Fitness Club, every day of the year";

for (const width of [360, 800, 1100]) {
  test(`the header fits ${width} pixels, whichever name is long`, async ({ page, launch }) => {
    await page.setViewportSize({ width, height: 700 });
    for (const name of [LONG_NAME, "daybit"]) {
      const daybit = await launch(`site_name = "${name}"`);
      await daybit.api("PATCH", "/v1/users/42/settings", { name: "Ada Augusta, ".repeat(4) });
      await daybit.open(page, "42");

      const brand = page.locator(".brand bdi");
      await expect(brand).toHaveText(name);
      await expect(page.locator(".viewer")).toBeInViewport({ ratio: 1 });
      await expect(page.locator(".language")).toBeInViewport({ ratio: 1 });
      const isCut = await brand.evaluate((text) => text.scrollWidth > text.clientWidth);
      expect(isCut).toBe(name === LONG_NAME);
    }
  });
}
