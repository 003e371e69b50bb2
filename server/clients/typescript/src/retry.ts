// Which failures are tried again, and when.

import { DaybitError } from "./error.js";
import type { Call, Method, PathWith, Schemas } from "./routes.js";

const FIRST_BACKOFF_MS = 200;
const LONGEST_BACKOFF_MS = 5000;
const PASSING_STATUSES = [408, 429, 502, 503, 504];

/**
 * Writes that change nothing the second time, and still succeed. A route that is not listed is
 * taken to be unsafe. Most deletions would answer 404, and replacing rules could undo someone's edit.
 */
const REPEATABLE: { [M in Method]?: PathWith<M>[] } = {
  post: [
    // Once they name their day, which `keepDay` sees to.
    "/v1/check-ins",
    "/v1/me/check-ins",
    "/v1/users/{user}/check-ins",
    // By their idempotency key.
    "/v1/me/activities",
    "/v1/me/purchases",
    "/v1/me/streak-repairs",
    "/v1/users/{user}/activities",
    "/v1/users/{user}/adjustments",
    "/v1/users/{user}/purchases",
    "/v1/users/{user}/streak-repairs",
    // By the days that they name.
    "/v1/days-off",
    "/v1/import",
    "/v1/import/undo",
    "/v1/me/make-ups",
    "/v1/me/pauses",
    "/v1/users/{user}/make-ups",
    "/v1/users/{user}/pauses",
    // A code that is known is left out.
    "/v1/items/{id}/codes",
    // A member stays as they are.
    "/v1/groups/{id}/members",
    // A repeat on the same day sends nothing.
    "/v1/me/nudges",
    "/v1/users/{user}/nudges",
    // The other user is gone by then.
    "/v1/users/{user}/merge",
    // By the values that they set.
    "/v1/me/preferences",
    "/v1/me/settings",
    "/v1/users/{user}/preferences",
    "/v1/users/{user}/settings",
    // These store nothing.
    "/v1/states",
    "/v1/stats/group",
    "/v1/streaks/shared",
    "/v1/users/{user}/tokens",
  ],
  put: [
    "/v1/groups/{id}",
    "/v1/groups/{id}/members/{user}",
    "/v1/users/{user}/boost",
    "/v1/users/{user}/days/{day}",
  ],
  // These succeed if the group or the member is gone already.
  delete: ["/v1/groups/{id}", "/v1/groups/{id}/members/{user}"],
  patch: [
    "/v1/me/preferences",
    "/v1/me/settings",
    "/v1/users/{user}/preferences",
    "/v1/users/{user}/settings",
  ],
};

export function isPassing(error: unknown): error is DaybitError {
  if (!(error instanceof DaybitError)) return false;
  return error.status === undefined || PASSING_STATUSES.includes(error.status);
}

export function isSafeToRepeat(call: Call, error: DaybitError): boolean {
  // A request that meets a rate limit has had no effect.
  if (error.status === 429 || call.method === "get") return true;
  // A key or an event names one write for good, but a day may have been earned again since.
  if (call.route === "/v1/users/{user}/undo") return (call.body as Schemas["Undo"]).day == null;
  const routes: string[] = REPEATABLE[call.method] ?? [];
  return routes.includes(call.route);
}

/** The jitter keeps callers who failed together from coming back together. */
export function waitBeforeRetry(error: DaybitError, retriesMade: number): number {
  const backoff = Math.min(FIRST_BACKOFF_MS * 2 ** retriesMade, LONGEST_BACKOFF_MS);
  return (error.retryAfterMs ?? 0) + backoff * (0.5 + Math.random() / 2);
}
