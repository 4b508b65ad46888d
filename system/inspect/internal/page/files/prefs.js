// What the page remembers between visits. Where the browser forbids storage, it remembers nothing.

/** @template T @param {string} name @param {T} fallback @returns {T} */
export function recall(name, fallback) {
  try {
    return JSON.parse(localStorage.getItem("orrery." + name) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/** @param {string} name @param {unknown} value */
export function remember(name, value) {
  try {
    localStorage.setItem("orrery." + name, JSON.stringify(value));
  } catch {
    // The choice then lasts for this visit.
  }
}
