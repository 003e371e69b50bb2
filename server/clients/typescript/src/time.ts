import { DaybitError } from "./error.js";

/** `setTimeout` fires at once if it is given more. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/**
 * Runs `work` until its time is up or `outer` aborts, even if it ignores its signal.
 * It does without `AbortSignal.any`, which in Node 20 can lose a timeout to garbage collection.
 */
export async function within<T>(
  ms: number,
  outer: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  outer?.throwIfAborted();
  const controller = new AbortController();
  const { signal } = controller;
  const forward = () => controller.abort(outer?.reason);
  const expire = () =>
    controller.abort(new DaybitError({ code: "timeout", detail: `no answer within ${ms} ms` }));
  const aborted = new Promise<never>((_, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason));
  });

  outer?.addEventListener("abort", forward);
  const timer = setTimeout(expire, Math.min(ms, LONGEST_TIMER_MS));
  try {
    return await Promise.race([aborted, work(signal)]);
  } finally {
    clearTimeout(timer);
    outer?.removeEventListener("abort", forward);
  }
}

export function sleep(ms: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const cancel = () => {
      clearTimeout(timer);
      reject(signal?.reason);
    };
    const wake = () => {
      signal?.removeEventListener("abort", cancel);
      resolve();
    };
    const timer = setTimeout(wake, Math.min(ms, LONGEST_TIMER_MS));
    signal?.addEventListener("abort", cancel, { once: true });
  });
}

/** The monotonic clock can stand still while a device sleeps, and the wall clock can be set back. */
export function stopwatch(): () => number {
  const monotonicStart = performance.now();
  const wallStart = Date.now();
  return () => Math.max(performance.now() - monotonicStart, Date.now() - wallStart);
}
