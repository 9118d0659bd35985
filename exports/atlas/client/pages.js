// The pages of the atlas: those that the file holds whole, and those filled in from its columns.

import { make, routeOf } from "./dom.js";
import { addressOf, hexNamed } from "./hexes.js";
import { rowOf, unsqueezed } from "./packed.js";

/** @typedef {Omit<Page, "route" | "crumbs"> & {crumbs?: Page["crumbs"], plans?: Plan[], room?: number}} Leaf */

/** @param {string} title @param {string} aside */
function headed(title, aside) {
  return make("h2", {}, `${title} `, make("span", {}, aside)).outerHTML;
}

/** @param {string} tone @param {string} [text] */
function passage(tone, text) {
  return text ? make("div", { className: tone }, text).outerHTML : "";
}

/** The cards of one room, or of one building and those found in it. @param {string} html @param {number} number */
function onlyOf(html, number) {
  const cards = [...make("div", { innerHTML: html }).querySelectorAll(".room")];
  const numbered = new RegExp(`^${number}\\. |\\(${number}\\)`);
  return cards.filter((card) => numbered.test(card.querySelector("h3")?.textContent ?? "")).map((card) =>
    card.outerHTML
  ).join("");
}

export class Pages {
  /** @param {AtlasData} data @param {import("./map.js").HexMap} map */
  constructor(data, map) {
    this.data = data;
    this.map = map;
  }

  /** @param {string} route @returns {Promise<Leaf | null>} */
  async leaf(route) {
    const [kind, name = "", part] = route.split("/").map(decodeURIComponent);
    const { front, chapters, days } = this.data;
    if (kind === "hex") return await this.#hex(hexNamed(name));
    if (kind === "site") return await this.#site(name, Number(part));
    if (kind === "chapter") return Object.hasOwn(chapters, name) ? { title: name, html: chapters[name] } : null;
    if (kind === "faction") {
      const card = this.factions().find((heading) => heading.id === `faction-${name}`);
      return card ? { title: card.firstChild?.textContent ?? "", html: card.parentElement?.outerHTML ?? "" } : null;
    }
    if (kind === "day") {
      const html = Object.hasOwn(days, name) ? days[name] : passage("quiet", "Nothing is written for this day.");
      return { title: `Day ${name}`, html, tab: "day" };
    }
    return kind ? this.#feature(kind, name) : { title: document.querySelector("h1")?.textContent ?? "", html: front };
  }

  /** The heading of each. */
  factions() {
    return [...make("div", { innerHTML: this.data.chapters.Factions ?? "" }).querySelectorAll("[id^=faction-]")];
  }

  /** @param {Record<string, string>} row */
  #facts(row) {
    const facts = Object.entries(this.data.facts).filter(([name]) => row[name]);
    const rows = facts.map(([name, label]) => make("tr", {}, make("td", {}, label), make("td", {}, row[name])));
    return make("table", {}, ...rows).outerHTML;
  }

  /** @param {Hex | null} hex @returns {Promise<Leaf | null>} */
  async #hex(hex) {
    if (!hex) return null;
    const columns = await unsqueezed(this.data.hexes);
    const at = columns.col?.rows.findIndex((col, at) => col === hex[0] && columns.row.rows[at] === hex[1]) ?? -1;
    const row = rowOf(columns, at);
    const title = `${addressOf(hex)} ${row.biome ?? "Unexplored"}`;
    const cards = await Promise.all(
      this.map.sitesAt(hex).map(async (site) => {
        const name = make("h3", {}, make("a", { href: `#${routeOf("site", site.id)}` }, site.name));
        return name.outerHTML + (await this.#entry(site)).replace(/^<h2.*?<\/h2>/s, "");
      }),
    );
    const rumours = this.data.rumours.filter((rumour) => `${rumour.at}` === `${hex}`).map(({ html }) => html);
    const html = [headed(title, ""), passage("aloud", row.description), passage("secret", row.note), ...cards];
    /** @type {Page["crumbs"]} */
    const crumbs = row.realm ? [[row.realm, routeOf("realm", row.realm)]] : [];
    const land = at < 0 ? "" : make("h2", {}, "The land").outerHTML + this.#facts(row);
    return { title, html: [...html, ...rumours, land].join(""), focus: hex, crumbs };
  }

  /** @param {Site} site */
  async #entry({ id, name, kind }) {
    if (Object.hasOwn(this.data.sites, id)) return this.data.sites[id];
    const columns = await unsqueezed(this.data.farSites);
    const code = columns.site_id.sentences?.indexOf(id);
    const row = rowOf(columns, columns.site_id.rows.findIndex((codes) => `${codes}` === `${code}`));
    return headed(name, "") + passage("quiet", kind) + passage("plain", row.approach) + this.#facts(row);
  }

  /** @param {string} id @param {number} room @returns {Promise<Leaf | null>} */
  async #site(id, room) {
    const site = this.map.sites.find((each) => each.id === id);
    if (!site) return null;
    /** @type {Hex} */
    const focus = [site.col, site.row];
    const inside = Object.hasOwn(this.data.insides, id) ? await unsqueezed(this.data.insides[id]) : null;
    const part = inside && room ? onlyOf(inside.html, room) : "";
    const html = part ? headed(site.name, site.kind) + part : await this.#entry(site) + (inside?.html ?? "");
    /** @type {Page["crumbs"]} */
    const crumbs = [[addressOf(focus), routeOf("hex", addressOf(focus))], [site.name, routeOf("site", id)]];
    return { title: site.name, html, focus, crumbs, hasPlan: !!inside, plans: inside?.plans, room };
  }

  /** @param {string} kind @param {string} name @returns {Leaf | null} */
  #feature(kind, name) {
    const found = this.map.chart?.names.find((each) =>
      each.name === name && each.kind.replace("water", "region") === kind
    );
    const { realms } = this.data;
    const told = kind === "realm" && Object.hasOwn(realms, name) ? realms[name] : "";
    if (!found) return told ? { title: name, html: told } : null;
    const html = told || headed(name, kind) + passage("plain", `It takes in ${found.hexes} hexes of this map.`);
    return { title: name, html, focus: [found.col, found.row] };
  }
}
