// The edges between panes, which the mouse and the arrow keys move.

import { byId } from "./dom.js";
import { recall, remember } from "./prefs.js";

/**
 * @param {string} name The pane's id. Its size is the CSS variable of that name.
 * @param {"x" | "y"} axis
 * @param {1 | -1} growth Whether the pane grows or shrinks as its edge moves along the axis.
 */
function splitter(name, axis, growth) {
  const edge = byId(name + "-edge");
  const size = () => byId(name).getBoundingClientRect()[axis === "x" ? "width" : "height"];
  const resize = (/** @type {number} */ points) => {
    const percent = Math.round(Math.min(Math.max((points / (axis === "x" ? innerWidth : innerHeight)) * 100, 12), axis === "x" ? 42 : 80) * 10) / 10;
    remember(name, percent);
    show(percent);
  };
  const show = (/** @type {number} */ percent) => {
    document.documentElement.style.setProperty("--" + name, percent + (axis === "x" ? "vw" : "vh"));
    edge.setAttribute("aria-valuenow", percent);
  };
  if (recall(name, 0)) show(recall(name, 0));

  edge.addEventListener("pointerdown", (/** @type {PointerEvent} */ down) => {
    if (down.button !== 0) return;
    const from = size();
    edge.setPointerCapture(down.pointerId);
    edge.onpointermove = (/** @type {PointerEvent} */ move) => resize(from + growth * (move[axis] - down[axis]));
  });
  edge.addEventListener("lostpointercapture", () => (edge.onpointermove = null));
  edge.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    const way = (axis === "x" ? ["ArrowLeft", "ArrowRight"] : ["ArrowUp", "ArrowDown"]).indexOf(event.key);
    if (way >= 0) resize(size() + growth * (way ? 24 : -24));
  });
}

export function mountSplitters() {
  splitter("tree", "x", 1);
  splitter("editor", "x", -1);
  splitter("dock", "y", -1);
}
