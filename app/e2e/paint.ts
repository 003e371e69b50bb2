// A benchmark: the time from a click to the frame that shows the day as checked, with the answer held back.

import { checkIn, days, expect, test } from "./daybit.js";

test("click to paint", async ({ page, daybit }) => {
  await page.route("**/check-ins", () => {});
  const times: number[][] = [];
  for (let user = 0; user < 21; user++) {
    await daybit.give(`${user}`, days("2026-07-01", "2026-08-06"));
    await daybit.open(page, `${user}`);
    await page.evaluate(() => {
      const timing = new Promise((resolve) => {
        const measure = ({ timeStamp }: Event) =>
          new MutationObserver((_, observer) => {
            observer.disconnect();
            const updated = performance.now() - timeStamp;
            // A task that is queued from a frame callback runs once that frame is painted.
            requestAnimationFrame(() =>
              setTimeout(() => resolve([updated, performance.now() - timeStamp])),
            );
          }).observe(document.body, { subtree: true, attributeFilter: ["data-pending"] });
        addEventListener("click", measure, { capture: true });
      });
      Reflect.set(window, "timing", timing);
    });
    await checkIn(page).click();
    times.push(await page.evaluate("timing"));
    await expect(page.locator("[data-pending]")).toHaveCount(1);
  }
  const [updated, painted] = [0, 1].map((part) =>
    times.map((time) => time[part]).sort((a, b) => a - b),
  );
  const summary = (sorted: number[]) =>
    `median ${sorted[10].toFixed(1)} ms, slowest ${sorted[20].toFixed(1)} ms`;
  console.log(`Click to updated page: ${summary(updated)}. Click to paint: ${summary(painted)}`);
});
