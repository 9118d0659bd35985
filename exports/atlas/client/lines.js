// What lies on the ground: tints, the grid, addresses, trails and the outlines of hexes.

/** @import { Camera } from "./camera.js" */
import { addressOf, centreOf, hexesIn, traceHex } from "./hexes.js";

const TINT_OPACITY = 0.62;

/** @param {CanvasRenderingContext2D} pen @param {Camera} camera @param {Tint} tint @param {Uint8Array} codes */
export function drawTint(pen, camera, { bounds, colours }, codes) {
  const shapes = colours.map(() => new Path2D());
  const rows = bounds[3] - bounds[1] + 1;
  const size = camera.scale;
  for (const hex of hexesIn(camera.box, bounds)) {
    const code = codes[(hex[0] - bounds[0]) * rows + hex[1] - bounds[1]];
    if (!colours[code]) continue;
    const at = camera.toScreen(centreOf(hex));
    if (size > 9) traceHex(shapes[code], at, size);
    else shapes[code].rect(at.x - 0.433 * size, at.y - size / 2, 0.866 * size, size);
  }
  pen.globalAlpha = TINT_OPACITY;
  colours.forEach((colour, code) => {
    if (!colour) return;
    pen.fillStyle = colour;
    pen.fill(shapes[code]);
  });
  pen.globalAlpha = 1;
}

/** @param {CanvasRenderingContext2D} pen @param {Camera} camera @param {Chart} chart */
export function drawGrid(pen, camera, { bounds, inks }) {
  if (camera.scale < 18) return;
  const strength = Math.min(1, camera.scale / 36);
  const grid = new Path2D();
  /** @type {Area} */
  const all = [bounds[0] - 1, bounds[1] - 1, bounds[2] + 1, bounds[3] + 1];
  for (const hex of hexesIn(camera.box, all)) traceHex(grid, camera.toScreen(centreOf(hex)), camera.scale, 3);
  pen.lineJoin = "bevel";
  for (
    const [ink, width, opacity] of /** @type {const} */ ([
      ["halo", 2.4, 0.2],
      ["land_ink", 0.9, 0.3],
    ])
  ) {
    Object.assign(pen, { strokeStyle: inks[ink], lineWidth: width, globalAlpha: opacity * strength });
    pen.stroke(grid);
  }
  Object.assign(pen, { globalAlpha: 1, lineJoin: "round" });
}

/** @param {CanvasRenderingContext2D} pen @param {Camera} camera @param {Chart} chart */
export function drawAddresses(pen, camera, { bounds, inks }) {
  if (camera.scale < 52) return;
  const size = Math.round(Math.min(14, 7 + camera.scale / 18));
  pen.font = `${size}px "Crimson Text", serif`;
  Object.assign(pen, { fillStyle: inks.ink, strokeStyle: inks.halo, lineWidth: 2.5 });
  for (const hex of hexesIn(camera.box, bounds)) {
    const { x, y } = camera.toScreen(centreOf(hex));
    const top = y - camera.scale / 2 + 0.8 * size;
    pen.globalAlpha = 0.5;
    pen.strokeText(addressOf(hex), x, top);
    pen.globalAlpha = 0.8;
    pen.fillText(addressOf(hex), x, top);
  }
  pen.globalAlpha = 1;
}

/**
 * A haloed line that rounds its corners.
 * @param {CanvasRenderingContext2D} pen
 * @param {Point[]} points
 * @param {{ink: string, halo: string, width: number, dashes?: number[]}} style
 */
export function drawPath(pen, points, { ink, halo, width, dashes = [] }) {
  const path = new Path2D();
  points.forEach(({ x, y }, at) => {
    const next = points[at + 1];
    if (at && next) path.quadraticCurveTo(x, y, (x + next.x) / 2, (y + next.y) / 2);
    else path.lineTo(x, y);
  });
  pen.setLineDash(dashes.map((dash) => dash * width));
  Object.assign(pen, { strokeStyle: halo, lineWidth: width + 2.6 });
  pen.stroke(path);
  Object.assign(pen, { strokeStyle: ink, lineWidth: width });
  pen.stroke(path);
  pen.setLineDash([]);
}

/** @param {CanvasRenderingContext2D} pen @param {Camera} camera @param {Chart} chart @param {Trail[]} trails */
export function drawTrails(pen, camera, { inks, trailInks }, trails) {
  const tracks = [...new Set(trails.map(({ party, solid }) => `${solid} ${party}`))];
  const width = Math.max(2, Math.min(4.5, camera.scale / 14));
  for (const { party, solid, stops } of trails.toReversed()) {
    const ink = trailInks[tracks.indexOf(`${solid} ${party}`) % trailInks.length];
    // A little off centre, to run beside a road, or beside the party's other track.
    const aside = solid ? 0.08 : -0.08;
    const points = stops.map(([, col, row]) => {
      const { x, y } = centreOf([col, row]);
      return camera.toScreen({ x: x + aside, y });
    });
    drawPath(pen, points, { ink, halo: inks.halo, width, dashes: solid ? [] : [2, 2] });
    Object.assign(pen, { fillStyle: inks.halo, strokeStyle: ink, lineWidth: 0.6 * width });
    points.forEach(({ x, y }, at) => {
      if (!solid || !stops[at][3]) return;
      pen.beginPath();
      pen.arc(x, y, 1.1 * width, 0, 7);
      pen.fill();
      pen.stroke();
    });
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Camera} camera
 * @param {Iterable<Hex>} hexes
 * @param {{ink: string, halo?: string, width: number, wash?: number}} style
 */
export function outlineHexes(pen, camera, hexes, { ink, halo, width, wash = 0 }) {
  const path = new Path2D();
  for (const hex of hexes) traceHex(path, camera.toScreen(centreOf(hex)), Math.max(12, camera.scale));
  Object.assign(pen, { fillStyle: ink, globalAlpha: wash });
  pen.fill(path);
  Object.assign(pen, { strokeStyle: halo ?? ink, lineWidth: width + (halo ? 3 : 0), globalAlpha: 1 });
  pen.stroke(path);
  Object.assign(pen, { strokeStyle: ink, lineWidth: width });
  pen.stroke(path);
}
