import { byId, make, routeOf } from "./dom.js";

const ADDRESS = String.raw`(?:w\d{1,3}|\d{2,3})\.(?:n\d{1,3}|\d{2,3})(?![-.]?\d)`;
const LEFTWARD = String.raw`[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]`;
const UNLINKED = "a, button, h2, summary, label, select, textarea, svg, code";

/**
 * Makes links of hexes' addresses and of some names, and stops a name that runs right to left from
 * reordering the words after it.
 * @param {HTMLElement} root
 * @param {Record<string, string>} links
 */
function enrich(root, links) {
  const names = Object.keys(links)
    .sort((a, b) => b.length - a.length)
    .map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  const linked = String.raw`(?<![\p{L}\d])(${[...names, ADDRESS].join("|")})(?![\p{L}\d])`;
  const pattern = new RegExp(`${linked}|${LEFTWARD}+(?: +${LEFTWARD}+)*`, "gu");
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
  for (const text of texts) {
    if (text.parentElement?.closest("select, textarea, svg")) continue;
    const plain = text.parentElement?.closest(UNLINKED);
    for (const match of [...text.data.matchAll(pattern)].reverse()) {
      const part = text.splitText(match.index);
      part.splitText(match[0].length);
      const route = Object.hasOwn(links, match[0]) ? links[match[0]] : routeOf("hex", match[0]);
      const link = match[1] && !plain;
      if (link || new RegExp(LEFTWARD).test(match[0])) {
        part.replaceWith(link ? make("a", { href: `#${route}` }, match[0]) : make("bdi", {}, match[0]));
      }
    }
  }
}

/** @param {Element} root @returns {(HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement)[]} */
function fieldsOf(root) {
  return [...root.querySelectorAll("[data-touched]")].map((field) => /** @type {any} */ (field));
}

/**
 * Puts new markup in place of old. What was typed, opened and in focus stays so.
 * @param {HTMLElement} root
 * @param {string} html which the server or the export has escaped
 */
export function refill(root, html) {
  const typed = fieldsOf(root);
  const folds = new Map([...root.querySelectorAll("details")].map((fold) => [fold.id, fold.open]));
  const focused = root.contains(document.activeElement) ? document.activeElement?.id : "";
  root.innerHTML = html;
  for (const fold of root.querySelectorAll("details")) fold.open = folds.get(fold.id) ?? fold.open;
  for (const old of typed) {
    const field = /** @type {HTMLInputElement | null} */ (document.getElementById(old.id));
    if (!field || field.type === "file") continue;
    Object.assign(field, { value: old.value, checked: /** @type {HTMLInputElement} */ (old).checked });
    field.dataset.touched = "";
  }
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** The page beside the map. */
export class Reader {
  /** @type {Page | null} */
  page = null;
  /** @type {Map<string, number>} */
  #scrolled = new Map();

  constructor() {
    addEventListener("input", ({ target }) => {
      if (target instanceof HTMLElement && target.id) target.dataset.touched = "";
    });
  }

  /** @param {Page} page @param {boolean} returning whether Back or Forward led here */
  show(page, returning) {
    const [article, reading] = [byId("page"), byId("reading")];
    const same = page.route === this.page?.route;
    if (this.page) this.#scrolled.set(this.page.route, reading.scrollTop);
    if (!same) article.replaceChildren();
    this.page = page;
    refill(article, page.html);
    enrich(article, page.links ?? {});
    reading.scrollTop = same || returning ? (this.#scrolled.get(page.route) ?? 0) : 0;
    const crumbs = page.crumbs.map(([label, route]) => make("a", { href: `#${route}` }, label));
    byId("crumbs").replaceChildren(...crumbs);
    this.markTab();
    const world = byId("heading").querySelector("h1")?.textContent;
    document.title = page.title === world ? page.title : `${page.title} · ${world}`;
  }

  markTab() {
    for (const tab of byId("tabs").querySelectorAll("a")) {
      tab.ariaCurrent = tab.getAttribute("href") === `#${this.page?.tab ?? this.page?.route}` ? "page" : null;
    }
  }
}
