// The token is signed with WebCrypto. `jose` is ESM only, so before Node 20.19 `require` fails on it.

import { type UserId, userIdText } from "./user-id.js";

const DAY_SECONDS = 86_400;

export interface TokenOptions {
  /** The server's `DAYBIT_SECRET`. Undefined, as from an unset variable, throws. */
  secret: string | undefined;
  /** A day by default. */
  expiresInSeconds?: number | undefined;
}

/** Signs a token for one user. The secret can sign anyone's, so keep this on your back end. */
export async function mintToken(user: UserId, options: TokenOptions): Promise<string> {
  const { secret } = options;
  if (!secret) throw new TypeError("`secret` must be the server's DAYBIT_SECRET, and is empty");
  const seconds = options.expiresInSeconds ?? DAY_SECONDS;
  if (!Number.isSafeInteger(seconds) || seconds < 1) {
    throw new RangeError("`expiresInSeconds` must be a whole number, 1 or more");
  }
  // In whole seconds, a token made just after the user's were revoked would seem revoked too.
  const now = Date.now() / 1000;
  return signJwt({ sub: userIdText(user), iat: now, exp: Math.floor(now) + seconds }, secret);
}

async function signJwt(claims: object, secret: string): Promise<string> {
  const parts = [{ alg: "HS256", typ: "JWT" }, claims];
  const content = parts.map((part) => base64Url(utf8(JSON.stringify(part)))).join(".");
  const algorithm = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", utf8(secret), algorithm, false, ["sign"]);
  const signature = await crypto.subtle.sign(algorithm, key, utf8(content));
  return `${content}.${base64Url(new Uint8Array(signature))}`;
}

function utf8(text: string): Uint8Array<ArrayBuffer> {
  return new TextEncoder().encode(text);
}

function base64Url(bytes: Uint8Array): string {
  const base64 = btoa(String.fromCharCode(...bytes));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}
