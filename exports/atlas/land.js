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
  for (const item of items) {
    const name = key(item);
    if (!groups.has(name)) groups.set(name, []);
    groups.get(name).push(item);
  }
  return groups;
}

function boundsOf(points) {
  const box = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
  for (const { x, y } of points.length ? points : [centre(1, 1)]) {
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
const bounds = boundsOf([...hexes, ...stops, ...rumours.filter((rumour) => rumour.open)]);

const hexesByRealm = grouped(hexes, (hex) => fact(hex, "realm"));
const realms = data.realms.map((realm) => {
  const land = hexesByRealm.get(realm.name);
  const mean = (axis) => land.reduce((sum, hex) => sum + hex[axis], 0) / land.length;
  const middle = { x: mean("x"), y: mean("y") };
  const { x, y } = land.reduce((a, b) => (distance(a, middle) <= distance(b, middle) ? a : b));
  return { ...realm, land, x, y };
});

// Rivers, roads and borders are drawn in pieces: each a curve from `from` to `to`, bent towards (x, y).
const piece = (from, { x, y }, to) => ({ from, x, y, to });

function riverPieces() {
  const steps = data.rivers.map(([col, row, toCol, toRow, flow]) => ({
    from: centre(col, row),
    to: centre(toCol, toRow),
    flow,
  }));
  const leaving = new Map(steps.map((step) => [keyOf(step.from), step]));
  const reached = new Set(steps.map((step) => keyOf(step.to)));
  const pieces = steps.flatMap(({ from, to, flow }) => {
    const [edge, next] = [between(from, to), leaving.get(keyOf(to))];
    const mouth = between(from, to, 0.62);
    const onward = next ? piece(edge, to, between(to, next.to)) : piece(edge, mouth, mouth);
    const spring = reached.has(keyOf(from)) ? [] : [piece(from, edge, edge)];
    const width = Math.min(0.2, 0.035 + 0.03 * Math.round(Math.sqrt(flow)));
    return [...spring, onward].map((part) => ({ ...part, width }));
  });
  return grouped(pieces, (part) => part.width);
}

function roadPieces() {
  const arms = data.roads.flatMap(([col, row, toCol, toRow]) => {
    const ends = [centre(col, row), centre(toCol, toRow)];
    return ends.map((hub) => ({ hub, edge: between(...ends) }));
  });
  const towns = new Set(sites.filter((site) => site.rank).map(keyOf));
  return [...grouped(arms, (arm) => keyOf(arm.hub))].flatMap(([key, here]) =>
    here.length === 2 && !towns.has(key)
      ? [piece(here[0].edge, here[0].hub, here[1].edge)]
      : here.map(({ hub, edge }) => piece(hub, edge, edge)),
  );
}

// A realm's border runs just inside its land, so that where two realms meet both colours show.
function borderPieces({ name, land }) {
  const INSET = 0.07;
  return land.flatMap((hex) => {
    const outward = CORNERS.map((corner, side) => between(corner, CORNERS[(side + 1) % 6]));
    const beyond = outward.map(({ x, y }) => hexAt(nearestPlace({ x: hex.x + 2 * x, y: hex.y + 2 * y })));
    const foreign = beyond.map((other) => other && fact(other, "realm") !== name);
    const corner = (index) => {
      const [before, after] = [(index + 5) % 6, index % 6];
      const reflex = foreign[before] ? (foreign[after] ? null : after) : before;
      const inward = reflex === null ? { x: 0, y: 0 } : CORNERS[(reflex === after ? index + 1 : index + 5) % 6];
      const { x, y } = between(CORNERS[index % 6], inward, INSET);
      return { x: hex.x + x, y: hex.y + y };
    };
    return foreign.flatMap((yes, side) => (yes ? [piece(corner(side), corner(side), corner(side + 1))] : []));
  });
}

const rivers = riverPieces();
const roads = roadPieces();
const borders = grouped(realms, (realm) => realm.colour);
for (const [colour, alike] of borders) borders.set(colour, alike.flatMap(borderPieces));
