// Memory by component.

import { get } from "./api.js";
import { h, head, redraw, setText } from "./dom.js";
import { bytes, count } from "./format.js";
import { polledView } from "./view.js";

/** @typedef {{name: string, count: number, size: number, used: number, bytes: number}} Column */

/** @param {Column} column @param {number} most */
function row(column, most) {
  const [reserved, used] = [h("div.bar"), h("div")];
  reserved.style.width = (column.bytes / (most || 1)) * 100 + "%";
  used.style.width = (column.used / (column.bytes || 1)) * 100 + "%";
  reserved.append(used);
  const figures = [count(column.count), bytes(column.size), bytes(column.used), bytes(column.bytes)];
  return h("tr", {}, h("td.clip", { title: column.name }, column.name), ...figures.map((text) => h("td.number", {}, text)), h("td", {}, reserved));
}

export function memoryView() {
  const [total, rows] = [h("span.clip"), h("tbody")];
  return polledView({
    tools: [total, h("span.dim.grow.clip", {}, "without what slices, maps and pointers lead to")],
    content: h("table.fixed.memory", {}, head("Component", "Entities#", "Each#", "Used#", "Reserved#", "Share"), rows),
    every: 1000,
    ask: () => get("memory"),
    show(/** @type {{bytes: number, components?: Column[]}} */ { bytes: all, components }) {
      setText(total, bytes(all) + " in all,");
      if (!components?.length) return ["No components", "No entity has had one yet."];
      redraw(rows, components, () => components.map((column) => row(column, components[0].bytes)));
    },
  }).element;
}
