// What stands on the ground: symbols, and names that keep clear of them and of each other.

/** @import { Camera } from "./camera.js" */
import { centreOf } from "./hexes.js";

// By rank: a symbol's width at the usual scale, and the least scales for it, for a dot and for its name.
const WIDTHS = [39, 52, 62, 76];
const LEAST_FOR_SYMBOL = [20, 14, 9, 4];
const LEAST_FOR_DOT = [20, 8, 4, 0];
const LEAST_FOR_NAME = [30, 14, 7, 0];
const LEAST_FOR_HIDDEN_NAME = 66;
const LEAST_FOR_CROWDS = 9;
const LEAST_FOR_DEEDS = 30;
const NAME_SIZES = [14, 16, 18, 21];

/** For each kind of name: its ink, face and spacing, and the breadths in pixels between which it is given. */
const LANDS = {
  realm: { ink: "accent", face: "700", size: 19, spacing: 3, from: 110, to: 1300 },
  water: { ink: "water_ink", face: "italic 400", size: 18, spacing: 1.5, from: 85, to: Infinity },
  region: { ink: "land_ink", face: "italic 400", size: 17, spacing: 1, from: 100, to: Infinity },
  river: { ink: "water_ink", face: "italic 400", size: 15, spacing: 0.5, from: 115, to: Infinity },
  road: { ink: "land_ink", face: "italic 400", size: 13, spacing: 0, from: 200, to: Infinity },
};

/** @typedef {{ink: string, face: string, size: number, spacing?: number, angle?: number}} Lettering */

/** One frame's symbols and names. */
export class Signs {
  /** @type {Box[]} */
  #taken = [];
  /** Covered only if there is no other room. @type {Box[]} */
  #shunned = [];
  /** @type {(() => void)[]} */
  #letters = [];

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   * @param {Chart} chart
   * @param {(art: string, hidden?: boolean) => HTMLImageElement | null} symbol
   */
  constructor(pen, camera, chart, symbol) {
    Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
    this.pen = pen;
    this.camera = camera;
    this.chart = chart;
    this.symbol = symbol;
    this.grown = Math.max(0.42, (camera.scale / 58) ** 0.7);
    this.typeScale = Math.max(camera.scale < LEAST_FOR_CROWDS ? 0.72 : 0.9, Math.min(1.25, this.grown)) *
      Math.max(1, Math.min(1.5, camera.width / 1200));
  }

  /** @param {string} art @param {Point} at @param {number} width */
  #stamp(art, { x, y }, width, hidden = false) {
    const image = this.symbol(art, hidden);
    if (image) this.pen.drawImage(image, x - width / 2, y - width / 2, width, width);
    (hidden ? this.#shunned : this.#taken).push([x - 0.34 * width, y - 0.3 * width, 0.68 * width, 0.6 * width]);
  }

