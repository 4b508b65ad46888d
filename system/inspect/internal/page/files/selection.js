// Which entity is selected, and links that select one.

import { h } from "./dom.js";

/** @typedef {{id: string, name?: string}} Link */

let current = "";
/** @type {((from: string) => void)[]} */
const listeners = [];

/** Returns the ID of the selected entity, or "". */
export const selected = () => current;

/** @param {string} id @param {string} from Names the view that chose it, which then need not look for it. */
export function select(id, from = "") {
  if (id === current && from === "tree") return;
  current = id;
  for (const listener of listeners) listener(from);
}

/** @param {(from: string) => void} listener */
export const onSelect = (listener) => listeners.push(listener);

/** @param {Link} entity */
export const link = ({ id, name }) => h("button.link", { type: "button", title: `Select ${id}`, onclick: () => select(id) }, name || id);
