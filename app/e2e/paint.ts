// A benchmark: the time from a click to the frame that shows the day as checked, with the answer
// held back.

import { checkIn, days, expect, test } from "./daybit.js";

const CLICKS = 21;

/** Milliseconds after the click. */
interface Timing {
  updated: number;
  painted: number;
}

/** Runs in the page, and leaves a promise of the next click's timing in `window.timing`. */
function timeNextClick(): void {
  const timing = new Promise<Timing>((resolve) => {
    const measure = (click: Event) => {
      const elapsed = () => performance.now() - click.timeStamp;
      const observer = new MutationObserver(() => {
        observer.disconnect();
        const updated = elapsed();
        // A task that is queued from a frame callback runs once that frame is painted.
        requestAnimationFrame(() => setTimeout(() => resolve({ updated, painted: elapsed() })));
      });
      observer.observe(document.body, { subtree: true, attributeFilter: ["data-pending"] });
    };
    addEventListener("click", measure, { capture: true });
  });
  Reflect.set(window, "timing", timing);
}

function summary(times: number[]): string {
  const sorted = [...times].sort((a, b) => a - b);
  const median = sorted[Math.floor(sorted.length / 2)];
  const slowest = sorted[sorted.length - 1];
  return `median ${median.toFixed(1)} ms, slowest ${slowest.toFixed(1)} ms`;
}

test("click to paint", async ({ page, daybit }) => {
  await page.route("**/check-ins", () => {});
  const timings: Timing[] = [];
  for (let user = 0; user < CLICKS; user++) {
    await daybit.give(`${user}`, days("2026-07-01", "2026-08-06"));
    await daybit.open(page, `${user}`);
    await page.evaluate(timeNextClick);
    await checkIn(page).click();
    timings.push(await page.evaluate("timing"));
    await expect(page.locator("[data-pending]")).toHaveCount(1);
  }
  const updated = summary(timings.map((timing) => timing.updated));
  const painted = summary(timings.map((timing) => timing.painted));
  console.log(`Click to updated page: ${updated}. Click to paint: ${painted}`);
});
