/** An integer stands for its digits. */
export type UserId = string | number | bigint;

export function userIdText(id: UserId): string {
  if (typeof id === "string") return id;
  // A larger number has lost digits, and would name someone else.
  if (typeof id === "bigint" || Number.isSafeInteger(id)) return String(id);
  throw new TypeError(`a user id must be text or a safe integer, not ${id}`);
}
