import { byId, remembered, routeOf } from "./dom.js";
import { addressOf, boxOf, centreOf, hexAt, holds } from "./hexes.js";
import { Layers } from "./layers.js";
import { HexMap, READING_SCALE } from "./map.js";
import { PlanView } from "./plan.js";
import { Reader } from "./reader.js";
import { mapNames, offerSearch } from "./search.js";

/** @type {Record<string, Hex>} */
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
const WORDS = /(?<!\p{L})(?![Tt]he )\p{L}+/gu;
const OPENING_SCALE = 44;

/** The map beside a page: all that the atlas and the served screen have in common. */
export class Screen {
  route = location.hash.slice(1);
  /** What each key does, away from a field. @type {Record<string, () => void>} */
  keys;
  /** @type {Map<string, Found[]>} */
  #byFirstWord = new Map();
  #returning = false;
  #light = remembered("light");

  /** @param {Source} source */
  constructor(source) {
    this.source = source;
    this.map = new HexMap(source, (hex, shifted) => {
      const trip = shifted && byId("page").querySelector("[data-trip]")?.getAttribute("data-trip");
      this.go(trip ? `${trip}/${addressOf(hex)}` : routeOf("hex", addressOf(hex)));
    });
    this.plan = new PlanView(source);
    this.reader = new Reader();
    this.layers = new Layers(this.map, source);
    offerSearch(this.map, source, ({ route, at }) => {
      if (at) this.map.camera.lookAt(centreOf(at), Math.max(READING_SCALE, this.map.camera.scale));
      this.go(route);
      this.map.canvas.focus();
    });
    const fit = () => (this.plan.plan ? this.plan.fit() : this.showAll());
    this.keys = {
      "+": () => this.#camera.zoom(1.5),
      "=": () => this.#camera.zoom(1.5),
      "-": () => this.#camera.zoom(1 / 1.5),
      0: fit,
      p: () => this.findParty(),
      "/": () => byId("search").focus(),
    };
    for (const [id, key] of Object.entries({ "zoom-in": "+", "zoom-out": "-", fit: "0", "to-party": "p" })) {
      byId(id).onclick = this.keys[key];
    }
    byId("back").onclick = () => history.back();
    byId("grip").onclick = () => {
      const next = { "": "reading", reading: "looking", looking: "" };
      document.body.className = next[/** @type {keyof next} */ (document.body.className)];
    };
    byId("lamp").onclick = () => {
      this.#light = remembered("light", this.dark ? "light" : "dark");
      this.#relight();
    };
    document.documentElement.style.colorScheme = this.#light ?? "light dark";
    matchMedia("(prefers-color-scheme: dark)").onchange = () => this.#relight();
    this.map.canvas.ondblclick = (event) => this.#closeIn({ x: event.offsetX, y: event.offsetY });
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("popstate", () => {
      this.#returning = true;
      this.#open(location.hash.slice(1));
    });
    addEventListener("click", (event) => {
      const href = /** @type {Element} */ (event.target).closest("a")?.getAttribute("href");
      if (!href?.startsWith("#") || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.go(href.slice(1));
    });
  }

  get dark() {
    return this.#light ? this.#light === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  }

  get #camera() {
    return this.plan.plan ? this.plan.camera : this.map.camera;
  }

  #relight() {
    document.documentElement.style.colorScheme = this.#light ?? "light dark";
    this.source.relight?.();
  }

  /** @param {string} route @param {boolean} [instead] of the present page, so that Back passes over that */
  go(route, instead = false) {
    // A page inside a notebook has no address of its own.
    if (route !== this.route && location.protocol !== "about:") {
      history[instead ? "replaceState" : "pushState"](null, "", `#${route}`);
    }
    this.#returning = false;
    this.#open(route);
  }

