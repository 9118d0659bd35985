// Draws what the camera sees. `scale` is the pixels across one hex.
const canvas = element("map");
const camera = { x: 0, y: 0, scale: 40, width: 0, height: 0 };
const shown = new Set();
const state = { colouring: "", chosen: null, day: Infinity };

const MILES_A_HEX = 6;
const GRID_FROM_SCALE = 22;
const ADDRESSES_FROM_SCALE = 54;
const [NO_VALUE, WATER] = [data.palette.noValue, data.palette.water];

const picture = (url) => Object.assign(new Image(), { src: url });
const ground = picture(data.ground.url);
const symbols = data.symbols.map(picture);
const terrain = new Map(Object.entries(data.terrain).map(([biome, url]) => [biome, picture(url)]));

const toScreen = ({ x, y }) => ({
  x: (x - camera.x) * camera.scale + camera.width / 2,
  y: (y - camera.y) * camera.scale + camera.height / 2,
});
const toLand = ({ x, y }) => ({
  x: (x - camera.width / 2) / camera.scale + camera.x,
  y: (y - camera.height / 2) / camera.scale + camera.y,
});
const inSight = ({ x, y }, margin = 1.5) =>
  Math.abs(x - camera.x) < camera.width / 2 / camera.scale + margin &&
  Math.abs(y - camera.y) < camera.height / 2 / camera.scale + margin;
const symbolSize = ({ rank = 0 }) => Math.min(60, Math.max(9 + 3 * rank, camera.scale * (0.56 + 0.08 * rank)));

function trace(pen, hex, sides = 6) {
  pen.moveTo(hex.x + CORNERS[0].x, hex.y + CORNERS[0].y);
  for (let side = 1; side <= sides; side++) pen.lineTo(hex.x + CORNERS[side % 6].x, hex.y + CORNERS[side % 6].y);
}

function fillHexes(pen, some, name, scale) {
  const { column, colours } = data.colourings[name];
  const codes = data.columns[column].codes;
  // The hairline closes the seams that smoothing leaves between two fills.
  pen.lineWidth = 1 / scale;
  for (const hex of some) {
    const water = name !== "Biome" && isWater(hex);
    pen.fillStyle = pen.strokeStyle = water ? WATER : (colours[codes[hex.index] - 1] ?? NO_VALUE);
    pen.beginPath();
    trace(pen, hex);
    pen.fill();
    pen.stroke();
  }
}

// From afar there are too many hexes to fill in every frame, so they are filled once, off screen.
let sheet = null;
function colouredSheet(name) {
  if (sheet?.name !== name) {
    const [width, height] = [bounds.right - bounds.left, bounds.bottom - bounds.top];
    const scale = Math.min(2 * GRID_FROM_SCALE, 3000 / Math.max(width, height));
    const image = Object.assign(document.createElement("canvas"), { width: width * scale, height: height * scale });
    const pen = image.getContext("2d");
    pen.setTransform(scale, 0, 0, scale, -bounds.left * scale, -bounds.top * scale);
    fillHexes(pen, hexes, name, scale);
    sheet = { name, image, scale };
  }
  return sheet;
}

function drawLand(pen, near) {
  const lay = (image, scale) => pen.drawImage(image, bounds.left, bounds.top, image.width / scale, image.height / scale);
  const { scale } = data.ground;
  if (!state.colouring && camera.scale <= Math.max(2.6 * scale, GRID_FROM_SCALE)) {
    lay(ground, scale);
  } else if (near.length) {
    fillHexes(pen, near, state.colouring || "Biome", camera.scale);
    for (const hex of state.colouring ? [] : near) {
      pen.drawImage(terrain.get(fact(hex, "biome")), hex.x - 0.5, hex.y - 0.5, 1, 1);
    }
  } else if (state.colouring) {
    const far = colouredSheet(state.colouring);
    lay(far.image, far.scale);
  }
}

