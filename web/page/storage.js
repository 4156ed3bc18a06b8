// The game's entries. Each of these throws if storage is denied, and a write does if it is full.

/** @param {string} name */
export function readEntry(name) {
  return localStorage.getItem(name);
}

/**
 * @param {string} name
 * @param {string} contents
 */
export function writeEntry(name, contents) {
  localStorage.setItem(name, contents);
}

/** @param {string} name */
export function removeEntry(name) {
  localStorage.removeItem(name);
}

export function entryNames() {
  return Object.keys(localStorage);
}
