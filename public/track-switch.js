// Keeps the switch between tracks up to date, with the current track in sight.

const nav = /** @type {HTMLElement} */ (document.querySelector(".track-switch"));

function revealCurrent() {
  const current = nav.querySelector("[aria-current]");
  if (!current) return;
  const { left, width } = current.getBoundingClientRect();
  nav.scrollLeft += left + width / 2 - nav.getBoundingClientRect().left - nav.clientWidth / 2;
}

async function refresh() {
  const response = await fetch(nav.dataset.source ?? "").catch(() => undefined);
  // The calendar reports an outage, and reads again when it is over.
  if (!response?.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const fresh = page.querySelector(".track-switch");
  if (fresh && fresh.innerHTML !== nav.innerHTML) nav.replaceChildren(...fresh.childNodes);
}

revealCurrent();
// The calendar reads its own track again at midnight, and whenever the tab may have missed a change.
addEventListener("daybit-read", refresh);

export {};
