// The routes under one user.

import { pagesOf } from "./pages.js";
import type { Call, Data, Method, Parts, PathWith, Query, Schemas } from "./routes.js";
import type { CallOptions, Transport } from "./transport.js";
import { type UserId, userIdText } from "./user-id.js";

export interface TrackOptions extends CallOptions {
  /** `default` if left out. */
  track?: string | undefined;
}

export interface KeyedOptions extends CallOptions {
  /** Such as an order number. If left out it is random, and covers only this call's own retries. */
  idempotencyKey?: string | undefined;
}

type Root = "/v1/users/{user}";
type TailOf<Path> = Path extends `${Root}${infer Tail}` ? Tail : never;
type Route<Tail extends string> = `${Root}${Tail}` & Call["route"];

/** Sends to a route under one user. `/v1/me` mirrors those routes, so their types serve for both. */
type Send = <M extends Method, Tail extends TailOf<PathWith<M>>>(
  method: M,
  tail: Tail,
  parts: Omit<Parts<M, Route<Tail>>, "path"> & Pick<Call, "path">,
  options: CallOptions,
) => Promise<Data<M, Route<Tail>>>;

export function sendUnder(transport: Transport, root: Pick<Call, "route" | "path">): Send {
  return async (method, tail, parts, options) => {
    const route = `${root.route}${tail}` as Call["route"];
    const path = { ...parts.path, ...root.path };
    const answer = await transport.send({ ...parts, method, route, path }, options);
    return answer.data as never;
  };
}

function keyHeader(options: KeyedOptions): { "Idempotency-Key": string } {
  // A page that is served over plain HTTP has no `crypto.randomUUID`.
  const key = options.idempotencyKey ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  return { "Idempotency-Key": key };
}

/** What both a user's token and the API key can do for a user. */
export class User {
  constructor(protected readonly send: Send) {}

  state(query: Query<Root> = {}, options: CallOptions = {}): Promise<Schemas["State"]> {
    return this.send("get", "", { query }, options);
  }

  /** Pays once a day. `new` is false for a repeat, as after a retry whose first answer was lost. */
  checkIn(body: Schemas["CheckIn"] = {}, options: TrackOptions = {}): Promise<Schemas["Outcome"]> {
    return this.send("post", "/check-ins", { body, query: { track: options.track } }, options);
  }

  makeUp(body: Schemas["MakeUp"], options: TrackOptions = {}): Promise<Schemas["Outcome"]> {
    return this.send("post", "/make-ups", { body, query: { track: options.track } }, options);
  }

  addActivity(
    body: Schemas["Activity"],
    options: TrackOptions & KeyedOptions = {},
  ): Promise<Schemas["Outcome"]> {
    const parts = { body, query: { track: options.track }, header: keyHeader(options) };
    return this.send("post", "/activities", parts, options);
  }

  /** The new state, with the `reward`. A repeat of the key has the same draw and the same codes. */
  purchase(
    body: Schemas["Purchase"],
    options: TrackOptions & KeyedOptions = {},
  ): Promise<Schemas["PurchaseOutcome"]> {
    const parts = { body, query: { track: options.track }, header: keyHeader(options) };
    return this.send("post", "/purchases", parts, options);
  }

  /** A draw's prizes, with the chance that this user has of each now. It draws nothing. */
  drawOdds(draw: string, options: CallOptions = {}): Promise<Schemas["DrawOdds"]> {
    return this.send("get", "/draws/{id}", { path: { id: draw } }, options);
  }

  /** The codes that the user has been given, newest first. */
  async *codes(
    query: Query<`${Root}/codes`> = {},
    options: CallOptions = {},
  ): AsyncGenerator<Schemas["ItemCode"], void> {
    const load = (after: string | undefined) =>
      this.send("get", "/codes", { query: { ...query, after } }, options);
    for await (const page of pagesOf(query.after, load)) yield* page.codes;
  }

