/** @import { Camera } from "./camera.js" */

const MOST_KEPT = 70;
const AT_ONCE = 3;

/** The painting, in pieces. An old or a coarse piece stands in until the right one has come. */
export class Ground {
  /** @type {Map<string, {piece: Piece, painted: Painted, edition: number}>} */
  #kept = new Map();
  /** @type {Set<string>} */
  #coming = new Set();
  /** @type {Map<string, number>} */
  #failed = new Map();
  #edition = 0;
  /** Whether all that is in sight is up to date. */
  complete = false;
  /** It rises whenever there is something else to draw. */
  version = 0;

  /** @param {Source} source @param {() => void} changed */
  constructor(source, changed) {
    this.source = source;
    this.changed = changed;
  }

  /** @param {boolean} wholly whether the old pieces are not even fit to stand in */
  outdate(wholly) {
    this.#edition++;
    this.#failed.clear();
    if (wholly) this.#kept.clear();
    this.version += +wholly;
  }

  /** Asks for whatever is in sight and out of date, the nearest first. @param {Camera} camera */
  gather(camera) {
    const wanted = this.source.pieces(camera.box, camera.scale);
    const missing = wanted.filter((piece) => this.#kept.get(piece.key)?.edition !== this.#edition);
    this.complete = !missing.length;
    /** @param {Piece} piece */
    const away = ({ box }) => Math.hypot(box[0] + box[2] / 2 - camera.x, box[1] + box[3] / 2 - camera.y);
    for (const piece of missing.sort((a, b) => away(a) - away(b))) {
      const resting = Date.now() < (this.#failed.get(piece.key) ?? 0);
      if (this.#coming.size < AT_ONCE && !this.#coming.has(piece.key) && !resting) this.#fetch(piece, camera);
    }
    const spare = [...this.#kept.keys()].filter((key) => !wanted.some((piece) => piece.key === key));
    for (const key of spare) if (this.#kept.size > MOST_KEPT) this.#kept.delete(key);
  }

  /** @param {CanvasRenderingContext2D} pen @param {Camera} camera */
  draw(pen, camera) {
    const wanted = this.source.pieces(camera.box, camera.scale);
    const keys = new Set(wanted.map((piece) => piece.key));
    const gaps = wanted.some((piece) => !this.#kept.has(piece.key));
    const shown = [...this.#kept.values()].filter(({ piece }) => gaps || keys.has(piece.key));
    shown.sort((a, b) => +keys.has(a.piece.key) - +keys.has(b.piece.key) || a.piece.scale - b.piece.scale);
    const fine = pen.getTransform().a;
    /** Edges fall on whole pixels, or a hairline would show between two pieces. @param {number} pixels */
    const snapped = (pixels) => Math.round(pixels * fine) / fine;
    pen.imageSmoothingQuality = "medium";
    for (const { piece, painted } of shown) {
      const [left, top, width, height] = piece.box;
      const from = camera.toScreen({ x: left, y: top });
      const to = camera.toScreen({ x: left + width, y: top + height });
      const [x, y] = [snapped(from.x), snapped(from.y)];
      pen.drawImage(painted.image, x, y, snapped(to.x) - x, snapped(to.y) - y);
    }
  }

  /** @param {Piece} piece @param {Camera} camera */
  async #fetch(piece, camera) {
    const [edition, version, had] = [this.#edition, this.version, this.#kept.get(piece.key)?.painted];
    this.#coming.add(piece.key);
    try {
      const painted = await this.source.paint(piece, had);
      this.#kept.set(piece.key, { piece, painted, edition });
      if (painted !== had) this.version++;
    } catch {
      this.#failed.set(piece.key, Date.now() + 2000);
      setTimeout(this.changed, 2100);
    }
    this.#coming.delete(piece.key);
    this.gather(camera);
    if (this.complete || this.version !== version) this.changed();
  }
}
