import { Camera, steer } from "./camera.js";
import { byId, bytesOf } from "./dom.js";
import { Ground } from "./ground.js";
import { boxOf, centreOf, hexAt, holds } from "./hexes.js";
import { drawAddresses, drawGrid, drawPath, drawTint, drawTrails, outlineHexes } from "./lines.js";
import { Signs } from "./signs.js";

export const READING_SCALE = 72;

/** @typedef {{start(): {add(hex: Hex): void, end(finished: boolean): void}}} Brush */

export class HexMap {
  /** @type {Chart | null} */
  chart = null;
  /** Greatest first. @type {Site[]} */
  sites = [];
  /** @type {Tokens} */
  tokens = { flags: [], pins: [], trails: [], found: [], marks: [] };
  shown = { Grid: true, Addresses: true, Names: true, Sites: true, "Hidden sites": true, Trails: true, Factions: true };
  /** @type {Hex | null} */
  chosen = null;
  /** @type {Hex[]} */
  way = [];
  /** The hexes under a brush. @type {Hex[]} */
  wet = [];
  /** @type {Brush | null} */
  brush = null;
  /** @type {Hex | null} */
  pointed = null;
  /** @type {import("./closeup.js").CloseUp | null} */
  closeUp = null;
  /** @type {Hex | null} */
  #hovered = null;
  /** @type {[Tint, Uint8Array] | null} */
  #tint = null;
  /** @type {Map<string, HTMLImageElement>} */
  #symbols = new Map();
  #due = false;
  #backdrop = document.createElement("canvas");
  /** @type {unknown[]} */
  #backdropOf = [];

  /** @param {Source} source @param {(hex: Hex, shifted: boolean) => void} choose */
  constructor(source, choose) {
    this.source = source;
    this.canvas = /** @type {HTMLCanvasElement} */ (byId("map"));
    this.camera = new Camera(this.canvas, () => this.redraw());
    this.camera.closest = source.closest;
    this.ground = new Ground(source, () => this.redraw());
    steer(this.camera, {
      tap: (at, { shiftKey }) => {
        const hex = this.hexUnder(at);
        if (hex) choose(hex, shiftKey);
      },
      hover: (at) => {
        const hex = at && this.hexUnder(at);
        if (`${hex}` === `${this.#hovered}`) return;
        this.#hovered = hex;
        this.canvas.title = this.sitesAt(hex).map(({ name, kind }) => `${name} (${kind})`).join("\n");
        this.redraw();
      },
      stroke: () => {
        const stroke = this.brush?.start();
        if (!stroke) return null;
        return {
          move: (at) => {
            const hex = this.hexUnder(at);
            if (hex) stroke.add(hex);
          },
          end: stroke.end,
        };
      },
    });
    const faces = ["400", "700", "italic 400"].map((face) => document.fonts.load(`${face} 1em "Crimson Text"`));
    Promise.allSettled(faces).then(() => this.redraw());
  }

  /** @param {Point} at on the screen */
  hexUnder(at) {
    const hex = hexAt(this.camera.toPlane(at));
    return this.chart && holds(this.chart.bounds, hex) ? hex : null;
  }

  /** Those that are shown. @param {Hex | null} hex */
  sitesAt(hex) {
    const [col, row] = hex ?? [];
    return this.sites.filter((site) =>
      site.col === col && site.row === row && (!site.hidden || this.shown["Hidden sites"])
    );
  }

  /** @param {Chart} chart */
  setChart(chart) {
    const columns = Object.entries(chart.sites);
    this.chart = chart;
    this.camera.limits = boxOf(chart.bounds);
    this.sites = chart.sites.id
      .map((_, at) => /** @type {any} */ (Object.fromEntries(columns.map(([name, values]) => [name, values[at]]))))
      .sort((a, b) => b.capital - a.capital || b.rank - a.rank);
    this.redraw();
  }

  /** @param {Tint | null} tint */
  setTint(tint) {
    this.#tint = tint && [tint, bytesOf(tint.codes)];
    this.redraw();
  }

  /** Pan only if the hex is out of sight. @param {Hex} hex */
  bringIn(hex) {
    if (!this.camera.sees(centreOf(hex), 50)) this.camera.lookNear(centreOf(hex));
  }

