// The side panel, and the search that fills it.
const sitesByKey = grouped(sites, keyOf);
const rumoursByKey = grouped(rumours, keyOf);
const byAnchor = new Map([...sites, ...realms].map((place) => [`#${place.anchor}`, place]));

// Children given as strings become text, never markup.
function node(tag, children = [], properties = {}) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Only for the `html` of the data, in which every name was escaped when the page was written.
const written = (tag, html) => node(tag, [], { innerHTML: html });

function showEntry(...children) {
  element("entry").replaceChildren(...children);
  element("entry").parentElement.scrollTop = 0;
  redraw();
}

function hexFacts(hex) {
  const rows = Object.entries(data.facts).flatMap(([name, label]) => {
    const value = fact(hex, name);
    const realm = name === "realm" && realms.find((other) => other.name === value);
    const shownValue = realm ? node("a", [value], { href: `#${realm.anchor}` }) : String(value);
    return value === null ? [] : [node("dt", [label]), node("dd", [shownValue])];
  });
  return node("dl", rows);
}

function choose(place) {
  state.chosen = place && centre(place.col, place.row);
  if (!place) return showEntry();
  const hex = hexAt(place);
  const [description, note] = [fact(hex, "description"), fact(hex, "note")];
  const things = [
    ...(sitesByKey.get(keyOf(place)) ?? []).filter((site) => shown.has(siteLayer(site))),
    ...((shown.has("Rumours") && rumoursByKey.get(keyOf(place))) || []),
  ];
  showEntry(
    node("h2", [hex ? `${hex.address} ${fact(hex, "biome")}` : "Unmapped land"]),
    ...(description ? [node("p", [description])] : []),
    ...(note ? [node("p", [node("b", ["Note: "]), note], { className: "note" })] : []),
    ...things.map((thing) => written("section", thing.html)),
    ...(hex ? [node(things.length ? "section" : "div", [hexFacts(hex)])] : []),
  );
}

function visit(place) {
  if (place.land) {
    state.chosen = null;
    fit(boundsOf(place.land));
    return showEntry(written("div", place.html));
  }
  if ("rank" in place) switchLayer(siteLayer(place), true);
  if ("open" in place) switchLayer("Rumours", true);
  Object.assign(camera, { scale: VISIT_SCALE }, { x: place.x, y: place.y });
  choose(place);
}

element("entry").addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link?.getAttribute("href").startsWith("#")) return;
  event.preventDefault();
  visit(byAnchor.get(link.getAttribute("href")));
  canvas.focus();
});

const MOST_RESULTS = 30;
const folded = (text) => text.normalize("NFKD").replace(/[\p{M}'’]/gu, "").toLowerCase().trim();
const names = [
  ...sites.map((site) => ({ place: site, kind: site.kind })).sort((a, b) => b.place.rank - a.place.rank),
  ...realms.map((realm) => ({ place: realm, kind: "realm" })),
  ...features.map((feature) => ({ place: feature, kind: feature.kind ?? "region" })),
  ...rumours.filter((rumour) => rumour.open).map((rumour) => ({ place: rumour, kind: "rumour" })),
].map((entry) => ({ ...entry, name: entry.place.name, key: folded(entry.place.name) }));

// 12.07, 12.7 and 1207 are the same hex.
function hexNamed(query) {
  const parts = query.match(/^(\w+)\.(\w+)$/) ?? query.match(/^(\d\d)(\d\d)$/);
  const address = parts?.slice(1).map((part) => part.padStart(2, "0")).join(".");
  const hex = address && hexes.find((other) => other.address === address);
  return hex ? [{ place: hex, name: address, kind: fact(hex, "biome") }] : [];
}

function matches(query) {
  const closeness = ({ key }) => (key === query ? 0 : key.startsWith(query) ? 1 : 2);
  const named = names.filter(({ key, kind }) => key.includes(query) || folded(kind) === query);
  return [...hexNamed(query), ...named.sort((a, b) => closeness(a) - closeness(b))].slice(0, MOST_RESULTS);
}

function resultButton({ place, name, kind }) {
  const where = place.land || place.address ? "" : (hexAt(place)?.address ?? "");
  const onclick = () => {
    element("results").hidden = true;
    visit(place);
    canvas.focus();
  };
  return node("button", [name, " ", node("i", [`${kind.toLowerCase()} ${where}`])], { onclick });
}

element("search").addEventListener("input", ({ target }) => {
  const query = folded(target.value);
  const buttons = query ? matches(query).map(resultButton) : [];
  element("results").replaceChildren(...(buttons.length ? buttons : [node("p", ["Nothing of that name."])]));
  element("results").hidden = !query;
});

element("finder").addEventListener("keydown", (event) => {
  const ring = [element("search"), ...element("results").querySelectorAll("button")];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) ring.at((ring.indexOf(event.target) + step) % ring.length).focus();
  else if (event.key === "Enter" && event.target === ring[0]) ring[1]?.click();
  else return;
  event.preventDefault();
});
