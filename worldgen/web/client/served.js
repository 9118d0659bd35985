// The screen and the players' page: the client, with a server behind it.

import { byId } from "../../../exports/atlas/client/dom.js";
import { addressOf } from "../../../exports/atlas/client/hexes.js";
import { refill } from "../../../exports/atlas/client/reader.js";
import { Screen } from "../../../exports/atlas/client/screen.js";
import { Brushes } from "./brushes.js";
import { beReady, post, takeOrders } from "./forms.js";
import { Line } from "./line.js";
import { fetchTile, tilesOver } from "./tiles.js";
import { toast } from "./toast.js";

const THE_MAP = -1;
const POINTING_MS = 8000;
const ODDS_AFTER_MS = 450;
const isGm = document.documentElement.classList.contains("gm");

/** @type {Partial<Parts>} */
const held = {};
/** @type {Pick<Wish, "party" | "level">} */
const chosen = { party: null, level: null };
/** Whether an order has been answered, and the page that follows it has yet to come. */
let awaited = false;
const timers = { odds: 0, pointing: 0 };

/** @param {Record<string, string>} more */
function query(more = {}) {
  const party = held.frame?.party;
  return new URLSearchParams({ ...more, ...(party && { party }), ...(screen.dark && { dark: "" }) });
}

/** @param {string} url */
async function got(url) {
  const answer = await fetch(url);
  if (!answer.ok) throw new Error(await answer.text());
  return answer;
}

/** @type {Screen} */
const screen = new Screen({
  closest: 220,
  leastAtFirst: 36,
  pieces: (box, scale) => (held.chart ? tilesOver(box, scale, held.chart.bounds) : []),
  paint: (piece, had) => fetchTile(`tile/${piece.key}?${query()}`, had),
  symbol: (art, hidden) => `symbol?${query({ art, ...(hidden && { hidden: "" }) })}`,
  scenery: (biome) => `scenery?${query({ biome })}`,
  tint: async (column) => (await got(`tint/${column}?${query()}`)).json(),
  index: async () => (isGm ? (await got(`index?${query()}`)).json() : []),
  open(route) {
    if (route !== held.page?.route) chosen.level = null;
    line.ask("page");
  },
  plan(shown, level = 0) {
    chosen.level = shown ? level : THE_MAP;
    line.ask("page");
  },
  relight: () => line.ask(),
});
const line = new Line(() => ({ ...chosen, route: screen.route, dark: screen.dark }), take);
const brushes = isGm ? new Brushes(screen, give) : null;
if (isGm) screen.layers.more = ["fog"];

/** @param {Order} order @param {string} [then] the page to turn to @param {() => void} [done] */
async function give(order, then, done) {
  clearTimeout(timers.odds);
  const { revision, party } = held.frame ?? {};
  // If the page is to stay, the question that is already open brings the news soonest.
  const turning = then !== undefined && (then !== screen.route || chosen.level !== null);
  if (turning) line.hangUp();
  if (order.command === "export") toast("Writing the files…", "lasting");
  const carriedOut = await post(order, { revision, party });
  if (carriedOut) done?.();
  if (carriedOut && then !== undefined) byId("reading").scrollTop = 0;
  if (carriedOut && turning) {
    chosen.level = null;
    screen.go(then);
  } else if (turning) line.ask();
  awaited = carriedOut && isGm && order.command !== "export" && held.frame?.revision === revision;
  if (!awaited) beReady();
}

/** @param {Partial<Parts>} parts those that have changed */
function take(parts) {
  const was = { ...held };
  const { ground, chart, tokens, signs, frame, plan, page, pointed } = parts;
  Object.assign(held, parts);
  const elsewhere = !!ground && ground.plane !== was.ground?.plane;
  if (frame) takeFrame(frame, was.frame);
  if (ground) screen.map.ground.outdate(elsewhere || ground.theme !== was.ground?.theme);
  if (tokens || signs) screen.setTokens({ ...screen.map.tokens, ...tokens, ...signs });
  if (held.chart && (chart || elsewhere)) screen.setChart(held.chart, elsewhere, held.page?.focus);
  else if (frame && screen.layers.select.value) screen.layers.tint();
  if (plan !== undefined) screen.plan.show(plan);
  if (page) screen.show(page);
  else if (plan !== undefined) screen.plan.offer(!!held.page?.hasPlan);
  if (page) askTheOdds();
  if (frame && awaited) beReady();
  awaited &&= !frame;
  if (pointed?.at && pointed.party === was.pointed?.party) point(pointed.at);
  if (ground) screen.map.redraw();
}

/** @param {Frame} frame @param {Frame} [was] */
function takeFrame(frame, was) {
  /** @type {HTMLElement} */ (document.querySelector("h1 a")).textContent = frame.world;
  for (const name of /** @type {const} */ (["when", "tabs", "dock", "tools"])) {
    if (frame[name] !== was?.[name]) refill(byId(name), frame[name] ?? "");
  }
  screen.reader.markTab();
  const die = /** @type {HTMLElement | null} */ (document.querySelector(".gm .dice :placeholder-shown"));
  if (document.activeElement === document.body && matchMedia("(pointer: fine)").matches) die?.focus();
  if (brushes) brushes.paints = frame.brushes ?? {};
}

function askTheOdds() {
  clearTimeout(timers.odds);
  const box = /** @type {HTMLElement | null} */ (document.querySelector("[data-odds]"));
  if (!box) return;
  timers.odds = setTimeout(async () => {
    const told = await got(`odds?${box.dataset.odds}&${query()}`).then((answer) => answer.text(), () => "");
    box.textContent = told;
  }, ODDS_AFTER_MS);
}

/** @param {Hex} hex */
function point(hex) {
  const { map } = screen;
  map.pointed = hex;
  map.bringIn(hex);
  map.redraw();
  toast(`A player points at ${addressOf(hex)}.`);
  clearTimeout(timers.pointing);
  timers.pointing = setTimeout(() => {
    map.pointed = null;
    map.redraw();
  }, POINTING_MS);
}

takeOrders(give);
byId("tools").onchange = ({ target }) => {
  const select = /** @type {HTMLSelectElement} */ (target);
  delete select.dataset.touched;
  chosen.party = select.value;
  line.ask();
};
if (isGm) {
  /** @param {string} command */
  const press = (command) => () => document.documentElement.ariaBusy || give({ command });
  Object.assign(screen.keys, { "Ctrl+z": press("undo"), "Ctrl+Shift+z": press("redo"), "Ctrl+y": press("redo") });
}
line.ask();
