// The routes of one group.

import { pagesOf } from "./pages.js";
import type { Call, Query, Schemas } from "./routes.js";
import type { CallOptions, Transport } from "./transport.js";
import { type UserId, userIdText } from "./user-id.js";

const GROUP = "/v1/groups/{id}";
const MEMBERS = "/v1/groups/{id}/members";
const MEMBER = "/v1/groups/{id}/members/{user}";

/** A group as the API key reaches it. */
export class Group {
  readonly #transport: Transport;
  readonly #id: string;

  constructor(transport: Transport, id: string) {
    this.#transport = transport;
    this.#id = id;
  }

  /** Makes the group, or changes the fields that are given. A new one is hidden unless `visible`. */
  put(
    body: Schemas["GroupChange"] = {},
    options: CallOptions = {},
  ): Promise<Schemas["GroupSummary"]> {
    return this.#send({ method: "put", route: GROUP, body }, options);
  }

  /** The group in one track, with its shared streak and one page of its members. */
  get(query: Query<typeof GROUP> = {}, options: CallOptions = {}): Promise<Schemas["Group"]> {
    return this.#send({ method: "get", route: GROUP, query }, options);
  }

  /** How each member is doing, in the order of their ids. `limit` is the size of a page. */
  async *members(
    query: Query<typeof GROUP> = {},
    options: CallOptions = {},
  ): AsyncGenerator<Schemas["GroupMember"], void> {
    const load = (after: string | undefined) => this.get({ ...query, after }, options);
    for await (const page of pagesOf(query.after, load)) yield* page.members;
  }

  /** Adds up to 1,000 users. Those who are members already stay as they are. */
  async addMembers(users: UserId[], options: CallOptions = {}): Promise<void> {
    const body = { users: users.map(userIdText) };
    await this.#send({ method: "post", route: MEMBERS, body }, options);
  }

  async removeMember(user: UserId, options: CallOptions = {}): Promise<void> {
    const path = { user: userIdText(user) };
    await this.#send({ method: "delete", route: MEMBER, path }, options);
  }

  /** Its members keep their days. */
  async delete(options: CallOptions = {}): Promise<void> {
    await this.#send({ method: "delete", route: GROUP }, options);
  }

  async #send<Data>(call: Call, options: CallOptions): Promise<Data> {
    const path = { ...call.path, id: this.#id };
    const answer = await this.#transport.send({ ...call, path }, options);
    return answer.data as Data;
  }
}