  /** In the first place that is free and wholly in sight. @param {string} name @param {Lettering} style
   * @param {(width: number, height: number) => Point[]} places */
  #letter(name, { ink, face, size, spacing = 0, angle = 0 }, places) {
    const { pen, camera } = this;
    const text = name.length > 40 ? `${name.slice(0, 39)}…` : name;
    const type = {
      font: `${face} ${Math.round(size * this.typeScale)}px "Crimson Text", serif`,
      letterSpacing: `${spacing}px`,
    };
    Object.assign(pen, type);
    const length = pen.measureText(text).width + 4;
    const width = length * Math.cos(angle);
    const height = size * this.typeScale + length * Math.abs(Math.sin(angle));
    const tries = [true, false].flatMap((choosy) => places(width, height).map((place) => ({ ...place, choosy })));
    for (const { x, y, choosy } of tries) {
      const [left, top] = [x - width / 2, y - height / 2];
      const inSight = left > 0 && top > 0 && left + width < camera.width && top + height < camera.height;
      const clashes = (/** @type {Box} */ box) =>
        left < box[0] + box[2] && box[0] < left + width && top < box[1] + box[3] && box[1] < top + height;
      if (!inSight || this.#taken.some(clashes) || (choosy && this.#shunned.some(clashes))) continue;
      // From far off there are hundreds of cities, and a few names tell more than all would.
      const room = Math.max(0, 5 * (LEAST_FOR_CROWDS - camera.scale));
      this.#taken.push([left - room, top - room, width + 2 * room, height + 2 * room]);
      this.#letters.push(() => {
        pen.save();
        pen.translate(x, y);
        pen.rotate(angle);
        Object.assign(pen, type, { strokeStyle: this.chart.inks.halo, fillStyle: this.chart.inks[ink] });
        Object.assign(pen, { lineWidth: 4, globalAlpha: 0.88 });
        pen.strokeText(text, 0, 1);
        pen.globalAlpha = 1;
        pen.fillText(text, 0, 1);
        pen.restore();
      });
      return;
    }
  }

  /** @param {string} name @param {Lettering} style @param {Point} at @param {number} radius */
  #beside(name, style, { x, y }, radius) {
    this.#letter(name, style, (width, height) => {
      const [across, down] = [radius + width / 2, radius + height / 2];
      const sides = [[0, 1], [1, 0], [-1, 0], [0, -1], [0.8, 0.9], [-0.8, 0.9], [0.8, -1], [-0.8, -1], [0, 1.7]];
      return sides.map(([east, south]) => ({ x: x + east * across, y: y + south * down }));
    });
  }

  /** @param {Site[]} sites greatest first @param {Tokens} tokens @param {boolean} names */
  draw(sites, tokens, names) {
    const { camera, chart, grown } = this;
    const marks = sites
      .filter((site) => camera.scale >= LEAST_FOR_DOT[site.rank])
      .map((site) => {
        const { x, y } = centreOf([site.col, site.row]);
        const dot = camera.scale < LEAST_FOR_SYMBOL[site.rank];
        const width = dot ? 5 + 2 * site.rank : WIDTHS[site.rank] * grown;
        return { site, dot, width, at: camera.toScreen({ x: x + site.dx, y: y + site.dy }) };
      });
    for (const { site, dot, width, at } of marks.toReversed()) {
      this.#stamp(dot ? "dot" : chart.symbols[site.kind], at, width, !dot && !!site.hidden);
      if (site.capital && !dot) this.#stamp("capital", { x: at.x, y: at.y - width / 2 }, 0.36 * width);
    }
    for (const mark of camera.scale >= LEAST_FOR_DEEDS ? tokens.marks : []) {
      if (camera.sees(mark, -20)) this.#stamp(mark.art, camera.toScreen(mark), 27 * grown);
    }
    const size = Math.max(30, 42 * grown);
    /** Those that share a hex fan out. @param {Token[]} all @param {string} art @param {number} east */
    const planted = (all, art, east) =>
      all.map((token, number) => {
        const { x, y } = camera.toScreen(centreOf(token.at));
        const before = all.slice(0, number).filter((other) => `${other.at}` === `${token.at}`).length;
        const at = { x: x + (east + 0.5 * before) * size, y: y - 0.36 * size };
        this.pen.globalAlpha = token.faint ? 0.55 : 1;
        this.#stamp(art, at, size);
        this.pen.globalAlpha = 1;
        return { name: token.name, at };
      });
    const pins = planted(tokens.pins, "rumour", 0);
    const flags = planted(tokens.flags, "party", 0.36);

    /** @param {(site: Site) => boolean} which */
    const nameSites = (which) => {
      for (const { site, width, at } of names ? marks : []) {
        const least = site.hidden && !site.rank ? LEAST_FOR_HIDDEN_NAME : LEAST_FOR_NAME[site.rank];
        const ink = site.hidden ? "secret_ink" : "ink";
        const style = { ink, face: site.hidden ? "400" : "700", size: NAME_SIZES[site.rank] };
        if (camera.scale >= least && which(site)) this.#beside(site.name, style, at, 0.38 * width);
      }
    };
    const crowded = camera.scale < LEAST_FOR_CROWDS;
    nameSites((site) => site.rank > 0 && !crowded);
    for (const { name, at } of flags) this.#beside(name, { ink: "accent", face: "700", size: 15 }, at, 0.4 * size);
    for (const { name, at } of names ? pins : []) {
      this.#beside(`${name}?`, { ink: "ink", face: "italic 400", size: 15 }, at, 0.4 * size);
    }
    nameSites((site) => site.rank ? crowded : !site.hidden);
    if (names) this.#nameLands();
    nameSites((site) => !site.rank && !!site.hidden);
    this.pen.letterSpacing = "0px";
    for (const letter of this.#letters) letter();
  }

  #nameLands() {
    for (const { name, kind, col, row, hexes, angle } of this.chart.names) {
      const style = LANDS[kind];
      const breadth = Math.sqrt(hexes) * this.camera.scale;
      if (breadth < style.from || breadth > style.to || !this.camera.sees(centreOf([col, row]))) continue;
      const { x, y } = this.camera.toScreen(centreOf([col, row]));
      const tilt = Math.abs(angle) > 1 ? 0 : Math.max(-0.35, Math.min(0.35, angle));
      const shifts = kind === "river" || kind === "road" ? [0.7, -0.7] : [0, 0.8, -0.8, 1.6, -1.6];
      this.#letter(
        kind === "realm" ? name.toUpperCase() : name,
        { ...style, angle: tilt },
        () => [0, 40, -40].flatMap((east) => shifts.map((shift) => ({ x: x + east, y: y + 1.3 * shift * style.size }))),
      );
    }
  }
}
