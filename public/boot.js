// Tells the server the browser's zone, and wakes the page's islands.

const COOKIE_SECONDS = 400 * 24 * 60 * 60;
const RELOAD_MS = 5000;

function rememberZone() {
  const base = document.querySelector("script[data-base]")?.getAttribute("data-base") ?? "/";
  const path = base.slice(0, -1) || "/";
  const zone = encodeURIComponent(Intl.DateTimeFormat().resolvedOptions().timeZone ?? "");
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
  document.cookie = `daybit_zone=${zone}; Path=${path}; Max-Age=${COOKIE_SECONDS}; SameSite=Lax`;
}

/** @type {(id: string) => string | null | undefined} */
const address = (id) => document.getElementById(id)?.getAttribute("href");

/** @param {string} script */
async function hydrate(script) {
  /** @type {Record<string, (argument?: unknown) => unknown>} */
  const bundle = await import(script);
  await bundle.default({ module_or_path: address("bundle-module") });
  bundle.hydrate();
  for (const island of document.querySelectorAll("leptos-island")) {
    bundle[island.getAttribute("data-component") ?? ""](island);
  }
}

const isEmbedded = document.documentElement.hasAttribute("data-embedded");
if (!isEmbedded) rememberZone();

const script = address("bundle-script");
try {
  if (script) await hydrate(script);
} catch (error) {
  // Any other page still works as a plain form, but an embedded one stays blank.
  if (!isEmbedded) throw error;
  setTimeout(() => location.reload(), RELOAD_MS);
}

export {};
