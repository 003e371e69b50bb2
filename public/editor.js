// Adds a row to one of an editor's tables in place. Without scripts, the same button asks the server.

/** @param {HTMLTableSectionElement} rows */
function addRow(rows) {
  const last = /** @type {HTMLTableRowElement} */ (rows.lastElementChild);
  const row = /** @type {HTMLTableRowElement} */ (last.cloneNode(true));
  const index = rows.children.length;
  for (const message of row.querySelectorAll(".fault")) message.remove();

  /** @type {NodeListOf<HTMLInputElement | HTMLSelectElement>} */
  const controls = row.querySelectorAll("input, select");
  for (const control of controls) {
    const countsUp = /^(daily\.\d+\.days|row\.\d+\.number)$/.test(control.name);
    control.name = control.name.replace(/\d+/, String(index));
    const label = control.getAttribute("aria-label") ?? "";
    control.setAttribute("aria-label", label.replace(/\d+/, String(index + 1)));
    for (const name of ["aria-invalid", "aria-describedby"]) control.removeAttribute(name);
    if (control instanceof HTMLSelectElement) control.selectedIndex = 0;
    else if (control.type === "checkbox") control.checked = false;
    else control.value = countsUp ? String(Number(control.value) + 1) : "";
  }
  rows.append(row);
  controls[0].focus();
}

for (const button of document.querySelectorAll("button[name=add]")) {
  button.addEventListener("click", (event) => {
    const rows = document.querySelector(`#${button.getAttribute("value")} tbody`);
    event.preventDefault();
    addRow(/** @type {HTMLTableSectionElement} */ (rows));
  });
}

export {};