  updateSettings(
    body: Schemas["SettingsPatch"],
    options: TrackOptions = {},
  ): Promise<Schemas["State"]> {
    return this.send("patch", "/settings", { body, query: { track: options.track } }, options);
  }

  /** Sets the user's own goal or reminder time in one track. Null returns to the usual one. */
  updatePreferences(
    body: Schemas["PreferencesPatch"],
    options: TrackOptions = {},
  ): Promise<Schemas["State"]> {
    return this.send("patch", "/preferences", { body, query: { track: options.track } }, options);
  }

  /** Buys the state's `streak_repair`. With `price`, it is refused if it would cost anything else. */
  repairStreak(
    body: Schemas["StreakRepair"] = {},
    options: TrackOptions & KeyedOptions = {},
  ): Promise<Schemas["State"]> {
    const parts = { body, query: { track: options.track }, header: keyHeader(options) };
    return this.send("post", "/streak-repairs", parts, options);
  }

  /**
   * Takes back what a write paid, and returns what it cost. A token may name only today, on a
   * track with `self_undo`. An undo that names a `day` is retried only after a 429.
   */
  undo(body: Schemas["Undo"], options: TrackOptions = {}): Promise<Schemas["State"]> {
    return this.send("post", "/undo", { body, query: { track: options.track } }, options);
  }

  /** What the user did from one day to another, as for a year in review. */
  summary(
    query: Query<`${Root}/summary`>,
    options: CallOptions = {},
  ): Promise<Schemas["DaysSummary"]> {
    return this.send("get", "/summary", { query }, options);
  }

  /** The board as this user sees it, with their own place. */
  leaderboard(
    query: Query<`${Root}/leaderboard`> = {},
    options: CallOptions = {},
  ): Promise<Schemas["UserBoard"]> {
    return this.send("get", "/leaderboard", { query }, options);
  }

  /** The groups that the user can see, with their members' progress and nobody's id. */
  async *groups(
    query: Query<`${Root}/groups`> = {},
    options: CallOptions = {},
  ): AsyncGenerator<Schemas["OwnGroup"], void> {
    const load = (after: string | undefined) =>
      this.send("get", "/groups", { query: { ...query, after } }, options);
    for await (const page of pagesOf(query.after, load)) yield* page.groups;
  }

  /** Asks another member to check in. `new` is false if this user has done so today already. */
  nudge(body: Schemas["Nudge"], options: TrackOptions = {}): Promise<Schemas["NudgeResult"]> {
    return this.send("post", "/nudges", { body, query: { track: options.track } }, options);
  }

  /** The user's events, oldest first. `limit` is the size of a page. */
  async *ledger(
    query: Query<`${Root}/ledger`> = {},
    options: CallOptions = {},
  ): AsyncGenerator<Schemas["Event"], void> {
    const load = (after: string | undefined) =>
      this.send("get", "/ledger", { query: { ...query, after } }, options);
    for await (const page of pagesOf(query.after, load)) yield* page.events;
  }
}

/** A user as the API key reaches them. */
export class ManagedUser extends User {
  adjust(
    body: Schemas["Adjustment"],
    options: TrackOptions & KeyedOptions = {},
  ): Promise<Schemas["State"]> {
    const parts = { body, query: { track: options.track }, header: keyHeader(options) };
    return this.send("post", "/adjustments", parts, options);
  }

  /** Moves the user `from` into this one, and erases `from`. */
  async merge(from: UserId, options: TrackOptions = {}): Promise<Schemas["State"]> {
    const parts = { body: { from: userIdText(from) }, query: { track: options.track } };
    return this.send("post", "/merge", parts, options);
  }

  /** Asks the server for a token and a sign-in link. `mintToken` needs no request. */
  createToken(
    body: Schemas["TokenRequest"] = {},
    options: CallOptions = {},
  ): Promise<Schemas["Token"]> {
    return this.send("post", "/tokens", { body }, options);
  }

  /** Ends every token and sign-in link that the user has been given so far. */
  async endTokens(options: CallOptions = {}): Promise<void> {
    await this.send("delete", "/tokens", {}, options);
  }
}
