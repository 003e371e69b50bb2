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

/**
 * Fetches a page with the user's token, and returns the part that has their odds or their codes.
 * @param {string} address
 */
async function fetchPart(address) {
  const url = new URL(address);
  url.searchParams.set("lang", document.documentElement.lang);
  const headers = { Authorization: `Bearer ${Reflect.get(window, "daybitToken")}` };
  const response = await fetch(url, { headers, credentials: "omit" });
  if (!response.ok) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return page.querySelector(url.hash || ".draw");
}

/**
 * The frame has no cookie, so following the link would show someone else's page.
 * @param {MouseEvent} event
 */
async function showInDialog(event) {
  const link = /** @type {Element} */ (event.target).closest('a.odds-link, a[href$="#codes"]');
  if (!(link instanceof HTMLAnchorElement)) return;
  event.preventDefault();
  const askedWith = Reflect.get(window, "daybitToken");
  const [noCodes, failure, closeLabel] = document.documentElement.lang.startsWith("zh")
    ? ["你还没有兑换码。", "未能加载，请稍后重试。", "关闭"]
    : ["You have no codes.", "This could not be loaded. Please try again shortly.", "Close"];
  const part = await fetchPart(link.href).catch(() => failure);
  if (userOf(askedWith) !== userOf(Reflect.get(window, "daybitToken"))) return;

  const dialog = document.createElement("dialog");
  const close = document.createElement("button");
  close.className = "button quiet";
  close.textContent = closeLabel;
  close.addEventListener("click", () => dialog.close());
  dialog.className = "frame-dialog";
  dialog.ariaLabel = link.textContent;
  dialog.append(part ?? noCodes, close);
  dialog.addEventListener("close", () => dialog.remove());
  document.querySelector("dialog")?.remove();
  document.body.append(dialog);
  dialog.showModal();
}

addEventListener("click", showInDialog);
// Another user has other odds and codes.
addEventListener("daybit-user", () => document.querySelector("dialog")?.remove());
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
