// Draws series of numbers as lines.

import { svg } from "./dom.js";

/** @typedef {[x: number, y: number]} Point */

/**
 * Finds the box that holds the finite points.
 * @param {Point[][]} series
 */
export function bounds(series) {
  const box = { left: Infinity, right: -Infinity, low: Infinity, high: -Infinity };
  for (const [x, y] of series.flat()) {
    if (!Number.isFinite(y)) continue;
    box.left = Math.min(box.left, x);
    box.right = Math.max(box.right, x);
    box.low = Math.min(box.low, y);
    box.high = Math.max(box.high, y);
  }
  return box;
}

/**
 * Makes a plot that stretches to the size that CSS gives it. A value that is not finite leaves a gap.
 * @param {Point[][]} series
 * @param {string} label
 * @param {{box?: ReturnType<typeof bounds>, steps?: boolean, cursor?: number}} options
 *   With steps, a value holds until the next. The cursor is an x to mark.
 */
export function plot(series, label, { box = bounds(series), steps = false, cursor } = {}) {
  const across = (/** @type {number} */ x) => (((x - box.left) / (box.right - box.left || 1)) * 1000).toFixed(1);
  const down = (/** @type {number} */ y) => (box.high > box.low ? 97 - ((y - box.low) / (box.high - box.low)) * 94 : 50).toFixed(1);
  const lines = series.map((points, n) => {
    const moves = points.map(([x, y], i) => {
      const joined = i > 0 && Number.isFinite(points[i - 1][1]);
      if (!Number.isFinite(y)) return joined && steps ? `H${across(x)}` : "";
      return joined && steps ? `H${across(x)}V${down(y)}` : `${joined ? "L" : "M"}${across(x)} ${down(y)}`;
    });
    return svg("path", { class: series.length > 1 ? `axis-${n % 4}` : null, d: moves.join("") });
  });
  const marked = cursor !== undefined && cursor >= box.left && cursor < box.right;
  return svg("svg", { class: "plot", viewBox: "0 0 1000 100", preserveAspectRatio: "none", role: "img", "aria-label": label },
    ...lines, marked && svg("path", { class: "cursor", d: `M${across(cursor)} 0V100` }));
}
