// The shortcuts, and the overlay that lists them.

import { openDialog } from "./dialog.js";
import { h } from "./dom.js";

/** @typedef {{group: string, keys: string[], does: string, run?: (key: string) => unknown}} Shortcut */

/** @type {Shortcut[]} */
const shortcuts = [];

/** The keys that go on while they are held. */
const repeatable = [",", ".", "<", ">", "Ctrl+Z", "Ctrl+Shift+Z"];

/**
 * Adds a shortcut, which works wherever the focus has no use for the key.
 * @param {string} group
 * @param {string} keys Alternatives with spaces between, as "Ctrl+Shift+Z Ctrl+Y". Ctrl also means Command.
 * @param {string} does
 * @param {(key: string) => unknown} [run] Without it, the key is only listed.
 */
export function shortcut(group, keys, does, run) {
  shortcuts.push({ group, keys: keys.split(" "), does, run });
}

export function showHelp() {
  const line = (/** @type {Shortcut} */ { keys, does }) => [h("dt", {}, does), h("dd", {}, ...keys.map((key) => h("kbd", {}, key)))];
  const groups = [...new Set(shortcuts.map(({ group }) => group))];
  openDialog("Keys", h("div.keys", {}, ...groups.map((name) =>
    h("section", {}, h("h3", {}, name), h("dl", {}, ...shortcuts.filter(({ group }) => group === name).flatMap(line))))));
}

/** @param {KeyboardEvent} event */
function nameOf(event) {
  const letter = /^[a-z]$/i.test(event.key);
  const key = event.key === " " ? "Space" : letter ? event.key.toUpperCase() : event.key;
  if (!letter && key.length === 1 && (event.altKey || event.getModifierState("AltGraph"))) return key; // Some layouts need Alt for a sign.
  return (event.ctrlKey || event.metaKey ? "Ctrl+" : "") + (event.altKey ? "Alt+" : "") + (event.shiftKey && letter ? "Shift+" : "") + key;
}

/** Tells whether the focused element has a use of its own for a key. @param {Element} target @param {string} key */
function uses(target, key) {
  if (target.closest("dialog")) return true;
  if (key === "Ctrl+Z" || key === "Ctrl+Shift+Z") return target.matches("[data-typing], [type=search], [type=number], form input:not(:placeholder-shown)");
  if (target.matches("input:not([type=checkbox], [type=range], [type=color]), textarea, select")) return true;
  return key === "Space" && target.matches("button:not([role=tab]), summary, input:not([type=range])");
}

addEventListener("keydown", (event) => {
  const key = nameOf(event);
  const run = shortcuts.find(({ keys, run }) => run && keys.includes(key))?.run;
  if (!run || event.defaultPrevented || uses(/** @type {Element} */ (event.target), key)) return;
  event.preventDefault();
  if (!event.repeat || repeatable.includes(key)) run(key);
});
