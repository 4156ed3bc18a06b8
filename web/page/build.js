// What the build wrote into the page, and the page's own elements.

/**
 * @typedef {object} Build
 * @property {string} version
 * @property {number} programBytes
 * @property {string[]} effects The name of every sound but the music.
 * @property {Record<string, Record<string, string>>} words The `page-` messages of each language.
 */

/** @returns {Build} */
export function build() {
  return JSON.parse(element("build", HTMLScriptElement).text);
}

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) {
    throw new Error(`The page has no #${id}.`);
  }
  return found;
}

/**
 * A message in the browser's language, or else in English.
 * @param {string} id
 */
export function say(id) {
  const { words } = build();
  const [base] = navigator.language.split("-");
  return words[navigator.language]?.[id] ?? words[base]?.[id] ?? words.en[id];
}

export function isFramed() {
  return window !== window.top;
}