  redraw() {
    if (this.#due) return;
    this.#due = true;
    this.canvas.ariaBusy = "true";
    requestAnimationFrame(() => {
      this.#due = false;
      if (this.chart && this.camera.width) this.#draw(this.chart);
    });
  }

  get #hasSymbols() {
    return [...this.#symbols.values()].every((image) => image.complete);
  }

  /** @param {string} art */
  #symbol(art, hidden = false) {
    const url = this.source.symbol(art, hidden);
    let image = this.#symbols.get(url);
    if (!image) {
      const arrived = () => this.#hasSymbols && this.redraw();
      image = Object.assign(new Image(), { fetchPriority: "low", src: url, onload: arrived });
      image.onerror = () => {
        arrived();
        setTimeout(() => this.#symbols.delete(url), 2000);
      };
      this.#symbols.set(url, image);
    }
    return image.naturalWidth ? image : null;
  }

  /** @param {HTMLCanvasElement} canvas */
  #penFor(canvas) {
    const [width, height] = [this.camera.width, this.camera.height].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    return Object.assign(pen, { lineCap: "round", lineJoin: "round", textAlign: "center", textBaseline: "middle" });
  }

  /** What lies flat is slow to draw and seldom changes, so it is kept. @param {Chart} chart */
  #drawBackdrop(chart) {
    const { camera, shown } = this;
    const grounds = [
      ...camera.box,
      devicePixelRatio,
      this.ground.version,
      `${chart.bounds}`,
      chart.inks.paper,
      this.#tint,
      this.closeUp,
      shown.Grid,
      shown.Addresses,
      document.fonts.status,
    ];
    if (grounds.every((each, at) => each === this.#backdropOf[at])) return;
    this.#backdropOf = grounds;
    const pen = this.#penFor(this.#backdrop);
    pen.fillStyle = chart.inks.paper;
    pen.fillRect(0, 0, camera.width, camera.height);

    const [left, top, across, down] = camera.limits;
    const { x, y } = camera.toScreen({ x: left, y: top });
    const sheet = new Path2D();
    sheet.rect(x + 0.5, y + 0.5, across * camera.scale - 1.5, down * camera.scale - 1.5);
    pen.save();
    pen.clip(sheet);
    this.ground.draw(pen, camera);
    this.closeUp?.draw(pen, camera);
    if (this.#tint) drawTint(pen, camera, ...this.#tint);
    if (shown.Grid) drawGrid(pen, camera, chart);
    if (shown.Addresses) drawAddresses(pen, camera, chart);
    pen.restore();
    Object.assign(pen, { strokeStyle: chart.inks.ink, lineWidth: 2 });
    pen.stroke(sheet);
  }

  /** @param {Chart} chart */
  #draw(chart) {
    const { canvas, camera, shown } = this;
    this.ground.gather(camera);
    this.#drawBackdrop(chart);
    const pen = this.#penFor(canvas);
    pen.drawImage(this.#backdrop, 0, 0, canvas.width / devicePixelRatio, canvas.height / devicePixelRatio);
    if (shown.Trails) drawTrails(pen, camera, chart, this.tokens.trails);
    this.#drawPointers(pen, chart.inks);
    const found = new Set(this.tokens.found);
    const sites = (shown.Sites ? this.sites : [])
      .filter((site) => camera.sees(centreOf([site.col, site.row]), -40))
      .map((site) => (site.hidden && found.has(site.id) ? { ...site, hidden: 0 } : site))
      .filter((site) => shown["Hidden sites"] || !site.hidden);
    const signs = new Signs(pen, camera, chart, (art, hidden) => this.#symbol(art, hidden));
    signs.draw(sites, shown.Factions ? this.tokens : { ...this.tokens, marks: [] }, shown.Names);
    canvas.ariaBusy = `${!this.ground.complete || !this.#hasSymbols}`;
  }

  /** @param {CanvasRenderingContext2D} pen @param {Chart["inks"]} inks */
  #drawPointers(pen, { halo, accent, highlight, ink }) {
    const { camera } = this;
    const way = this.way.map((hex) => camera.toScreen(centreOf(hex)));
    drawPath(pen, way, { ink, halo, width: Math.max(3, Math.min(6, camera.scale / 10)), dashes: [0.01, 2.1] });
    if (this.#hovered) outlineHexes(pen, camera, [this.#hovered], { ink: halo, width: 2, wash: 0.14 });
    outlineHexes(pen, camera, this.wet, { ink: highlight, width: 1.5, wash: 0.35 });
    if (this.chosen) outlineHexes(pen, camera, [this.chosen], { ink: accent, halo, width: 2.5 });
    if (this.pointed) outlineHexes(pen, camera, [this.pointed], { ink: highlight, halo, width: 5, wash: 0.3 });
  }
}
