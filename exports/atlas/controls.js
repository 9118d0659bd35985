// Mouse, touch and keys; the layer switches; the days of the trip.
const VISIT_SCALE = 72;
const CLOSEST_SCALE = 150;
const TAP_PIXELS = 6;
const DAY_MILLISECONDS = 700;

const clamp = (value, least, most) => Math.min(most, Math.max(least, value));
const scaleToFit = (box) =>
  Math.min(VISIT_SCALE, camera.width / (box.right - box.left + 1), camera.height / (box.bottom - box.top + 1));

function fit(box) {
  Object.assign(camera, { x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2, scale: scaleToFit(box) });
  redraw();
}

function pan(x, y) {
  camera.x = clamp(camera.x + x / camera.scale, bounds.left, bounds.right);
  camera.y = clamp(camera.y + y / camera.scale, bounds.top, bounds.bottom);
  redraw();
}

// The land under `about` stays where it is.
function zoom(factor, about = { x: camera.width / 2, y: camera.height / 2 }) {
  const held = toLand(about);
  camera.scale = clamp(camera.scale * factor, scaleToFit(bounds) * 0.7, CLOSEST_SCALE);
  pan(toScreen(held).x - about.x, toScreen(held).y - about.y);
}

function bringIntoSight(place) {
  if (!inSight(place, -0.5)) Object.assign(camera, { x: place.x, y: place.y });
}

function closeMenus() {
  element("results").hidden = true;
  element("layers").open = false;
}

const pointers = new Map();
let travelled = 0;
const pointOf = (event) => ({ x: event.offsetX, y: event.offsetY });

canvas.addEventListener("pointerdown", (event) => {
  canvas.setPointerCapture(event.pointerId);
  travelled = pointers.size ? Infinity : 0;
  pointers.set(event.pointerId, pointOf(event));
  closeMenus();
});
canvas.addEventListener("pointermove", (event) => {
  const [before, now] = [pointers.get(event.pointerId), pointOf(event)];
  if (!before) return;
  const other = [...pointers.values()].find((point) => point !== before);
  pointers.set(event.pointerId, now);
  travelled += distance(before, now);
  pan((before.x - now.x) / pointers.size, (before.y - now.y) / pointers.size);
  if (other) zoom((distance(now, other) || 1) / (distance(before, other) || 1), between(now, other));
});
canvas.addEventListener("pointerup", (event) => {
  const place = nearestPlace(toLand(pointOf(event)));
  const known = [hexByKey, sitesByKey, rumoursByKey].some((places) => places.has(keyOf(place)));
  if (pointers.delete(event.pointerId) && travelled < TAP_PIXELS) choose(known ? place : null);
});
canvas.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
canvas.addEventListener("wheel", (event) => {
  event.preventDefault();
  // A trackpad's pinch arrives as a wheel with Ctrl held, in much smaller steps.
  zoom(2 ** (-clamp(event.deltaY * (event.ctrlKey ? 5 : 1), -150, 150) / 300), pointOf(event));
});
element("zoom-in").onclick = () => zoom(1.5);
element("zoom-out").onclick = () => zoom(1 / 1.5);
element("fit").onclick = () => fit(bounds);

function moveChoice(east, south) {
  const from = state.chosen;
  const to = from ? centre(from.col + east, from.row + south) : nearestPlace(camera);
  if (to.x < bounds.left || to.x > bounds.right || to.y < bounds.top || to.y > bounds.bottom) return;
  bringIntoSight(to);
  choose(to);
}

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEYS = {
  "+": element("zoom-in").onclick,
  "=": element("zoom-in").onclick,
  "-": element("zoom-out").onclick,
  0: element("fit").onclick,
  "/": () => element("search").select(),
  "[": () => showDay(state.day - 1),
  "]": () => showDay(state.day + 1),
};

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") {
    closeMenus();
    choose(null);
    return canvas.focus();
  }
  const browsers = event.metaKey || (event.ctrlKey && !event.altKey);
  if (browsers || event.target.closest("#finder, select")) return;
  const arrow = !event.altKey && [canvas, document.body].includes(event.target) && ARROWS[event.key];
  if (arrow && event.shiftKey) pan(arrow[0] * 120, arrow[1] * 120);
  else if (arrow) moveChoice(...arrow);
  else if (event.key in KEYS) KEYS[event.key]();
  else return;
  event.preventDefault();
});

const switches = new Map();
function switchLayer(name, on) {
  switches.get(name).checked = on;
  shown[on ? "add" : "delete"](name);
  redraw();
}

const siteLayers = new Set(sites.map(siteLayer));
const LAYERS = {
  Names: labels.length,
  Grid: true,
  Addresses: true,
  Realms: realms.length,
  Rivers: rivers.size,
  Roads: roads.length,
  ...Object.fromEntries(["Settlements", "Sites", "Hidden sites"].map((name) => [name, siteLayers.has(name)])),
  Rumours: rumours.length,
  Trail: trails.length,
};
for (const name of Object.keys(LAYERS).filter((layer) => LAYERS[layer])) {
  const onchange = ({ target }) => {
    switchLayer(name, target.checked);
    if (state.chosen) choose(state.chosen);
  };
  switches.set(name, node("input", [], { type: "checkbox", onchange }));
  element("switches").append(node("label", [switches.get(name), ` ${name}`]));
  // Pins are clutter to whoever can already see most of the sites that they point to.
  switchLayer(name, name !== "Rumours" || !data.truths);
}

element("colouring").append(...Object.keys(data.colourings).map((name) => node("option", [name])));
element("colouring").onchange = ({ target }) => {
  state.colouring = target.value;
  const legend = data.colourings[target.value]?.legend ?? [];
  const row = ([name, colour]) => node("li", [name], { className: "swatch", style: `--colour:${colour}` });
  element("legend").replaceChildren(...legend.map(row));
  element("legend").hidden = !legend.length;
  redraw();
};

const days = [...new Set(stops.map((stop) => stop.day))].sort((a, b) => a - b);
let playing = null;

function setDay(day) {
  state.day = element("day").value = clamp(day, days[0], days.at(-1));
  element("day-name").value = state.day ? `Day ${state.day}` : "Start";
}

function showDay(day) {
  if (!days.length) return;
  setDay(day);
  switchLayer("Trail", true);
  parties().slice(0, 1).forEach(bringIntoSight);
  state.chosen = null;
  showEntry(...(data.days[state.day] ? [written("div", data.days[state.day])] : []));
}

function play(on) {
  clearInterval(playing);
  element("play").textContent = on ? "Pause" : "Play";
  const advance = () => (state.day < days.at(-1) ? showDay(state.day + 1) : play(false));
  playing = on ? setInterval(advance, DAY_MILLISECONDS) : null;
  if (on && state.day === days.at(-1)) showDay(days[0]);
}

if (stops.length > trails.length) {
  element("trip").hidden = false;
  Object.assign(element("day"), { min: days[0], max: days.at(-1) });
  element("day").oninput = ({ target }) => showDay(target.valueAsNumber);
  element("play").onclick = () => play(!playing);
}
if (days.length) setDay(days.at(-1));

new ResizeObserver(() => {
  const first = !camera.width || !camera.height;
  Object.assign(camera, { width: canvas.clientWidth, height: canvas.clientHeight });
  Object.assign(canvas, { width: camera.width * devicePixelRatio, height: camera.height * devicePixelRatio });
  if (first) fit(bounds);
  redraw();
}).observe(canvas);
