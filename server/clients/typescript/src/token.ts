import { SignJWT } from "jose/jwt/sign";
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
  return new SignJWT({ sub: userIdText(user) })
    .setProtectedHeader({ alg: "HS256", typ: "JWT" })
    .setExpirationTime(`${seconds}s`)
    .sign(new TextEncoder().encode(secret));
}
