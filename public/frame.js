// The embedded calendar's side of the conversation with embed.js.
// Only a listed origin can be the parent: the page's frame-ancestors policy sees to that.

/** @type {string | undefined} */
let host;

/** @type {(type: string, detail: unknown) => void} */
const tell = (type, detail) => {
  if (host) parent.postMessage({ daybit: type, detail }, host);
};

const reportHeight = () => tell("height", Math.ceil(document.body.getBoundingClientRect().height));

/** @type {(token: string | undefined) => unknown} */
const userOf = (token) => {
  try {
    const claims = (token ?? "").split(".")[1];
    const base64 = claims.replaceAll("-", "+").replaceAll("_", "/");
    return JSON.parse(atob(base64)).sub;
  } catch {
    return token;
  }
};

/** The query that the page's language, theme and first day of the week stand for. */
let look = location.search.slice(1);

/**
 * Does what the server does with the same query, in place, so the month and any click stay.
 * @param {string} query
 */
function changeLook(query) {
  look = query;
  const chosen = new URLSearchParams(query);
  const tags = [chosen.get("lang") ?? "", ...navigator.languages];
  const tag = tags.find((tag) => /^(en|zh)([-_]|$)/i.test(tag)) ?? "en";
  const root = document.documentElement;
  root.lang = /^zh/i.test(tag) ? "zh-Hans" : "en";
  root.dataset.theme = chosen.get("theme") ?? "system";
  root.dataset.weekStart = chosen.get("week_start")?.match(/^[0-6]$/)?.[0] ?? "0";
  dispatchEvent(new Event("daybit-look"));
}

/**
 * @typedef {object} Setup
 * @property {string} [daybit]
 * @property {string} [token]
 * @property {string} [look]
 * @property {Record<string, string>} [variables]
 */

/** @param {MessageEvent<Setup>} event */
function receive({ source, origin, data }) {
  if (source !== parent || data?.daybit !== "setup") return;
  const problem = document.querySelector("[data-problem]")?.getAttribute("data-problem");
  const isFirst = host === undefined;
  host = origin;
  if (problem && isFirst) tell("problem", problem);
  for (const [name, value] of Object.entries(data.variables ?? {})) {
    if (name.startsWith("--daybit-")) document.documentElement.style.setProperty(name, value);
  }
  if (data.look !== undefined && data.look !== look) changeLook(data.look);
  const old = Reflect.get(window, "daybitToken");
  if (data.token !== old) {
    Reflect.set(window, "daybitToken", data.token);
    // A renewed token leaves clicks in flight alone. Another user's starts afresh.
    const isSameUser = userOf(data.token) === userOf(old);
    dispatchEvent(new Event(isSameUser ? "daybit-token" : "daybit-user"));
  }
  reportHeight();
}

/** Gives the host the user's new state, after an undo, a repair or a change of preferences. */
async function reportChange() {
  const token = Reflect.get(window, "daybitToken");
  const url = new URL("v1/me", location.href);
  const track = new URLSearchParams(location.search).get("track");
  if (track) url.searchParams.set("track", track);
  const headers = { Authorization: `Bearer ${token}` };
  const response = await fetch(url, { headers, credentials: "omit" }).catch(() => undefined);
  const state = response?.ok && (await response.json());
  if (state && userOf(token) === userOf(Reflect.get(window, "daybitToken"))) tell("change", state);
}

addEventListener("daybit-saved", reportChange);
addEventListener("message", receive);
for (const type of ["outcome", "problem"]) {
  addEventListener(`daybit-${type}`, (event) =>
    tell(type, /** @type {CustomEvent} */ (event).detail),
  );
}
// If the page that follows does not load, the host has to notice that it is silent.
addEventListener("pagehide", ({ persisted }) => persisted || tell("gone", undefined));
new ResizeObserver(reportHeight).observe(document.body);
parent.postMessage({ daybit: "ready" }, "*");

export {};
