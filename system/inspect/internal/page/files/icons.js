// The icons, drawn as strokes on a grid of 16, and the buttons that bear them.

import { h, svg } from "./dom.js";

const paths = {
  play: "M4.5 2.8v10.4L13 8z",
  pause: "M5 3v10M11 3v10",
  back: "M3.5 3v10M12.5 3.5v9L6 8z",
  forward: "M12.5 3v10M3.5 3.5v9L10 8z",
  record: "M8 2.5a5.5 5.5 0 1 0 .01 0M8 5v3.2l2.2 1.3",
  undo: "M6 3 3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7",
  redo: "m10 3 3 3-3 3M13 6H6.5a3.5 3.5 0 0 0 0 7H9",
  theme: "M13.3 9.6A5.6 5.6 0 1 1 6.4 2.7a4.9 4.9 0 0 0 6.9 6.9z",
  help: "M5.5 5.8a2.5 2.5 0 1 1 3.6 2.2C8.4 8.4 8 8.8 8 9.8M8 12.5v.1",
  plus: "M8 3.5v9M3.5 8h9",
  close: "m4.5 4.5 7 7M11.5 4.5l-7 7",
  chevron: "m6.5 4.5 3.5 3.5-3.5 3.5",
  clone: "M6 6h7.5v7.5H6zM3.5 10h-1V2.5H10v1",
  file: "M4 2h5l3.5 3.5V14H4zM9 2v3.5h3.5M6.3 8.5h4M6.3 11h4",
  trash: "M3 4.5h10M6 4.5v-2h4v2M4.5 4.5l.5 9h6l.5-9",
  eye: "M1.5 8S4 3.7 8 3.7 14.5 8 14.5 8 12 12.3 8 12.3 1.5 8 1.5 8zM8 6.3a1.7 1.7 0 1 0 .01 0",
  pencil: "m3 13 .7-3.2L10.5 3 13 5.5l-6.8 6.8z",
  check: "m3.5 8.5 3 3 6-7",
};

/** @typedef {keyof typeof paths} Icon */

/** @param {Icon} name */
export const icon = (name) => svg("svg", { class: "icon", viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d: paths[name] }));

/**
 * Makes a button that shows only an icon.
 * @param {Icon} name @param {string} label @param {(event: MouseEvent) => unknown} onclick
 * @param {string} [keys] Its shortcut, for the tooltip.
 * @returns {HTMLButtonElement}
 */
export function iconButton(name, label, onclick, keys) {
  return h("button.quiet.square", { type: "button", "aria-label": label, title: keys ? `${label} (${keys})` : label, onclick }, icon(name));
}
