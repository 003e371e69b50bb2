// Tells the server the browser's zone, and wakes the page's islands.

const base = document.querySelector("script[data-base]")?.getAttribute("data-base") ?? "/";
const zone = encodeURIComponent(Intl.DateTimeFormat().resolvedOptions().timeZone ?? "");
if (!document.documentElement.hasAttribute("data-embedded")) {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
  document.cookie = `daybit_zone=${zone}; Path=${base.slice(0, -1) || "/"}; Max-Age=34560000; SameSite=Lax`;
}

/** @type {(id: string) => string | null | undefined} */
const address = (id) => document.getElementById(id)?.getAttribute("href");
const script = address("bundle-script");
if (script) {
  /** @type {Record<string, (argument?: unknown) => unknown>} */
  const bundle = await import(script);
  await bundle.default({ module_or_path: address("bundle-module") });
  bundle.hydrate();
  for (const island of document.querySelectorAll("leptos-island")) {
    bundle[island.getAttribute("data-component") ?? ""](island);
  }
}

export {};
