// Makes the buttons work that copy a code, or a group's link. Without scripts, a click selects it.

const COPIED_MS = 2000;

const list = /** @type {HTMLElement} */ (document.querySelector(".codes"));
const announcement = /** @type {HTMLElement} */ (list.querySelector("[aria-live]"));

/**
 * Returns whether it worked. If not, the code is left selected for the user to copy.
 * @param {Element} code
 */
async function copy(code) {
  getSelection()?.selectAllChildren(code);
  try {
    await navigator.clipboard.writeText(code.textContent ?? "");
    return true;
  } catch {
    // The Clipboard API needs HTTPS.
    return document.execCommand("copy");
  }
}

for (const button of list.querySelectorAll("button")) {
  const label = button.textContent;
  const code = /** @type {Element} */ (button.parentElement?.querySelector("code"));
  button.hidden = false;
  button.addEventListener("click", async () => {
    if (!(await copy(code))) return;
    button.textContent = button.dataset.copied ?? "";
    announcement.textContent = button.textContent;
    setTimeout(() => {
      button.textContent = label;
      announcement.textContent = "";
    }, COPIED_MS);
  });
}

export {};
