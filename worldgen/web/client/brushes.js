import { byId, capitalised, make } from "../../../exports/atlas/client/dom.js";
import { addressOf, hexesAlong } from "../../../exports/atlas/client/hexes.js";

/** @typedef {import("../../../exports/atlas/client/screen.js").Screen} Surface */

/** Each is the option of `paint` of the same name. */
const BRUSHES = ["biome", "danger", "road", "reveal", "hide"];
/** @type {Record<string, string>} */
const TINTS = { danger: "danger", reveal: "fog", hide: "fog" };

/** The GM's brushes. A stroke is one command. */
export class Brushes {
  #tool = make("select", { ariaLabel: "Brush", id: "brush" }, new Option("Brush…", ""));
  #paint = make("select", { ariaLabel: "Paint with", id: "paint", hidden: true });
  #done = make("button", { hidden: true, className: "main", onclick: () => this.putDown() }, "Done");
  /** @type {Record<string, string[]>} */
  paints = {};

  /** @param {Surface} screen @param {(order: Order) => Promise<unknown>} give */
  constructor(screen, give) {
    this.screen = screen;
    this.give = give;
    this.#tool.append(...BRUSHES.map((name) => new Option(capitalised(name), name)));
    this.#tool.onchange = () => this.#takeUp();
    byId("brushes").append(make("div", { className: "joined" }, this.#tool, this.#paint, this.#done));
    addEventListener("keydown", ({ key }) => key === "Escape" && this.#tool.value && this.putDown());
  }

  putDown() {
    this.#tool.value = "";
    this.#takeUp();
  }

  #takeUp() {
    const { map, layers } = this.screen;
    const tool = this.#tool.value;
    this.#paint.replaceChildren(...(this.paints[tool] ?? []).map((name) => new Option(name)));
    this.#paint.hidden = !this.#paint.length;
    this.#done.hidden = !tool;
    map.brush = tool ? { start: () => this.#stroke(tool) } : null;
    map.canvas.style.cursor = tool ? "crosshair" : "";
    layers.select.value = TINTS[tool] ?? "";
    layers.tint();
  }

  /** @param {string} tool */
  #stroke(tool) {
    const { map } = this.screen;
    /** @type {Hex[]} */
    const hexes = (map.wet = []);
    return {
      /** @param {Hex} hex */
      add(hex) {
        for (const next of hexes.length ? hexesAlong(hexes[hexes.length - 1], hex) : [hex]) {
          if (`${next}` !== `${hexes.at(-1)}`) hexes.push(next);
        }
        map.redraw();
      },
      /** @param {boolean} finished */
      end: async (finished) => {
        const order = { command: "paint", hexes: hexes.map(addressOf), [tool]: this.#paint.value || true };
        if (finished && hexes.length) await this.give(order);
        if (map.wet === hexes) map.wet = [];
        map.redraw();
      },
    };
  }
}
