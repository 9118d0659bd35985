import { bytesOf } from "./dom.js";

/** @type {Map<string, Promise<unknown>>} */
const opened = new Map();

/** @template Value @param {Squeezed<Value>} text @returns {Promise<Value>} */
export function unsqueezed(text) {
  if (!opened.has(text)) {
    const stream = new Blob([bytesOf(text)]).stream().pipeThrough(new DecompressionStream("gzip"));
    opened.set(text, new Response(stream).json());
  }
  return /** @type {Promise<Value>} */ (opened.get(text));
}

/** One row of some columns, less what is blank. @param {Columns} columns @param {number} at */
export function rowOf(columns, at) {
  /** @type {Record<string, string>} */
  const row = {};
  for (const [name, { sentences, rows }] of Object.entries(columns)) {
    const value = rows[at] ?? null;
    if (value === null) continue;
    row[name] = Array.isArray(value) ? value.map((code) => sentences?.[code]).join(". ") : value.toLocaleString("en");
  }
  return row;
}
