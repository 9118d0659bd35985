// A file cannot hold a fine painting of a huge map. Where it has only a coarse one, the painter's own
// drawings of each terrain, and the rivers and roads, are laid over that.

/** @import { Camera } from "./camera.js" */
import { bytesOf } from "./dom.js";
import { centreOf, hexesIn } from "./hexes.js";
import { drawPath } from "./lines.js";

const LEAST_SCALE = 26;

export class CloseUp {
  /** @param {CloseUpData} data @param {Record<string, string>} scenery by biome @param {Box | undefined} fine */
  constructor(data, scenery, fine) {
    this.data = data;
    this.codes = bytesOf(data.biomes.codes);
    this.drawings = data.biomes.colours.map((biome) => biome && Object.assign(new Image(), { src: scenery[biome] }));
    this.fine = fine;
  }

  /** @param {CanvasRenderingContext2D} pen @param {Camera} camera */
  draw(pen, camera) {
    if (camera.scale < LEAST_SCALE) return;
    const { biomes: { bounds }, ways } = this.data;
    const [left, top, width, height] = this.fine ?? [0, 0, 0, 0];
    /** @param {Point} point */
    const wanted = (point) =>
      camera.sees(point, -camera.scale) &&
      !(point.x > left && point.x < left + width && point.y > top && point.y < top + height);
    const size = 1.1 * camera.scale;
    for (const hex of hexesIn(camera.box, bounds)) {
      const drawing =
        this.drawings[this.codes[(hex[0] - bounds[0]) * (bounds[3] - bounds[1] + 1) + hex[1] - bounds[1]]];
      const { x, y } = camera.toScreen(centreOf(hex));
      if (drawing && wanted(centreOf(hex))) pen.drawImage(drawing, x - size / 2, y - size / 2, size, size);
    }
    for (const { steps, ink, halo } of ways) {
      for (const [col, row, toCol, toRow] of steps) {
        const ends = [centreOf([col, row]), centreOf([toCol, toRow])];
        if (ends.some(wanted)) drawPath(pen, ends.map((end) => camera.toScreen(end)), { ink, halo, width: size / 22 });
      }
    }
  }
}
