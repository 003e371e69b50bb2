export { Daybit, type DaybitOptions, type FollowOptions } from "./client.js";
export { DaybitError } from "./error.js";
export type { Group } from "./group.js";
export type { Fetch } from "./http.js";
export type { Answer, Schemas } from "./routes.js";
export type { components, operations, paths } from "./schema.js";
export { mintToken, type TokenOptions } from "./token.js";
export type { CallOptions, Limits } from "./transport.js";
export type { KeyedOptions, ManagedUser, TrackOptions, User } from "./user.js";
export type { UserId } from "./user-id.js";
export {
  type Delivery,
  verifyWebhook,
  type WebhookEvent,
  WebhookVerificationError,
} from "./webhook.js";
