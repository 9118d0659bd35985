import { boxOf } from "../../../exports/atlas/client/hexes.js";

/** These two are as in exports/atlas/tiles.py. */
const SCALES = [4, 8, 14, 27, 40, 54, 80, 108, 160, 216];
const TILE_PIXELS = 640;

/** Those that cover a box of the sheet. @param {Box} box @param {number} wanted @param {Area} bounds */
export function tilesOver(box, wanted, bounds) {
  const fine = wanted * Math.min(devicePixelRatio, 1.5);
  const scale = SCALES.find((each) => each >= 0.92 * fine) ?? SCALES[SCALES.length - 1];
  const [sheet, side] = [boxOf(bounds), TILE_PIXELS / scale];
  const [[firstAcross, lastAcross], [firstDown, lastDown]] = [0, 1].map((axis) => [
    Math.floor(Math.max(box[axis], sheet[axis]) / side),
    Math.floor(Math.min(box[axis] + box[axis + 2], sheet[axis] + sheet[axis + 2]) / side),
  ]);
  /** @type {Piece[]} */
  const pieces = [];
  for (let across = firstAcross; across <= lastAcross; across++) {
    for (let down = firstDown; down <= lastDown; down++) {
      pieces.push({ key: `${scale}/${across}/${down}`, box: [across * side, down * side, side, side], scale });
    }
  }
  return pieces;
}

/** @param {string} url @param {Painted} [had] @returns {Promise<Painted>} */
export async function fetchTile(url, had) {
  const answer = await fetch(`${url}&had=${had?.stamp ?? ""}`);
  if (answer.status === 204 && had) return had;
  if (!answer.ok) throw new Error(await answer.text());
  return { image: await createImageBitmap(await answer.blob()), stamp: answer.headers.get("Stamp") ?? "" };
}
