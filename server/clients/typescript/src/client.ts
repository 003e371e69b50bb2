import { Group } from "./group.js";
import { baseOf, type Fetch, type Server } from "./http.js";
import { type Page, pagesOf } from "./pages.js";
import type { Answer, Call, Data, Method, Parts, PathWith, Query, Schemas } from "./routes.js";
import { sleep } from "./time.js";
import { type CallOptions, type Limits, Transport } from "./transport.js";
import { ManagedUser, sendUnder, type TrackOptions, User } from "./user.js";
import { type UserId, userIdText } from "./user-id.js";

export interface DaybitOptions extends Limits {
  /** Where daybit is, with its sub-path if it has one. Undefined, as from an unset variable, throws. */
  url: string | URL | undefined;
  /** For a back end. */
  apiKey?: string | undefined;
  /** For one user. A function is asked before each request, so it can renew the token. */
  token?: string | (() => string | Promise<string>) | undefined;
  /** The global `fetch` by default. */
  fetch?: Fetch | undefined;
}

export interface FollowOptions extends CallOptions {
  /** The wait after the reader has caught up. 1,000 by default. */
  pollMs?: number | undefined;
}

type RequestArguments<Given> = object extends Given
  ? [parts?: Given, options?: CallOptions]
  : [parts: Given, options?: CallOptions];

/** The routes across users that answer a page at a time. */
type PagedPath = {
  [P in PathWith<"get">]: P extends `${string}{${string}`
    ? never
    : "after" extends keyof Query<P>
      ? P
      : never;
}[PathWith<"get">];

function serverOf(options: DaybitOptions): Server {
  const { apiKey, token, fetch: ownFetch } = options;
  if (apiKey !== undefined && token !== undefined) {
    throw new TypeError("give `apiKey` or `token`, not both");
  }
  return {
    base: baseOf(options.url),
    // A browser's `fetch` throws if it is called as a method of another object.
    fetch: (url, init) => (ownFetch ?? fetch)(url, init),
    credential: typeof token === "function" ? token : () => token ?? apiKey,
  };
}

export class Daybit {
  readonly #transport: Transport;
  /** The user whom `token` names. */
  readonly me: User;

  constructor(options: DaybitOptions) {
    this.#transport = new Transport(serverOf(options), options);
    this.me = new User(sendUnder(this.#transport, { route: "/v1/me" }));
  }

  /** Any user, for the API key. This sends nothing, and there is no sign-up. */
  user(id: UserId): ManagedUser {
    const path = { user: userIdText(id) };
    return new ManagedUser(sendUnder(this.#transport, { route: "/v1/users/{user}", path }));
  }

  /** Any group, for the API key. This sends nothing: `put` makes the group. */
  group(id: string): Group {
    return new Group(this.#transport, id);
  }

  /** Checks in up to 1,000 users. An item that is refused has a `code`, and throws nothing. */
  async checkInMany(
    checkIns: Schemas["BatchCheckIn"][],
    options: TrackOptions = {},
  ): Promise<Schemas["BatchResult"][]> {
    const body = { check_ins: checkIns, track: options.track };
    const { data } = await this.request("post", "/v1/check-ins", { body }, options);
    return data.results;
  }

  /** With `period`, it is the board of the day, week or month that holds `date`. */
  async leaderboard(
    query: Query<"/v1/leaderboard"> = {},
    options: CallOptions = {},
  ): Promise<Schemas["Leaderboard"]> {
    const { data } = await this.request("get", "/v1/leaderboard", { query }, options);
    return data;
  }

  /** How many of an item have been given, and how many are left. */
  async itemStock(item: string, options: CallOptions = {}): Promise<Schemas["ItemStock"]> {
    const { data } = await this.request("get", "/v1/items/{id}", { path: { id: item } }, options);
    return data;
  }

  /** Adds up to 100,000 codes to an item's pool. Those that daybit knows count as `existing`. */
  async addCodes(
    item: string,
    codes: string[],
    options: CallOptions = {},
  ): Promise<Schemas["CodesAdded"]> {
    const parts = { path: { id: item }, body: { codes } };
    const { data } = await this.request("post", "/v1/items/{id}/codes", parts, options);
    return data;
  }

  /** Empties an item's pool. Users keep the codes that they have been given. */
  async removeUnusedCodes(
    item: string,
    options: CallOptions = {},
  ): Promise<Schemas["CodesRemoved"]> {
    const parts = { path: { id: item } };
    const { data } = await this.request("delete", "/v1/items/{id}/codes", parts, options);
    return data;
  }

  /** The states of the stored users. `limit` is the size of a page. */
  async *users(
    query: Query<"/v1/users"> = {},
    options: CallOptions = {},
  ): AsyncGenerator<Schemas["State"], void> {
    for await (const page of this.pages("/v1/users", query, options)) yield* page.users;
  }

  /** Every group, also those that users have made. `limit` is the size of a page. */
  async *groups(
    query: Query<"/v1/groups"> = {},
    options: CallOptions = {},
  ): AsyncGenerator<Schemas["GroupSummary"], void> {
    for await (const page of this.pages("/v1/groups", query, options)) yield* page.groups;
  }

  /** Everyone's events, until the reader has caught up. `limit` is the size of a page. */
  async *feed(
    query: Query<"/v1/events"> = {},
    options: CallOptions = {},
  ): AsyncGenerator<Schemas["Event"], void> {
    for await (const page of this.pages("/v1/events", query, options)) yield* page.events;
  }

  /** The feed's pages, without end. Store a page's `next`, and pass it as `after` to resume. */
  async *followFeed(
    query: Query<"/v1/events"> = {},
    options: FollowOptions = {},
  ): AsyncGenerator<Schemas["EventPage"], never> {
    let after = query.after;
    for (;;) {
      for await (const page of this.pages("/v1/events", { ...query, after }, options)) {
        // An empty page counts if its cursor has passed events that the filters left out.
        if (page.next !== after) yield page;
        after = page.next;
      }
      await sleep(options.pollMs ?? 1000, options.signal);
    }
  }

  /** Each page of a list, up to its end. The limits in `options` hold for each page. */
  pages<P extends PagedPath>(
    route: P,
    query?: Query<P>,
    options: CallOptions = {},
  ): AsyncGenerator<Data<"get", P>, void> {
    return pagesOf(query?.after, async (after) => {
      const call: Call = { method: "get", route, query: { ...query, after } };
      const answer = await this.#transport.send(call, options);
      return answer.data as Data<"get", P> & Page;
    });
  }

  /** Any route of the OpenAPI document, with the same deadlines, retries and errors. */
  async request<M extends Method, P extends PathWith<M>>(
    method: M,
    route: P,
    ...[parts, options]: RequestArguments<Parts<M, P>>
  ): Promise<Answer<Data<M, P>>> {
    const answer = await this.#transport.send({ ...parts, method, route }, options ?? {});
    return answer as Answer<Data<M, P>>;
  }
}