  /** @param {string} route */
  #open(route) {
    this.route = route;
    this.source.open(route);
  }

  /** @param {Page} page */
  show(page) {
    const { map, reader } = this;
    const fresh = page.route !== reader.page?.route;
    reader.show({ ...page, links: { ...this.#namesIn(page), ...page.links } }, this.#returning);
    map.chosen = page.focus ?? null;
    map.way = page.way ?? [];
    const subject = map.chosen ?? (page.route ? null : map.tokens.flags[0]?.at);
    if (fresh && subject && map.chart) map.bringIn(subject);
    if (fresh && document.body.className === "looking") document.body.className = "";
    this.plan.offer(!!page.hasPlan);
    map.redraw();
  }

  /** Those of the map that a page mentions. Of namesakes, the nearest. @param {Page} page */
  #namesIn({ html, route, focus }) {
    const [col, row] = focus ?? this.map.tokens.flags[0]?.at ?? [0, 0];
    /** @param {Found} found */
    const far = ({ at = [col, row] }) => Math.hypot(at[0] - col, at[1] - row);
    const found = [...new Set(html.match(WORDS))].flatMap((word) => this.#byFirstWord.get(word) ?? []);
    const others = found.filter((each) => each.route !== route).sort((a, b) => far(b) - far(a));
    return Object.fromEntries(others.map((each) => [each.name, each.route]));
  }

  /** @param {Chart} chart @param {boolean} afresh whether it is another map, and not the same one changed */
  setChart(chart, afresh, focus = this.map.chosen) {
    this.map.setChart(chart);
    this.layers.update();
    this.#byFirstWord = Map.groupBy(mapNames(this.map), ({ name }) => name.match(WORDS)?.[0] ?? "");
    if (!afresh) return;
    this.showAll();
    const centre = focus ?? this.map.tokens.flags[0]?.at;
    if (centre && this.map.camera.scale < this.source.leastAtFirst) {
      this.map.camera.lookNear(centreOf(centre), OPENING_SCALE);
    }
  }

  /** @param {Tokens} tokens */
  setTokens(tokens) {
    const [was, now] = [this.map.tokens.flags[0], tokens.flags[0]];
    this.map.tokens = tokens;
    byId("to-party").hidden = !now;
    if (now && was && `${now.at}` !== `${was.at}`) this.map.bringIn(now.at);
    this.map.redraw();
  }

  showAll() {
    if (this.map.chart) this.map.camera.fit(boxOf(this.map.chart.home), 108);
  }

  findParty() {
    const flag = this.map.tokens.flags[0];
    if (this.plan.plan) this.source.plan?.(false);
    if (flag) this.map.camera.lookAt(centreOf(flag.at), Math.max(this.map.camera.scale, 54));
  }

  /** Into the site that is there, or else nearer. @param {Point} at */
  #closeIn(at) {
    if (this.map.brush) return;
    const [site] = this.map.sitesAt(this.map.hexUnder(at));
    if (site) this.go(routeOf("site", site.id), true);
    else this.map.camera.zoom(2, at);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.key === "Escape") {
      byId("results").hidden = true;
      this.layers.menu.open = false;
      this.map.canvas.focus();
    }
    const undoing = (event.ctrlKey || event.metaKey) && target.matches(".dice :placeholder-shown");
    if ((target.matches("input, textarea, select") && !undoing) || event.altKey) return;
    const chord = event.ctrlKey || event.metaKey ? `Ctrl+${event.shiftKey ? "Shift+" : ""}` : "";
    const action = this.keys[chord + event.key.toLowerCase()];
    const step = !chord && target.matches("#map, #plan, body") && ARROWS[event.key];
    if (action) action();
    else if (step && (event.shiftKey || this.plan.plan)) this.#camera.pan(90 * step[0], 90 * step[1]);
    else if (step) this.#step(step);
    else return;
    event.preventDefault();
  }

  /** @param {Hex} step */
  #step([east, south]) {
    const { map } = this;
    const [col, row] = map.chosen ?? map.tokens.flags[0]?.at ?? hexAt(map.camera);
    if (!map.chart || !holds(map.chart.bounds, [col + east, row + south])) return;
    map.chosen = [col + east, row + south];
    this.go(routeOf("hex", addressOf(map.chosen)), this.route.startsWith("hex/"));
  }
}
