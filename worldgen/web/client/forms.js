// Turns a button and the fields of its form into an order.

import { toast } from "./toast.js";

/** @param {Control} field */
function isChanged(field) {
  if (field instanceof HTMLSelectElement) return !field.selectedOptions[0]?.defaultSelected;
  if (field instanceof HTMLInputElement && field.type === "checkbox") return field.checked !== field.defaultChecked;
  return field.value !== field.defaultValue;
}

/** Once it has been sent, by when the page may have been renewed. @param {Control} old */
function reset(old) {
  const field = /** @type {Control} */ (document.getElementById(old.id) ?? old);
  delete field.dataset.touched;
  if (field instanceof HTMLSelectElement) {
    field.selectedIndex = Math.max(0, [...field.options].findIndex((option) => option.defaultSelected));
  } else if (field instanceof HTMLInputElement && field.type === "checkbox") field.checked = field.defaultChecked;
  else field.value = field.defaultValue;
}

/** @param {File} file */
async function sent(file) {
  const bytes = new Uint8Array(await file.slice(0, 2 ** 20).arrayBuffer());
  return { name: file.name, base64: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
}

/** Undefined for one that is not to be sent. @param {Control} field */
function valueOf(field) {
  const { kind, edits } = field.dataset;
  const { type, checked, files } = /** @type {HTMLInputElement} */ (field);
  const text = field.value.trim();
  if (edits === undefined ? !text : !isChanged(field)) return undefined;
  if (type === "radio") return checked ? text : undefined;
  if (kind === "check") return checked;
  if (kind === "file") return files?.length ? sent(files[0]) : undefined;
  if (kind === "number") return text ? Number(text) : undefined;
  return kind === "list" ? text.split(",").map((word) => word.trim()).filter(Boolean) : text;
}

/** @param {Element | null} form @returns {{field: Control, path: string[]}[]} */
function controlsIn(form) {
  const fields = /** @type {Control[]} */ ([...form?.querySelectorAll("[data-path]") ?? []]);
  return fields.map((field) => ({ field, path: JSON.parse(field.dataset.path ?? "") }));
}

/** @param {Order} order @param {string[]} path @param {unknown} value */
function put(order, [key, ...deeper], value) {
  const had = Object.hasOwn(order, key) ? order[key] : undefined;
  if (deeper.length) put(/** @type {Order} */ (order[key] = had ?? Object.create(null)), deeper, value);
  else order[key] = typeof had === "string" ? had + value : value;
}

/** Whether it was carried out. @param {Order} order @param {object} standing what goes with every order */
export async function post(order, standing = {}) {
  document.documentElement.ariaBusy = "true";
  try {
    const answer = await fetch("do", { method: "POST", body: JSON.stringify({ order, ...standing }) });
    if (answer.ok) toast((await answer.json()).join("\n"));
    else toast(await answer.text(), "refused");
    return answer.ok;
  } catch {
    toast("The screen's server does not answer. Is it still running?", "refused");
    return false;
  }
}

/** Orders are taken again, now that the page shows what came of the last. */
export function beReady() {
  document.documentElement.ariaBusy = null;
}

/** @param {(order: Order, then: string | undefined, done: () => void) => unknown} give */
export function takeOrders(give) {
  addEventListener("submit", (event) => event.preventDefault());
  addEventListener("click", async (event) => {
    const button = /** @type {Element} */ (event.target).closest("button");
    if (!button?.dataset.order) return;
    event.preventDefault();
    // The second half of a double click would land on whatever has taken the button's place.
    const repeatable = button.closest("#tools");
    if ((event.detail > 1 && !repeatable) || document.documentElement.ariaBusy) return;
    if (button.form?.reportValidity() === false) return;
    const also = button.dataset.also?.split(" ") ?? [];
    const standing = controlsIn(document.getElementById("orders")).filter(({ path }) => also.includes(path[0]));
    const controls = [...controlsIn(button.form), ...standing];
    const order = JSON.parse(button.dataset.order);
    for (const { field, path } of controls) {
      const value = await valueOf(field);
      if (value !== undefined) put(order, path, value);
    }
    give(order, button.dataset.then, () => controls.forEach(({ field }) => reset(field)));
  });
}
