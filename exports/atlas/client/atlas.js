// The atlas: the client, with a file in place of a server.

import { CloseUp } from "./closeup.js";
import { byId, make, routeOf } from "./dom.js";
import { unsqueezed } from "./packed.js";
import { Pages } from "./pages.js";
import { Screen } from "./screen.js";
import { Trip } from "./trip.js";

/** @type {AtlasData} */
const data = JSON.parse(byId("data").textContent ?? "");
/** @type {import("./pages.js").Leaf} */
let leaf = { title: "", html: "" };

/** @type {Screen} */
const screen = new Screen({
  closest: Math.max(108, 1.7 * Math.max(...data.pieces.map(({ scale }) => scale))),
  leastAtFirst: 9,
  pieces: (_, scale) => data.pieces.filter((_, at) => !at || scale > 1.5 * data.pieces[0].scale),
  async paint({ key }) {
    const image = Object.assign(new Image(), { src: data.pieces.find((piece) => piece.key === key)?.url });
    await image.decode();
    return { image, stamp: key };
  },
  symbol: (art, hidden) => data.symbols[`${art} ${+hidden}`],
  scenery: (biome) => data.scenery[biome],
  tint: async (column) => (await unsqueezed(data.tints))[column],
  index: () =>
    Promise.resolve(
      pages.factions().map(({ id, firstChild, lastChild }) => ({
        name: firstChild?.textContent?.trim() ?? "",
        about: `${lastChild?.textContent} · faction`,
        route: routeOf("faction", id.slice("faction-".length)),
      })),
    ),
  open: turnTo,
  plan(shown, level) {
    const { plans = [], room = 0 } = leaf;
    const plan = level ? plans[level - 1] : plans.find(({ svg }) => svg.includes(`data-number="${room}"`)) ?? plans[0];
    screen.plan.show(shown && plan ? { ...plan, chosen: room } : null);
    screen.plan.offer(plans.length > 0);
  },
});
/** @type {Pages} */
const pages = new Pages(data, screen.map);
screen.setTokens(data.tokens);
const days = Object.keys(data.days).map(Number);
const trip = new Trip(screen, data.tokens, days);

/** @param {string} route */
async function turnTo(route) {
  const found = await pages.leaf(route).catch(() => null);
  if (route !== screen.route) return;
  leaf = found ?? { title: "Not found", html: make("p", {}, "There is no page at that address.").outerHTML };
  const world = document.querySelector("h1")?.textContent ?? "";
  const tab = leaf.tab && routeOf("day", trip.last);
  screen.show({ ...leaf, route, tab, crumbs: [[world, ""], ...leaf.crumbs ?? []] });
  screen.source.plan?.(true);
  if (leaf.tab) trip.showDay(Number(route.split("/")[1]));
}

const tabs = [
  ...(days.length ? [["Journal", routeOf("day", trip.last)]] : []),
  ...Object.keys(data.chapters).map((name) => [name, routeOf("chapter", name)]),
];
for (const [name, route] of tabs.length ? [["Atlas", ""], ...tabs] : []) {
  byId("tabs").append(make("a", { href: `#${route}` }, name));
}
screen.setChart(await unsqueezed(data.chart), true);
await turnTo(screen.route);
if (data.closeUp) {
  const closeUp = new CloseUp(await unsqueezed(data.closeUp), data.scenery, data.pieces[1]?.box);
  await Promise.all(closeUp.drawings.map((drawing) => drawing && drawing.decode()));
  screen.map.closeUp = closeUp;
}
screen.map.redraw();