function stroke(pen, colour, width, leastPixels, dashes = []) {
  pen.strokeStyle = colour;
  pen.lineWidth = Math.max(width, leastPixels / camera.scale);
  pen.setLineDash(dashes.map((length) => length * pen.lineWidth));
  pen.stroke();
  pen.setLineDash([]);
}

function traceRuns(pen, runs) {
  const stride = camera.scale < 14 ? Infinity : camera.scale < 40 ? 2 : 1;
  pen.beginPath();
  for (const points of runs) {
    if (!inSight(points[0])) continue;
    pen.moveTo(points[0].x, points[0].y);
    for (let at = stride; at < points.length - 1; at += stride) pen.lineTo(points[at].x, points[at].y);
    pen.lineTo(points.at(-1).x, points.at(-1).y);
  }
}

function drawLines(pen, near) {
  // A line of one device pixel is far quicker to draw than a wider one, and from afar there are thousands.
  const hair = 1 / devicePixelRatio;
  const far = camera.scale < 14;
  if (shown.has("Grid")) {
    pen.beginPath();
    for (const hex of near) trace(pen, hex, 3);
    stroke(pen, data.palette.grid, 0, hair);
  }
  for (const [colour, runs] of shown.has("Realms") ? borders : []) {
    traceRuns(pen, runs);
    stroke(pen, `${colour}b3`, far ? 0 : 0.05, hair);
  }
  for (const [width, runs] of shown.has("Rivers") ? rivers : []) {
    traceRuns(pen, runs);
    stroke(pen, data.palette.riverBank, far ? 0 : width, hair);
    if (camera.scale >= 40) stroke(pen, data.palette.river, width - 0.035, hair);
  }
  if (shown.has("Roads")) {
    traceRuns(pen, roads);
    if (!far) stroke(pen, data.palette.roadEdge, 0.085, 0);
    stroke(pen, far ? data.palette.farRoad : data.palette.road, far ? 0 : 0.04, far ? hair : 0);
  }
}

const walked = (trail) => trail.stops.filter((stop) => stop.day <= state.day);
const trailColour = (trail) => (trail.solid ? data.palette.trail : data.palette.otherTrail);

function drawTrails(pen) {
  for (const trail of trails) {
    const sofar = walked(trail);
    pen.beginPath();
    for (const { x, y } of sofar) pen.lineTo(x, y);
    if (trail.solid) stroke(pen, PAPER, 0.13, 5);
    stroke(pen, trailColour(trail), 0.07, 2.5, trail.solid ? [] : [1.5, 2]);
    for (const camp of sofar.filter((stop) => stop.camp && inSight(stop))) {
      disc(pen, camp, Math.max(0.08, 2.5 / camera.scale), PAPER);
      stroke(pen, trailColour(trail), 0.035, 1.2);
    }
  }
}

function disc(pen, { x, y }, radius, colour) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = colour;
  pen.fill();
}

// Where each party stands on the chosen day.
function parties() {
  const reached = trails.filter((trail) => trail.solid).flatMap((trail) => {
    const stop = walked(trail).at(-1);
    return stop ? [[trail.party, stop]] : [];
  });
  return [...new Map(reached).values()];
}

