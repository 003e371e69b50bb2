// A check-in that names no day means "today", so repeating it after midnight would pay a second
// day. Only the server knows a user's day, and asking first would double every check-in's cost.
// So the first attempt goes as it is, and a retry first asks on which day that attempt was sent.
// The day's edges come from the server too, because this machine's zone rules may be older.

import { DaybitError } from "./error.js";
import type { Call, Schemas } from "./routes.js";
import { isUserId } from "./user-id.js";

type State = Schemas["State"];
type CheckIn = Schemas["CheckIn"];
type Batch = Schemas["BatchCheckIns"];

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;

/** How far the server that took the first attempt may be behind the one that gave the state. */
const CLOCK_DOUBT_MS = 10_000;
/** A hint can move today back by two days, and the day before that matters too. */
const HINT_REACH_MS = 3 * DAY_MS;
/** The state does not say when yesterday began, but no change of the clocks made it shorter. */
const SHORTEST_DAY_MS = 20 * HOUR_MS;
/** After this long the user may be in another zone, where the same instant is on another day. */
const SAME_ZONE_MS = HOUR_MS;

export interface FirstAttempt {
  /** Sends a request that stores nothing. */
  read: (call: Call) => Promise<unknown>;
  /** How long ago it was sent. A duration, so this machine's clock may be set wrong. */
  ageMs: () => number;
}

/**
 * Makes every check-in of the call name its day, or throws if a day cannot be told.
 * Any other call is returned as it is.
 */
export async function keepDay(call: Call, first: FirstAttempt): Promise<Call> {
  switch (call.route) {
    case "/v1/me/check-ins":
      return keepDayOfOne(call, "/v1/me", first);
    case "/v1/users/{user}/check-ins":
      return keepDayOfOne(call, "/v1/users/{user}", first);
    case "/v1/check-ins":
      return keepDaysOfBatch(call, first);
    default:
      return call;
  }
}

function namesNoDay(checkIn: CheckIn): boolean {
  return checkIn.day == null && checkIn.at == null;
}

async function keepDayOfOne(
  call: Call,
  stateRoute: Call["route"],
  first: FirstAttempt,
): Promise<Call> {
  const checkIn = (call.body ?? {}) as CheckIn;
  if (!namesNoDay(checkIn)) return call;
  const query = { track: call.query?.track, zone: checkIn.zone };
  const state = await first.read({ method: "get", route: stateRoute, path: call.path, query });
  return { ...call, body: { ...checkIn, day: dayOfAttempt(state as State, first.ageMs()) } };
}

async function keepDaysOfBatch(call: Call, first: FirstAttempt): Promise<Call> {
  const batch = call.body as Batch;
  const checkIns = batch.check_ins.map((checkIn) => ({ ...checkIn }));
  // A bad id is refused on any day, and would have the read of all the states refused.
  const undated = checkIns.filter((checkIn) => namesNoDay(checkIn) && isUserId(checkIn.user));
  if (undated.length === 0) return call;

  const body = { users: undated.map((checkIn) => checkIn.user), track: batch.track };
  const answer = await first.read({ method: "post", route: "/v1/states", body });
  const ageMs = first.ageMs();
  const { states } = answer as Schemas["States"];
  const hintedDays = new Map<string, string>();
  for (const [index, checkIn] of undated.entries()) {
    const state = states[index];
    // A damaged record has no state, and its check-in is refused on any day.
    if (!isState(state)) continue;
    if (checkIn.zone == null || state.zone_set) {
      checkIn.day = dayOfAttempt(state, ageMs);
      continue;
    }
    const group = hintGroup(state, checkIn.zone);
    const day = hintedDays.get(group) ?? (await readHintedDay(state, checkIn.zone, first));
    hintedDays.set(group, day);
    checkIn.day = day;
  }
  return { ...call, body: { ...batch, check_ins: checkIns } };
}

/** Users with no zone who are alike in these have the same day, so one read serves them all. */
function hintGroup(state: State, hint: string): string {
  const isRecent =
    state.last_checked != null &&
    Date.parse(state.today) - Date.parse(state.last_checked) <= HINT_REACH_MS;
  return JSON.stringify([hint, state.day_start, state.today, isRecent ? state.last_checked : null]);
}

/** The hint decides the day of a user with no zone, and only the route for one user takes it. */
async function readHintedDay(state: State, hint: string, first: FirstAttempt): Promise<string> {
  try {
    const hinted = await first.read({
      method: "get",
      route: "/v1/users/{user}",
      path: { user: state.user },
      query: { track: state.track, zone: hint },
    });
    return dayOfAttempt(hinted as State, first.ageMs());
  } catch (error) {
    // The batch will refuse the item for its zone, whichever day it names.
    if (error instanceof DaybitError && error.code === "unknown_zone") return state.today;
    throw error;
  }
}

function isState(answer: object | undefined): answer is State {
  return answer !== undefined && "today" in answer;
}

function dayOfAttempt(state: State, ageMs: number): string {
  // The attempt may have arrived just after midnight. Naming a checked day pays nothing.
  if (state.checked_today) return state.today;
  const todayAgeMs = Date.parse(state.now) - Date.parse(state.today_starts_at);
  if (Number.isNaN(todayAgeMs)) throw new Error("the server does not say when today began");
  // Today is ahead of the wall clock for a user who flew west, so it did not just begin.
  const isAhead = todayAgeMs < 0;
  // `now` is rounded down to the second, so this errs towards the day that cannot pay twice.
  const sentIntoTodayMs = todayAgeMs - ageMs;
  const yesterday = dayBefore(state.today);

  if (!isAhead && sentIntoTodayMs < 0) {
    if (-sentIntoTodayMs > SHORTEST_DAY_MS) throw new Error("it may be older than yesterday");
    return yesterday;
  }
  if (ageMs > SAME_ZONE_MS) throw new Error("it is so old that the user may have changed zone");
  if (!isAhead && sentIntoTodayMs < CLOCK_DOUBT_MS && state.last_checked === yesterday) {
    throw new Error("it was sent so near midnight that it may have checked yesterday");
  }
  return state.today;
}

function dayBefore(day: string): string {
  return new Date(Date.parse(day) - DAY_MS).toISOString().slice(0, "YYYY-MM-DD".length);
}
