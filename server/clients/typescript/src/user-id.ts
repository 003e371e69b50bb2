/** An integer stands for its digits. */
export type UserId = string | number | bigint;

const LONGEST_ID_BYTES = 128;
const CONTROL_OR_LONE_SURROGATE = /[\p{Cc}\p{Cs}]/u;

/** Whether the server takes this JSON value for a user's id. */
export function isUserId(id: unknown): boolean {
  if (typeof id !== "string") return Number.isInteger(id);
  if (["", ".", ".."].includes(id) || CONTROL_OR_LONE_SURROGATE.test(id)) return false;
  return new TextEncoder().encode(id).length <= LONGEST_ID_BYTES;
}

export function userIdText(id: UserId): string {
  if (typeof id === "string") return id;
  // A larger number has lost digits, and would name someone else.
  if (typeof id === "bigint" || Number.isSafeInteger(id)) return String(id);
  throw new TypeError(`a user id must be text or a safe integer, not ${id}`);
}
