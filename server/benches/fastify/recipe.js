// The tutorials' recipe as a careful team would write it in Node: one pipeline, so one round trip.
// It takes a port and a Redis URL.

import Fastify from "fastify";
import { Redis } from "ioredis";

/** Today's offset in the month. The users have checked every day before it. */
const TODAY = 14;

const [port, redisUrl] = process.argv.slice(2);
const redis = new Redis(redisUrl);
const server = Fastify();

/** @param {string} user */
async function checkIn(user) {
  const key = `fastify:${user}:2026-08`;
  const pipeline = redis.pipeline().setbit(key, TODAY, 1).bitcount(key);
  // One number for the days up to today, which is its lowest bit. A GETBIT each would be slower.
  pipeline.bitfield(key, "GET", `u${TODAY + 1}`, 0);
  const replies = (await pipeline.exec()) ?? [];
  const [wasSet, count, fields] = replies.map(([, value]) => value);
  const [days] = /** @type {number[]} */ (fields);

  let streak = 0;
  while ((days >> streak) & 1) streak++;
  if (wasSet !== 0 || streak !== TODAY + 1) throw new Error(`${key} is not as it was reset`);
  return { count, streak };
}

server.post("/recipe/:user", (request) => {
  const { user } = /** @type {{ user: string }} */ (request.params);
  return checkIn(user);
});
await server.listen({ host: "127.0.0.1", port: Number(port) });
