// Sends a call until it is answered, it is unsafe to repeat, or its time is up.

import type { DaybitError } from "./error.js";
import { exchange, type Server } from "./http.js";
import { type FirstAttempt, keepDay } from "./keep-day.js";
import { isPassing, isSafeToRepeat, waitBeforeRetry } from "./retry.js";
import type { Answer, Call } from "./routes.js";
import { sleep, stopwatch, within } from "./time.js";

export interface Limits {
  /** For the whole call, with its retries and waits. 30,000 by default. */
  timeoutMs?: number | undefined;
  /** For each request, up to the end of its answer. 10,000 by default. */
  attemptTimeoutMs?: number | undefined;
  /** How often a call may be sent again. 3 by default. */
  retries?: number | undefined;
}

export interface CallOptions extends Limits {
  /** Ends the call, which then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
}

type ChosenLimits = Record<keyof Limits, number>;

const DEFAULT_LIMITS: ChosenLimits = { timeoutMs: 30_000, attemptTimeoutMs: 10_000, retries: 3 };

function chooseLimits(given: Limits, defaults: ChosenLimits): ChosenLimits {
  const limits = {
    timeoutMs: given.timeoutMs ?? defaults.timeoutMs,
    attemptTimeoutMs: given.attemptTimeoutMs ?? defaults.attemptTimeoutMs,
    retries: given.retries ?? defaults.retries,
  };
  if (!(limits.timeoutMs > 0)) throw new RangeError("`timeoutMs` must be above 0");
  if (!(limits.attemptTimeoutMs > 0)) throw new RangeError("`attemptTimeoutMs` must be above 0");
  if (!(limits.retries >= 0)) throw new RangeError("`retries` must be 0 or more");
  return limits;
}

export class Transport {
  readonly #server: Server;
  readonly #limits: ChosenLimits;

  constructor(server: Server, limits: Limits) {
    this.#server = server;
    this.#limits = chooseLimits(limits, DEFAULT_LIMITS);
  }

  async send(call: Call, options: CallOptions): Promise<Answer<unknown>> {
    const limits = chooseLimits(options, this.#limits);
    // A retry must send the same request, even if the caller has since reused its objects.
    const copy: Call = JSON.parse(JSON.stringify(call));
    return within(limits.timeoutMs, options.signal, (signal) =>
      new Attempts(this.#server, limits, signal).run(copy),
    );
  }
}

/** The attempts of one call, which share its deadline and its count of retries. */
class Attempts {
  readonly #ageMs = stopwatch();
  #retriesMade = 0;

  constructor(
    private readonly server: Server,
    private readonly limits: ChosenLimits,
    private readonly signal: AbortSignal,
  ) {}

  async run(call: Call): Promise<Answer<unknown>> {
    let request = call;
    for (;;) {
      try {
        return await this.#attempt(request);
      } catch (failure) {
        if (!isPassing(failure) || !isSafeToRepeat(request, failure)) throw failure;
        await this.#waitOrGiveUp(failure);
        request = await this.#prepareRetry(request, failure);
      }
    }
  }

  #attempt(call: Call): Promise<Answer<unknown>> {
    const send = (signal: AbortSignal) => exchange(this.server, call, signal);
    return within(this.limits.attemptTimeoutMs, this.signal, send);
  }

  async #prepareRetry(call: Call, failure: DaybitError): Promise<Call> {
    const first: FirstAttempt = {
      read: async (reading) => (await this.#attempt(reading)).data,
      ageMs: this.#ageMs,
    };
    for (;;) {
      try {
        return await keepDay(call, first);
      } catch (error) {
        // A refused read must not pass for a refused write: the write may have happened.
        if (!isPassing(error)) throw failure;
        await this.#waitOrGiveUp(error);
      }
    }
  }

  async #waitOrGiveUp(failure: DaybitError): Promise<void> {
    const waitMs = waitBeforeRetry(failure, this.#retriesMade);
    const hasTime = this.#ageMs() + waitMs < this.limits.timeoutMs;
    if (!hasTime || this.#retriesMade >= this.limits.retries) throw failure;
    this.#retriesMade += 1;
    await sleep(waitMs, this.signal);
  }
}
