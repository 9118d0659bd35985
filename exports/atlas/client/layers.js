import { byId, capitalised, make } from "./dom.js";
/** @import { HexMap } from "./map.js" */

/** @param {string} colour @param {Node[]} inside */
function swatch(colour, ...inside) {
  const patch = make("span", { className: "patch" }, ...inside);
  patch.style.background = colour;
  return patch;
}

/** The menu of what the map shows, and its legend. */
export class Layers {
  select = /** @type {HTMLSelectElement} */ (byId("colouring"));
  menu = /** @type {HTMLDetailsElement} */ (byId("layers"));
  /** Tints that the source has besides the chart's. @type {string[]} */
  more = [];

  /** @param {HexMap} map @param {Source} source */
  constructor(map, source) {
    this.map = map;
    this.source = source;
    this.select.onchange = () => this.tint();
    this.menu.ontoggle = () => this.#key();
    const shown = /** @type {Record<string, boolean>} */ (map.shown);
    for (const name in shown) {
      const box = make("input", { type: "checkbox", checked: shown[name] });
      box.onchange = () => {
        shown[name] = box.checked;
        map.redraw();
      };
      byId("switches").append(make("label", { id: `switch ${name}` }, box, name));
    }
    addEventListener("pointerdown", (event) => {
      if (!this.menu.contains(/** @type {Node} */ (event.target))) this.menu.open = false;
    });
  }

  /** After the chart has changed. */
  update() {
    const [chosen, names] = [this.select.value, [...this.map.chart?.colourings ?? [], ...this.more]];
    this.select.replaceChildren(new Option("Nothing", ""), ...names.map((name) => new Option(capitalised(name), name)));
    this.select.value = names.includes(chosen) ? chosen : "";
    byId("switch Hidden sites").hidden = !this.map.sites.some((site) => site.hidden);
    this.#key();
    this.tint();
  }

  async tint() {
    const column = this.select.value;
    const tint = column ? await this.source.tint(column).catch(() => null) : null;
    if (column !== this.select.value) return;
    this.map.setTint(tint);
    const entries = (tint?.legend ?? []).map(([name, colour]) => make("li", {}, swatch(colour), make("bdi", {}, name)));
    byId("legend").replaceChildren(...entries);
    byId("legend").hidden = !entries.length;
  }

  #key() {
    const { chart, sites } = this.map;
    if (!chart || !this.menu.open) return;
    /** @param {string} src */
    const picture = (src) => make("img", { src, alt: "" });
    const terrain = Object.entries(chart.terrain).map(([biome, colour]) =>
      make("li", {}, swatch(colour, picture(this.source.scenery(biome))), biome)
    );
    const settled = sites.filter((site) => site.rank).map((site) => site.kind);
    const kinds = [...new Set([...settled, ...Object.keys(chart.symbols)])].map((kind) =>
      make("li", {}, picture(this.source.symbol(chart.symbols[kind], false)), kind)
    );
    byId("key").replaceChildren(make("ul", {}, ...terrain), make("ul", {}, ...kinds));
  }
}
