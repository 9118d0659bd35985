// The land as the script sees it. Lengths are in hexes, measured across the flats.
const element = (id) => document.getElementById(id);
const data = JSON.parse(element("data").textContent);

const COLUMN_STEP = Math.sqrt(3) / 2;
const RADIUS = 1 / Math.sqrt(3);
const CORNERS = [0, 1, 2, 3, 4, 5].map((turn) => ({
  x: RADIUS * Math.cos((turn * Math.PI) / 3),
  y: RADIUS * Math.sin((turn * Math.PI) / 3),
}));

const drop = (col) => (col % 2 === 0 ? 0.5 : 0);
const centre = (col, row) => ({ col, row, x: col * COLUMN_STEP, y: row + drop(col) });
const between = (a, b, share = 0.5) => ({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share });
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const keyOf = ({ col, row }) => col * 65536 + row;

function nearestPlace({ x, y }) {
  const west = Math.floor(x / COLUMN_STEP);
  const [a, b] = [west, west + 1].map((col) => centre(col, Math.round(y - drop(col))));
  return distance(a, { x, y }) <= distance(b, { x, y }) ? a : b;
}

function grouped(items, key) {
  const groups = new Map();
  for (const [index, item] of items.entries()) {
    const name = key(item, index);
    if (!groups.has(name)) groups.set(name, []);
    groups.get(name).push(item);
  }
  return groups;
}

function boundsOf(points) {
  const box = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
  for (const { x, y } of points) {
    box.left = Math.min(box.left, x - 1);
    box.right = Math.max(box.right, x + 1);
    box.top = Math.min(box.top, y - 1);
    box.bottom = Math.max(box.bottom, y + 1);
  }
  return box;
}

const hexes = data.hexes.address.map((address, index) =>
  Object.assign(centre(data.hexes.col[index], data.hexes.row[index]), { address, index }),
);
const hexByKey = new Map(hexes.map((hex) => [keyOf(hex), hex]));
const hexAt = (place) => hexByKey.get(keyOf(place));

function fact(hex, name) {
  const column = data.columns[name];
  return column && hex ? column.values[column.codes[hex.index]] : null;
}

const sites = data.sites.map((site) => {
  const { x, y } = centre(site.col, site.row);
  return { ...site, x: x + site.offset[0], y: y + site.offset[1] };
});
const rumours = data.rumours.map((rumour) => ({ ...rumour, ...centre(rumour.col, rumour.row) }));
const features = data.features.map((feature) => ({ ...feature, ...centre(feature.col, feature.row) }));
const trails = data.trails.map((trail) => ({
  ...trail,
  stops: trail.stops.map(([day, col, row, camp]) => ({ day, camp, ...centre(col, row) })),
}));
const stops = trails.flatMap((trail) => trail.stops);

// The painted ground's edges are the map's. Its origin is the pixel at the centre of column 0, row 0.
const inHexes = (pixels) => pixels / data.ground.scale;
const bounds = { left: -inHexes(data.ground.origin[0]), top: drop(0) - inHexes(data.ground.origin[1]) };
bounds.right = bounds.left + inHexes(data.ground.size[0]);
bounds.bottom = bounds.top + inHexes(data.ground.size[1]);

const hexesByRealm = grouped(hexes, (hex) => fact(hex, "realm"));
const realms = data.realms.map((realm) => {
  const land = hexesByRealm.get(realm.name);
  const mean = (axis) => land.reduce((sum, hex) => sum + hex[axis], 0) / land.length;
  const middle = { x: mean("x"), y: mean("y") };
  const { x, y } = land.reduce((a, b) => (distance(a, middle) <= distance(b, middle) ? a : b));
  return { ...realm, land, x, y };
});

const isWater = (hex) => data.waters.includes(fact(hex, "biome"));

// Rivers, roads and borders are lists of runs, each a few points long, so that those out of sight can be skipped.
const run = (numbers) => numbers.flatMap((x, at) => (at % 2 ? [] : [{ x: x / 100, y: numbers[at + 1] / 100 }]));

function toShore(points) {
  const wet = points.map((point) => isWater(hexAt(nearestPlace(point))));
  return points.filter((_, at) => at === 0 || !wet[at] || !wet[at - 1]);
}

// A realm's border runs just inside its land, so that where two realms meet both colours show.
function borderRuns({ name, land }) {
  const INSET = 0.07;
  return land.flatMap((hex) => {
    const outward = CORNERS.map((corner, side) => between(corner, CORNERS[(side + 1) % 6]));
    const beyond = outward.map(({ x, y }) => hexAt(nearestPlace({ x: hex.x + 2 * x, y: hex.y + 2 * y })));
    const foreign = beyond.map((other) => other && !isWater(other) && fact(other, "realm") !== name);
    // A corner moves along the side that is no border, or towards the centre if both are.
    const corner = (index) => {
      const [before, after] = [foreign[(index + 5) % 6], foreign[index % 6]];
      const inward = before && after ? { x: 0, y: 0 } : CORNERS[(index + (before ? 1 : 5)) % 6];
      const { x, y } = between(CORNERS[index % 6], inward, INSET);
      return { x: hex.x + x, y: hex.y + y };
    };
    return foreign.flatMap((yes, side) => (yes ? [[corner(side), corner(side + 1)]] : []));
  });
}

const rivers = grouped(data.rivers.map(run).map(toShore), (_, index) => data.widths[index]);
const roads = data.roads.map(run);
const borders = grouped(realms, (realm) => realm.colour);
for (const [colour, alike] of borders) borders.set(colour, alike.flatMap(borderRuns));
