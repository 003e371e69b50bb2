// One exchange with the server, with no retry.

import { DaybitError } from "./error.js";
import type { Answer, Call, Schemas } from "./routes.js";

export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

export interface Server {
  /** With no slash at its end. */
  base: string;
  fetch: Fetch;
  credential: () => string | undefined | Promise<string>;
}

export function baseOf(url: string | URL | undefined): string {
  const parsed = URL.canParse(url ?? "") ? new URL(url ?? "") : undefined;
  if (!parsed || !["http:", "https:"].includes(parsed.protocol)) {
    throw new TypeError("`url` must be an address that starts with http:// or https://");
  }
  if (parsed.username || parsed.password || parsed.search || parsed.hash) {
    throw new TypeError("`url` may have a path, but no user, password, query or fragment");
  }
  return parsed.origin + parsed.pathname.replace(/\/+$/, "");
}

export async function exchange(
  server: Server,
  call: Call,
  signal: AbortSignal,
): Promise<Answer<unknown>> {
  // Built outside the `try`, so that a bad argument is not taken for a network fault.
  const url = server.base + pathOf(call) + queryOf(call);
  const init: RequestInit = {
    method: call.method.toUpperCase(),
    headers: headersOf(call, await server.credential()),
    body: JSON.stringify(call.body),
    // Following a redirect can turn a POST into a GET.
    redirect: "manual",
    signal,
  };

  let response: Response;
  let text: string;
  try {
    response = await server.fetch(url, init);
    text = await response.text();
  } catch (cause) {
    const detail = `no answer from ${server.base}: ${rootCause(cause)}`;
    throw new DaybitError({ code: "unreachable", detail, cause });
  }
  if (!response.ok) throw refusalOf(response, text);
  return { data: dataOf(call, response, text), status: response.status, headers: response.headers };
}

function pathOf(call: Call): string {
  return call.route.replace(/\{(\w+)\}/g, (_, name: string) => {
    const text = String(call.path?.[name] ?? "");
    // No escape keeps these in a URL: the request would reach another route.
    if (["", ".", ".."].includes(text)) {
      throw new TypeError(`\`${name}\` must not be missing, empty, "." or ".."`);
    }
    return encodeURIComponent(text);
  });
}

function queryOf(call: Call): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(call.query ?? {})) {
    if (value != null) query.set(name, String(value));
  }
  const text = query.toString();
  return text ? `?${text}` : "";
}

function headersOf(call: Call, credential: string | undefined): Headers {
  const headers = new Headers();
  if (credential !== undefined) headers.set("Authorization", `Bearer ${asBytes(credential)}`);
  if (call.body !== undefined) headers.set("Content-Type", "application/json");
  for (const [name, value] of Object.entries(call.header ?? {})) {
    if (value != null) headers.set(name, asBytes(value));
  }
  return headers;
}

/** `fetch` sends each character of a header as one byte, and daybit reads the bytes as UTF-8. */
function asBytes(text: string): string {
  return String.fromCharCode(...new TextEncoder().encode(text));
}

/** Node's `fetch` says only "fetch failed", and keeps the reason in `cause`. */
function rootCause(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return (error.cause ? rootCause(error.cause) : "") || error.message;
}

function dataOf(call: Call, response: Response, text: string): unknown {
  if (response.status === 204) return undefined;
  if (call.route === "/metrics") return text;
  const data = parseJson(text);
  if (data === undefined) throw unexpectedAnswer(response);
  return data;
}

function refusalOf(response: Response, text: string): DaybitError {
  const problem = parseJson(text) as Partial<Schemas["Problem"]> | null | undefined;
  if (typeof problem?.code !== "string" || typeof problem.detail !== "string") {
    return unexpectedAnswer(response);
  }
  return new DaybitError({
    code: problem.code,
    detail: problem.detail,
    status: response.status,
    retryAfterMs: retryAfterMs(response),
  });
}

/** Such as a proxy's error page, a redirect, or another site at that address. */
function unexpectedAnswer(response: Response): DaybitError {
  return new DaybitError({
    code: "unexpected_answer",
    detail: `the answer has status ${response.status}, and is not daybit's JSON`,
    status: response.status,
    retryAfterMs: retryAfterMs(response),
  });
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** daybit gives seconds. A proxy may give a date. */
function retryAfterMs(response: Response): number | undefined {
  const value = response.headers.get("Retry-After");
  if (value === null) return undefined;
  const wait = /^\d+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now();
  return Number.isNaN(wait) ? undefined : Math.max(wait, 0);
}
