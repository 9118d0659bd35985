import { byId, capitalised, make, routeOf } from "./dom.js";
import { addressOf, hexNamed, holds } from "./hexes.js";
/** @import { HexMap } from "./map.js" */

const A_PAGE = 40;
/** Letters that Unicode does not take apart. @type {Record<string, string>} */
const PLAIN = { ł: "l", ø: "o", đ: "d", ð: "d", þ: "th", ß: "ss", æ: "ae", œ: "oe", ı: "i", ħ: "h" };

/** @param {string} text */
function folded(text) {
  const bare = text.toLowerCase().normalize("NFKD").replace(/[\p{M}'’]/gu, "");
  return bare.replace(/[łøđðþßæœıħ]/g, (letter) => PLAIN[letter]);
}

/** @param {string} name @param {string} kind @param {Hex} at @param {string} route */
function entry(name, kind, at, route) {
  return { name, about: `${kind} · ${addressOf(at)}`, route, at };
}

/** @param {HexMap} map @returns {Found[]} */
export function mapNames({ sites, chart }) {
  return [
    ...sites.map(({ name, kind, col, row, id, capital }) =>
      entry(name, capital ? `${kind}, capital` : kind, [col, row], routeOf("site", id))
    ),
    ...(chart?.names ?? []).map(({ name, kind, col, row }) =>
      entry(name, capitalised(kind), [col, row], routeOf(kind === "water" ? "region" : kind, name))
    ),
  ];
}

/** @param {HexMap} map @returns {Found[]} */
function onTheMap(map) {
  const { tokens } = map;
  return [
    ...mapNames(map),
    ...tokens.flags.map(({ name, at }) => entry(name, "Party", at, routeOf("hex", addressOf(at)))),
    ...tokens.pins.map(({ name, at }) => entry(name, "Rumour", at, routeOf("hex", addressOf(at)))),
  ];
}

/** @param {HexMap} map @param {Source} source @param {(found: Found) => void} go */
export function offerSearch(map, source, go) {
  const input = /** @type {HTMLInputElement} */ (byId("search"));
  const results = byId("results");
  /** @type {{found: Found, name: string, words: string}[] | null} */
  let index = null;
  /** @type {Found[]} */
  let more = [];

  function matches() {
    const hex = hexNamed(input.value.trim());
    if (hex && map.chart && holds(map.chart.bounds, hex)) {
      return [{ name: addressOf(hex), about: "Hex", route: routeOf("hex", addressOf(hex)), at: hex }];
    }
    index ??= [...onTheMap(map), ...more].map((found) => {
      const name = folded(found.name);
      return { found, name, words: `${name} ${folded(found.about)}` };
    });
    const typed = folded(input.value.trim());
    const words = typed.split(/\s+/);
    /** @param {{name: string}} entry */
    const fit = ({ name }) => +(name === typed) + +name.startsWith(typed) + +` ${name}`.includes(` ${typed}`);
    return index
      .filter((each) => words.every((word) => each.words.includes(word)))
      .sort((a, b) => fit(b) - fit(a))
      .map((each) => each.found);
  }

  function list(most = A_PAGE) {
    results.hidden = !input.value.trim();
    if (results.hidden) return;
    const all = matches();
    const buttons = all.slice(0, most).map((found) => {
      const onclick = () => {
        input.value = "";
        results.hidden = true;
        go(found);
      };
      return make("button", { onclick }, make("bdi", {}, found.name), make("small", {}, found.about));
    });
    const count = all.length ? `${all.length.toLocaleString("en")} found` : "Nothing of that name or kind.";
    const rest = make("button", { className: "more", onclick: () => list(most + 5 * A_PAGE) }, "Show more");
    results.replaceChildren(make("p", {}, count), ...buttons, ...(all.length > most ? [rest] : []));
    if (most > A_PAGE) buttons[most - 5 * A_PAGE].focus();
  }

  input.addEventListener("focus", async () => {
    index = null;
    more = await source.index().catch(() => more);
    index = null;
    if (document.activeElement === input) list();
  });
  input.addEventListener("input", () => list());
  byId("finder").addEventListener("keydown", (event) => {
    const stops = [input, ...results.querySelectorAll("button")];
    const at = stops.indexOf(/** @type {any} */ (event.target));
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) stops[at + step]?.focus();
    else if (event.key === "Enter" && !at && !results.hidden) stops[1]?.click();
    else return;
    event.preventDefault();
  });
  addEventListener("pointerdown", (event) => {
    if (!byId("finder").contains(/** @type {Node} */ (event.target))) results.hidden = true;
  });
}
