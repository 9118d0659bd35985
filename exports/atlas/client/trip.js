import { byId, make, routeOf } from "./dom.js";

/** The slider that goes through the days of play. */
export class Trip {
  #slider = make("input", { type: "range", id: "day", ariaLabel: "The day" });
  #label = make("span");

  /** @param {import("./screen.js").Screen} screen @param {Tokens} tokens as they stand now @param {number[]} written */
  constructor(screen, tokens, written) {
    this.screen = screen;
    this.tokens = tokens;
    const ends = tokens.trails.flatMap(({ stops }) => [stops[0][0], stops[stops.length - 1][0]]);
    this.first = Math.min(...ends, ...written);
    this.last = Math.max(...ends, ...written);
    if (!written.length && !(this.first < this.last)) return;
    Object.assign(this.#slider, { min: this.first, max: this.last, oninput: () => this.#step(0) });
    const play = make("button", { onclick: () => this.#play(play) }, "Play");
    byId("dock").append(make("div", { id: "trip" }, play, this.#slider, this.#label));
    Object.assign(screen.keys, { "[": () => this.#step(-1), "]": () => this.#step(1) });
    this.showDay(this.last);
  }

  /** The map as it was at the end of a day. @param {number} day */
  showDay(day) {
    this.#slider.value = `${day}`;
    this.#label.textContent = `Day ${day}`;
    const trails = this.tokens.trails
      .map((trail) => ({ ...trail, stops: trail.stops.filter(([when]) => when <= day) }))
      .filter(({ stops }) => stops.length);
    const ends = new Map(
      trails.filter(({ solid }) => solid).map(({ party, stops }) => [party, stops[stops.length - 1]]),
    );
    /** @type {Token[]} */
    const flags = [...ends]
      .filter(([name, [when]]) => when === day || this.tokens.flags.some((flag) => flag.name === name))
      .map(([name, [, col, row]]) => ({ name, at: [col, row] }));
    this.screen.setTokens(day >= this.last ? this.tokens : { ...this.tokens, trails, flags });
  }

  /** @param {number} days */
  #step(days) {
    const day = Math.max(this.first, Math.min(this.last, this.#slider.valueAsNumber + days));
    this.#slider.value = `${day}`;
    this.screen.go(routeOf("day", day), this.screen.route.startsWith("day/"));
  }

  /** @param {HTMLButtonElement} button */
  async #play(button) {
    button.textContent = button.textContent === "Play" ? "Stop" : "Play";
    const run = (button.value = `${performance.now()}`);
    if (button.textContent === "Play") return;
    this.#step(this.#slider.valueAsNumber >= this.last ? -Infinity : 0);
    while (this.#slider.valueAsNumber < this.last) {
      await new Promise((done) => setTimeout(done, 700));
      if (button.value !== run) return;
      this.#step(1);
    }
    button.textContent = "Play";
  }
}
