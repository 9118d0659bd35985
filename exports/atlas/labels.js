// Names on the map: the weightiest first, and any that would touch another left out.
const FONT = '"Crimson Text", Georgia, serif';
const [PAPER, INK] = [data.palette.paper, data.palette.ink];
const WATERS = ["sea", "lake", "river"];
const MOST_LABELS = 140;

function siteLabel(site) {
  const look = [
    { size: 13, style: "", colour: site.hidden ? data.palette.hiddenSiteName : data.palette.siteName, fromScale: 52, weight: 1 },
    { size: 14, style: "bold", fromScale: 17, weight: 5 },
    { size: 16, style: "bold", fromScale: 8, weight: 7 },
    { size: 19, style: "bold", fromScale: 0, weight: 8 },
  ][site.rank];
  return { at: site, text: site.name, layer: siteLayer(site), below: true, colour: INK, ...look };
}

function featureLabel(feature) {
  const colour = WATERS.includes(feature.kind) ? data.palette.waterName : feature.kind === "road" ? data.palette.roadName : data.palette.regionName;
  const line = { river: "Rivers", road: "Roads" }[feature.kind];
  const look = line
    ? { size: 13, fromScale: feature.kind === "road" ? 56 : 30, weight: 2, layer: line }
    : { size: 16, fromScale: 110 / Math.sqrt(feature.hexes), weight: 3, layer: "Names" };
  return { at: feature, text: feature.name, style: "italic", colour, ...look };
}

function siteLayer(site) {
  return site.rank ? "Settlements" : site.hidden ? "Hidden sites" : "Sites";
}

const labels = [
  ...sites.map(siteLabel),
  ...features.map(featureLabel),
  ...realms.map((realm) => ({
    at: realm,
    text: realm.name.toUpperCase(),
    layer: "Realms",
    style: "",
    size: 19,
    colour: data.palette.realmName,
    fromScale: 150 / Math.sqrt(realm.land.length),
    weight: 4,
  })),
  ...rumours.map((rumour) => ({
    at: rumour,
    text: `${rumour.name}?`,
    layer: "Rumours",
    below: true,
    style: "italic",
    size: 14,
    colour: data.palette.rumourName,
    fromScale: rumour.open ? 14 : 70,
    weight: 0,
  })),
].sort((a, b) => b.weight - a.weight);

function haloedText(pen, text, x, y, colour) {
  Object.assign(pen, { lineWidth: 3.5, strokeStyle: `${PAPER}d9`, fillStyle: colour });
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}

// `taken` holds the boxes, in pixels, that names must keep clear of.
function drawLabels(pen, taken) {
  const clear = (box) =>
    taken.every((other) => Math.abs(box.x - other.x) > box.w + other.w || Math.abs(box.y - other.y) > box.h + other.h);
  let room = MOST_LABELS;
  for (const label of labels) {
    if (camera.scale < label.fromScale || !shown.has(label.layer) || !inSight(label.at)) continue;
    const font = `${label.style} ${label.size}px ${FONT}`;
    if (!label.width) {
      pen.font = font;
      label.width = pen.measureText(label.text).width;
    }
    const { x, y } = toScreen(label.at);
    const step = label.below ? symbolSize(label.at) * 0.42 + label.size * 0.55 : label.size * 1.4;
    const box = (label.below ? [step, -step] : [0, step, -step])
      .map((shift) => ({ x, y: y + shift, w: label.width / 2 + 2, h: label.size / 2 }))
      .find(clear);
    if (!box) continue;
    taken.push(box);
    pen.font = font;
    haloedText(pen, label.text, box.x, box.y, label.colour);
    if (--room === 0) return;
  }
}
