import type { IncomingMessage } from "node:http";
import { Daybit, verifyWebhook } from "daybit";

const daybit = new Daybit({ url: "http://127.0.0.1:3000", apiKey: "KEY", fetch });
const user = daybit.user(42);

(await user.checkIn({ zone: "UTC" }, { track: "gym" })).reward.points satisfies number;
// @ts-expect-error: the field is `zone`
await user.checkIn({ timeZone: "UTC" });
// @ts-expect-error: an adjustment needs a reason
await user.adjust({ points: 1 });
// @ts-expect-error: a token cannot adjust
await daybit.me.adjust({ points: 1, reason: "Mine" });

(await user.purchase({ offer: "spin" })).reward.codes?.[0]?.code satisfies string | undefined;
(await daybit.me.drawOdds("wheel")).prizes[0]?.chance satisfies number | undefined;
const opening = { points: 5, items: { coupon: 1 }, earned_on: "2026-03-14" };
await daybit.request("post", "/v1/import", { body: { users: [{ user: "42", opening }] } });

const range = { from: "2026-08-01", to: "2026-08-07" };
const { data } = await daybit.request("get", "/v1/stats/active", { query: range });
data.every satisfies number;
(await daybit.request("get", "/metrics")).data satisfies string;
(await daybit.request("delete", "/v1/me")).data satisfies undefined;
await daybit.request("post", "/v1/webhooks/test");
await daybit.request("put", "/v1/tracks/{id}", { path: { id: "gym" }, body: { goal: 50 } });
// @ts-expect-error: there is no such route
await daybit.request("get", "/v1/nothing");
// @ts-expect-error: the route has no such method
await daybit.request("delete", "/v1/events");
// @ts-expect-error: the range is missing
await daybit.request("get", "/v1/stats/active");
// @ts-expect-error: the user is missing
await daybit.request("get", "/v1/users/{user}", {});
// @ts-expect-error: the body is missing
await daybit.request("post", "/v1/states", {});
// @ts-expect-error: the idempotency key is missing
await daybit.request("post", "/v1/me/purchases", { body: { offer: "freeze" } });

for await (const page of daybit.pages("/v1/webhooks/failed")) page.deliveries satisfies unknown[];
// @ts-expect-error: the route has no pages
daybit.pages("/v1/rules");

declare const request: IncomingMessage;
const event = verifyWebhook({ body: Buffer.from(""), headers: request.headers, secret: "whsec_" });
if (event.type === "day.checked") event.points satisfies number;
// @ts-expect-error: a test event has no user, so the type must be looked at first
event.user;
// @ts-expect-error: there is no such type
event.type === "day.missed";
