const MARGIN_PIXELS = 56;

/** What part of a plane an element shows, and the gestures that change it. */
export class Camera {
  x = 0;
  y = 0;
  scale = 1;
  width = 0;
  height = 0;
  /** @type {Box} */
  limits = [0, 0, 1, 1];
  closest = 1;

  /** @param {HTMLElement} element @param {() => void} moved */
  constructor(element, moved) {
    this.element = element;
    this.moved = moved;
    new ResizeObserver(() => this.measure()).observe(element);
  }

  measure() {
    if (!this.element.clientWidth || !this.element.clientHeight) return;
    [this.width, this.height] = [this.element.clientWidth, this.element.clientHeight];
    this.moved();
  }

  /** @returns {Box} */
  get box() {
    const { x, y } = this.toPlane({ x: 0, y: 0 });
    return [x, y, this.width / this.scale, this.height / this.scale];
  }

  get furthest() {
    return Math.min(this.closest, 0.8 * this.scaleFor(this.limits));
  }

  /** @param {Box} box */
  scaleFor(box) {
    return Math.min(this.width / box[2], this.height / box[3]);
  }

  /** @param {Point} point */
  toScreen({ x, y }) {
    return { x: (x - this.x) * this.scale + this.width / 2, y: (y - this.y) * this.scale + this.height / 2 };
  }

  /** @param {Point} point */
  toPlane({ x, y }) {
    return { x: (x - this.width / 2) / this.scale + this.x, y: (y - this.height / 2) / this.scale + this.y };
  }

  /** Whether a point of the plane is in sight, so many pixels from the edge. @param {Point} point */
  sees(point, margin = 0) {
    const { x, y } = this.toScreen(point);
    return x > margin && y > margin && x < this.width - margin && y < this.height - margin;
  }

  /** @param {Point} point */
  lookAt({ x, y }, scale = this.scale) {
    const [left, top, width, height] = this.limits;
    this.scale = Math.max(this.furthest, Math.min(this.closest, scale));
    this.x = Math.max(left, Math.min(left + width, x));
    this.y = Math.max(top, Math.min(top + height, y));
    this.moved();
  }

  /** As near to it as leaves no more than a margin of blank in sight. @param {Point} point */
  lookNear({ x, y }, scale = this.scale) {
    /** @param {number} at @param {number} from @param {number} length @param {number} pixels */
    const within = (at, from, length, pixels) => {
      const half = Math.min(length / 2, (pixels / 2 - MARGIN_PIXELS) / scale);
      return Math.max(from + half, Math.min(from + length - half, at));
    };
    const [left, top, width, height] = this.limits;
    this.lookAt({ x: within(x, left, width, this.width), y: within(y, top, height, this.height) }, scale);
  }

  /** @param {Box} box */
  fit(box, most = this.closest) {
    this.measure();
    this.lookAt({ x: box[0] + box[2] / 2, y: box[1] + box[3] / 2 }, Math.min(most, 0.96 * this.scaleFor(box)));
  }

  /** In pixels. @param {number} east @param {number} south */
  pan(east, south) {
    this.lookAt({ x: this.x + east / this.scale, y: this.y + south / this.scale });
  }

  /** @param {number} factor @param {Point} about on the screen */
  zoom(factor, about = { x: this.width / 2, y: this.height / 2 }) {
    const still = this.toPlane(about);
    const scale = Math.max(this.furthest, Math.min(this.closest, this.scale * factor));
    const share = this.scale / scale;
    this.lookAt({ x: still.x + (this.x - still.x) * share, y: still.y + (this.y - still.y) * share }, scale);
  }
}

const SLIP_PIXELS = 6;

/**
 * @typedef {object} Hands
 * @property {(at: Point, event: PointerEvent) => void} [tap]
 * @property {(at: Point | null) => void} [hover]
 * @property {() => Stroke | null} [stroke] takes over a drag, if a brush is in hand
 * @typedef {{ move(at: Point): void, end(finished: boolean): void }} Stroke
 */

/** Drag, pinch and wheel. @param {Camera} camera @param {Hands} hands */
export function steer(camera, hands) {
  const element = camera.element;
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  /** @type {Stroke | null} */
  let stroke = null;
  let travelled = 0;

  /** @param {MouseEvent} event */
  const place = (event) => {
    const { left, top } = element.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };

  element.addEventListener("pointerdown", (event) => {
    fingers.set(event.pointerId, place(event));
    stroke?.end(false);
    const alone = fingers.size === 1 && event.button === 0;
    travelled = alone ? 0 : Infinity;
    stroke = alone ? (hands.stroke?.() ?? null) : null;
    stroke?.move(place(event));
  });
  element.addEventListener("pointermove", (event) => {
    const [was, now] = [fingers.get(event.pointerId), place(event)];
    hands.hover?.(event.pointerType === "mouse" ? now : null);
    if (!was) return;
    travelled += Math.hypot(now.x - was.x, now.y - was.y);
    fingers.set(event.pointerId, now);
    if (stroke) stroke.move(now);
    if (travelled <= SLIP_PIXELS) return;
    element.setPointerCapture(event.pointerId);
    if (stroke) return;
    camera.pan((was.x - now.x) / fingers.size, (was.y - now.y) / fingers.size);
    const other = [...fingers.values()].find((finger) => finger !== now);
    if (other) {
      const spread = Math.hypot(now.x - other.x, now.y - other.y) / Math.hypot(was.x - other.x, was.y - other.y);
      if (Number.isFinite(spread)) camera.zoom(spread, { x: (now.x + other.x) / 2, y: (now.y + other.y) / 2 });
    }
  });
  for (const kind of /** @type {const} */ (["pointerup", "pointercancel"])) {
    addEventListener(kind, (event) => {
      if (!fingers.delete(event.pointerId)) return;
      if (stroke) stroke.end(kind === "pointerup");
      else if (kind === "pointerup" && travelled <= SLIP_PIXELS) hands.tap?.(place(event), event);
      stroke = null;
    });
  }
  element.addEventListener("pointerleave", () => hands.hover?.(null));
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
      camera.zoom(2 ** (-Math.max(-200, Math.min(200, pixels)) / 300), place(event));
    },
    { passive: false },
  );
}
