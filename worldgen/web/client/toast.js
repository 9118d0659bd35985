import { byId } from "../../../exports/atlas/client/dom.js";

let toastEnds = 0;

/** @param {string} text none takes it away @param {"told" | "refused" | "lasting"} kind */
export function toast(text, kind = "told") {
  const box = byId("toast");
  Object.assign(box, { textContent: text, hidden: !text, className: kind, onclick: () => toast("") });
  clearTimeout(toastEnds);
  if (kind !== "lasting") toastEnds = setTimeout(() => toast(""), (kind === "told" ? 2500 : 6000) + 45 * text.length);
}