function drawMarks(pen, near) {
  const scaleBar = { x: 110, y: camera.height - 20, w: 110, h: 20 };
  const taken = [scaleBar];
  if (shown.has("Addresses") && camera.scale >= ADDRESSES_FROM_SCALE) {
    const size = Math.min(14, camera.scale / 6.3);
    pen.font = `${size}px ${FONT}`;
    for (const hex of near) {
      const { x, y } = toScreen({ x: hex.x, y: hex.y - 0.38 });
      pen.fillStyle = `${PAPER}8c`;
      pen.fillRect(x - 1.2 * size, y - 0.45 * size, 2.4 * size, 0.85 * size);
      pen.fillStyle = INK;
      pen.fillText(hex.address, x, y);
    }
  }
  for (const site of sites) {
    if (camera.scale < [16, 10, 5, 0][site.rank] || !inSight(site) || !shown.has(siteLayer(site))) continue;
    const [{ x, y }, size] = [toScreen(site), symbolSize(site)];
    pen.drawImage(symbols[site.symbol], x - size / 2, y - size / 2, size, size);
    if (site.rank) taken.push({ x, y, w: size * 0.35, h: size * 0.35 });
  }
  pen.font = `bold 14px ${FONT}`;
  for (const rumour of shown.has("Rumours") ? rumours.filter((rumour) => inSight(rumour)) : []) {
    const { x, y } = toScreen(rumour);
    disc(pen, { x, y }, 9.5, PAPER);
    disc(pen, { x, y }, 8, data.palette.rumour);
    pen.fillStyle = PAPER;
    pen.fillText("?", x, y + 1);
  }
  for (const stop of shown.has("Trail") ? parties() : []) {
    disc(pen, toScreen(stop), 9, PAPER);
    disc(pen, toScreen(stop), 6.5, data.palette.trail);
  }
  if (shown.has("Names")) drawLabels(pen, taken);
}

function drawScaleAndNorth(pen) {
  const count = [1, 2, 5, 10, 20, 50, 100].findLast((hexCount) => hexCount * camera.scale <= 160) ?? 1;
  const [left, right, y] = [58, 58 + count * camera.scale, camera.height - 16];
  const turn = (data.north * Math.PI) / 180;
  const north = (length) => [26 + length * Math.sin(turn), y - 10 - length * Math.cos(turn)];
  const lines = new Path2D(`M${left} ${y - 5}V${y}H${right}V${y - 5}M${north(-14)}L${north(2)}`);
  for (const [strokeStyle, lineWidth] of [[PAPER, 4.5], [INK, 1.5]]) {
    Object.assign(pen, { strokeStyle, lineWidth }).stroke(lines);
  }
  pen.font = `bold 14px ${FONT}`;
  haloedText(pen, `${count * MILES_A_HEX} miles`, (left + right) / 2, y - 11, INK);
  haloedText(pen, "N", ...north(11), INK);
}

function draw() {
  const pen = canvas.getContext("2d", { alpha: false });
  const near = camera.scale >= GRID_FROM_SCALE ? hexes.filter((hex) => inSight(hex)) : [];
  const inPixels = () => pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  Object.assign(pen, { lineCap: "round", lineJoin: "round", textAlign: "center", textBaseline: "middle" });
  inPixels();
  pen.fillStyle = data.ground.paper;
  pen.fillRect(0, 0, camera.width, camera.height);

  const origin = toScreen({ x: 0, y: 0 });
  pen.transform(camera.scale, 0, 0, camera.scale, origin.x, origin.y);
  pen.save();
  pen.beginPath();
  pen.rect(bounds.left, bounds.top, bounds.right - bounds.left, bounds.bottom - bounds.top);
  pen.clip();
  drawLand(pen, near);
  drawLines(pen, near);
  pen.restore();
  if (shown.has("Trail")) drawTrails(pen);
  if (state.chosen) {
    pen.beginPath();
    trace(pen, state.chosen);
    stroke(pen, PAPER, 0, 6);
    stroke(pen, data.palette.chosen, 0, 3);
  }
  inPixels();
  drawMarks(pen, near);
  drawScaleAndNorth(pen);
}

// Labels are measured once, so nothing is drawn before the fonts are ready.
const loaded = Promise.all([
  ...[ground, ...symbols, ...terrain.values()].map((image) => image.decode()),
  ...[...document.fonts].map((face) => face.load()),
]);

let drawing = false;
async function redraw() {
  if (drawing) return;
  drawing = true;
  await loaded;
  requestAnimationFrame(() => {
    drawing = false;
    draw();
  });
}
