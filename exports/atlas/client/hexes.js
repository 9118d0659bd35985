// Flat-top hexes on a plane that is measured in hexes. Even columns lie half a hex lower.

export const COLUMN_STEP = Math.sqrt(3) / 2;
const CORNER = 1 / Math.sqrt(3);

/** @param {Hex} hex @returns {Point} */
export function centreOf([col, row]) {
  return { x: col * COLUMN_STEP, y: row + (col % 2 ? 0 : 0.5) };
}

/** @param {Point} point @returns {Hex} */
export function hexAt({ x, y }) {
  const across = x / COLUMN_STEP;
  const oddCol = Math.floor(across / 2) * 2 + 1;
  const isOdd = 1.5 * Math.abs(across - oddCol) + Math.abs(y - Math.round(y)) < 1;
  return isOdd ? [oddCol, Math.round(y)] : [Math.round(across / 2) * 2, Math.floor(y)];
}

/** @param {Hex} hex */
export function addressOf([col, row]) {
  /** @param {number} number @param {string} before */
  const label = (number, before) => (number < 0 ? before + -number : String(number).padStart(2, "0"));
  return `${label(col, "w")}.${label(row, "n")}`;
}

/** @param {string} text @returns {Hex | null} */
export function hexNamed(text) {
  const found = /^(w?\d{1,4})\s*[.,]\s*(n?\d{1,4})$/i.exec(text) ?? /^(\d\d)(\d\d)$/.exec(text);
  return found && [Number(found[1].replace(/w/i, "-")), Number(found[2].replace(/n/i, "-"))];
}

/** @param {Area} area @returns {Box} */
export function boxOf([firstCol, firstRow, lastCol, lastRow]) {
  const width = (lastCol - firstCol) * COLUMN_STEP + 2 * CORNER;
  return [firstCol * COLUMN_STEP - CORNER, firstRow - 0.5, width, lastRow - firstRow + 1.5];
}

/** @param {Area} area @param {Hex} hex */
export function holds([firstCol, firstRow, lastCol, lastRow], [col, row]) {
  return col >= firstCol && col <= lastCol && row >= firstRow && row <= lastRow;
}

/** Those of an area that a box touches. @param {Box} box @param {Area} area @returns {Generator<Hex>} */
export function* hexesIn([left, top, width, height], area) {
  const lastCol = Math.min(area[2], Math.ceil((left + width) / COLUMN_STEP));
  const lastRow = Math.min(area[3], Math.ceil(top + height));
  for (let col = Math.max(area[0], Math.floor(left / COLUMN_STEP)); col <= lastCol; col++) {
    for (let row = Math.max(area[1], Math.floor(top) - 1); row <= lastRow; row++) yield [col, row];
  }
}

/** From one to the other, each beside the last. @param {Hex} from @param {Hex} to */
export function hexesAlong(from, to) {
  const [start, end] = [centreOf(from), centreOf(to)];
  const steps = Math.ceil(4 * Math.hypot(end.x - start.x, end.y - start.y));
  return Array.from({ length: steps }, (_, step) => {
    const share = (step + 1) / steps;
    return hexAt({ x: start.x + (end.x - start.x) * share + 0.01, y: start.y + (end.y - start.y) * share + 0.02 });
  });
}

/**
 * @param {CanvasPath} pen
 * @param {Point} centre
 * @param {number} size across the flats
 * @param {number} sides three are enough for a grid, in which neighbours draw the rest
 */
export function traceHex(pen, { x, y }, size, sides = 6) {
  pen.moveTo(x + size * CORNER, y);
  for (let corner = 1; corner <= sides; corner++) {
    const angle = (corner * Math.PI) / 3;
    pen.lineTo(x + size * CORNER * Math.cos(angle), y + size * CORNER * Math.sin(angle));
  }
}
