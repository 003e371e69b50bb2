// The embedded calendar's side of the conversation with embed.js.
// Only a listed origin can be the parent: the page's frame-ancestors policy sees to that.

/** @type {string | undefined} */
let host;

/** @type {(type: string, detail: unknown) => void} */
const tell = (type, detail) => {
  if (host) parent.postMessage({ daybit: type, detail }, host);
};

const reportHeight = () => tell("height", Math.ceil(document.body.getBoundingClientRect().height));

/** @param {MessageEvent<{ daybit?: string, token?: string, variables?: Record<string, string> }>} event */
function receive({ source, origin, data }) {
  if (source !== parent || data?.daybit !== "setup") return;
  host = origin;
  for (const [name, value] of Object.entries(data.variables ?? {})) {
    if (name.startsWith("--daybit-")) document.documentElement.style.setProperty(name, value);
  }
  if (data.token !== Reflect.get(window, "daybitToken")) {
    Reflect.set(window, "daybitToken", data.token);
    dispatchEvent(new Event("daybit-token"));
  }
  reportHeight();
}

addEventListener("message", receive);
for (const type of ["outcome", "problem"]) {
  addEventListener(`daybit-${type}`, (event) => tell(type, /** @type {CustomEvent} */ (event).detail));
}
new ResizeObserver(reportHeight).observe(document.body);
parent.postMessage({ daybit: "ready" }, "*");

export {};
