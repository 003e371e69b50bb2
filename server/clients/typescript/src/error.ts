export interface Failure {
  code: string;
  detail: string;
  status?: number | undefined;
  retryAfterMs?: number | undefined;
  cause?: unknown;
}

/** A call that daybit refused, or that got no answer from it. */
export class DaybitError extends Error {
  override readonly name = "DaybitError";
  /** One of the API's codes, or else `unreachable`, `timeout` or `unexpected_answer`. */
  readonly code: string;
  readonly detail: string;
  /** Undefined if no answer came. */
  readonly status: number | undefined;
  /** The wait that the answer's `Retry-After` asks for. */
  readonly retryAfterMs: number | undefined;

  constructor(failure: Failure) {
    super(`${failure.code}: ${failure.detail}`, "cause" in failure ? { cause: failure.cause } : {});
    this.code = failure.code;
    this.detail = failure.detail;
    this.status = failure.status;
    this.retryAfterMs = failure.retryAfterMs;
  }
}
