// Opens some of the calendar's links in a dialog, and sends the dialog's form without leaving the page.
// The server renders all that a dialog shows, so without this script each link leads to a page.

const root = document.documentElement;
const isEmbedded = root.hasAttribute("data-embedded");
// A frame has no cookie, so following any link there would show someone else's page.
const LINKS = isEmbedded ? '[data-dialog], a.odds-link, a[href$="#codes"]' : "[data-dialog]";

/** Goes up when the host changes the user, so that an answer for an earlier one can be dropped. */
let userGeneration = 0;

/** @type {(english: string, chinese: string) => string} */
const pick = (english, chinese) => (root.lang.startsWith("zh") ? chinese : english);

/**
 * Returns `undefined` if the server failed, or no page came back.
 * @param {string} address
 * @param {URLSearchParams} [body] A form to post.
 */
async function fetchPage(address, body) {
  const headers = new Headers({ Accept: "text/html", "Daybit-Dialog": "1" });
  if (isEmbedded) {
    headers.set("Accept-Language", root.lang);
    headers.set("Authorization", `Bearer ${Reflect.get(window, "daybitToken")}`);
  }
  try {
    const response = await fetch(address, {
      method: body ? "POST" : "GET",
      body,
      headers,
      credentials: isEmbedded ? "omit" : "same-origin",
      signal: AbortSignal.timeout(20_000),
    });
    // Only the host can renew the token.
    if (response.status === 401) {
      dispatchEvent(new CustomEvent("daybit-problem", { detail: "unauthorized" }));
    }
    if (response.status >= 500) return undefined;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    return page.querySelector("main") ?? undefined;
  } catch {
    return undefined;
  }
}

/** @type {(text: string) => HTMLElement} */
function alertOf(text) {
  const alert = document.createElement("p");
  alert.className = "problem";
  alert.role = "alert";
  alert.textContent = text;
  return alert;
}

/** @type {(element: Element) => void} */
function focus(element) {
  element.setAttribute("tabindex", "-1");
  /** @type {HTMLElement} */ (element).focus();
}

/** @type {(page: Element | undefined, link: HTMLAnchorElement) => Element | string} */
function partToShow(page, link) {
  const part = page?.querySelector(link.hash || ".draw, .dialog-page");
  const shown = part ?? page?.querySelector("[role=alert]");
  if (shown) return shown;
  if (page && link.hash) return pick("You have no codes.", "你还没有兑换码。");
  return alertOf(
    pick("This could not be loaded. Please try again shortly.", "未能加载，请稍后重试。"),
  );
}

/** @type {(dialog: HTMLDialogElement, part: Element | string) => void} */
function fill(dialog, part) {
  dialog.replaceChildren(part);
  if (!dialog.querySelector("[data-close]")) {
    const close = document.createElement("button");
    close.className = "button quiet";
    close.dataset.close = "";
    close.textContent = pick("Close", "关闭");
    dialog.append(close);
  }
  dialog.showModal();
  // If a button took the focus, a held Enter would press it.
  focus(dialog);
}

/** @param {HTMLAnchorElement} link */
async function open(link) {
  const askedFor = userGeneration;
  const page = await fetchPage(link.href);
  if (askedFor !== userGeneration) return;

  const dialog = document.createElement("dialog");
  dialog.className = "dialog";
  dialog.ariaLabel = link.textContent;
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("submit", (event) => send(dialog, event));
  document.querySelector("dialog")?.remove();
  document.body.append(dialog);
  fill(dialog, partToShow(page, link));
}

/**
 * @param {HTMLDialogElement} dialog
 * @param {SubmitEvent} event
 */
async function send(dialog, event) {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.ariaBusy) return;
  const body = new URLSearchParams();
  for (const [name, value] of new FormData(form)) body.append(name, String(value));
  const sentFor = userGeneration;
  form.ariaBusy = "true";
  const page = await fetchPage(form.action, body);
  form.ariaBusy = null;
  if (sentFor !== userGeneration) return;

  dispatchEvent(new Event("daybit-sent"));
  const news = page?.querySelector("[data-news]");
  if (news) {
    dialog.close();
    showNews(news);
    dispatchEvent(new Event("daybit-saved"));
    return;
  }
  // The user may have closed it meanwhile, and still has to learn of the failure.
  if (!dialog.isConnected) document.body.append(dialog);
  const refusedForm = page?.querySelector(".dialog-page");
  if (refusedForm) return fill(dialog, refusedForm);
  // The form stays, with its idempotency key, so sending it again is safe.
  const unknown = pick(
    "That may not have been saved. If you try again, it counts only once.",
    "此操作可能未保存。重试不会重复执行。",
  );
  dialog.querySelector("[role=alert]")?.remove();
  form.before(page?.querySelector("[role=alert]") ?? alertOf(unknown));
  dialog.showModal();
}

const removeNews = () => document.querySelector("main > [data-news]")?.remove();

/**
 * Puts what the form did where a new page would have it.
 * @param {Element} news
 */
function showNews(news) {
  removeNews();
  document.querySelector("leptos-island")?.before(news);
  focus(news);
}

addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  const dialog = target.closest("[data-close]")?.closest("dialog");
  const link = target.closest(LINKS);
  if (dialog) {
    event.preventDefault();
    dialog.close();
  } else if (link instanceof HTMLAnchorElement && document.querySelector("[data-hydrated]")) {
    event.preventDefault();
    open(link);
  }
});
// News of an undo is no longer true after the next check-in.
addEventListener("daybit-outcome", removeNews);
addEventListener("daybit-user", () => {
  userGeneration += 1;
  document.querySelector("dialog")?.remove();
  removeNews();
});

export {};
