/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Text is only ever added as text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {(string | number)[]} parts */
export function routeOf(...parts) {
  return parts.map(encodeURIComponent).join("/");
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} base64 */
export function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/**
 * A setting that outlives the page. A notebook's sandbox refuses storage, and then it does not.
 * @param {string} name
 * @param {string} [value]
 */
export function remembered(name, value) {
  try {
    if (value !== undefined) localStorage.setItem(`worldgen ${name}`, value);
    return localStorage.getItem(`worldgen ${name}`);
  } catch {
    return value ?? null;
  }
}
