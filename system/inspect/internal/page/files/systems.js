// The systems of each phase in running order, with their sets, their times and a switch.

import { complain } from "./actions.js";
import { get, post } from "./api.js";
import { h, head, keyed, redraw, setText } from "./dom.js";
import { count, duration, plural } from "./format.js";
import { plot } from "./plot.js";
import { filterBox, polledView } from "./view.js";

/** @typedef {{phase: string, mean?: number, max?: number, ms?: number[]}} Timing */
/** @typedef {{name: string, enabled?: boolean, unpausable?: boolean, scene?: string, entities?: number, phases?: Timing[]}} System */
/** @typedef {{fps?: number, frameMs?: number[], total: number, systems?: System[]}} Frame */
/** @typedef {{system: System, timing?: Timing, fresh: boolean}} Turn */

const samples = 120;
const order = ["BeforeUpdate", "FixedUpdate", "Update", "AfterUpdate", "Render"];
const noPhase = "Hooks and listeners only";

const sum = (/** @type {number[]} */ values) => values.reduce((a, b) => a + b, 0);
const time = (/** @type {number} */ ms) => duration(ms / 1000);

/** @param {number[]} ms @param {string} label */
function sparkline(ms, label) {
  return plot([ms.map((value, i) => [i, value])], label, { box: { left: ms.length - samples, right: ms.length - 1, low: 0, high: Math.max(...ms, 0.01) } });
}

/** @param {Turn} turn @returns {import("./dom.js").Row<Turn>} */
function turnRow({ system: { name } }) {
  const on = h("input.switch", { type: "checkbox", role: "switch", "aria-label": "Run " + name, onchange: () => post("systems", { name, enabled: on.checked }).catch(complain) });
  const [title, size, mean, most, figure] = [h("td.clip", { title: name }), h("td.number"), h("td.number"), h("td.number.dim"), h("td.spark")];
  const element = h("tr", {}, h("td", {}, on), title, size, mean, most, figure);
  return {
    element,
    update({ system: { enabled, unpausable, scene, entities }, timing, fresh }) {
      if (fresh) on.checked = !!enabled;
      element.classList.toggle("dim", !enabled);
      redraw(title, [scene, unpausable], () => [name, scene && h("span.chip", {}, scene), unpausable && h("span.chip", {}, "unpausable")]);
      setText(size, entities == null || entities < 0 ? "" : count(entities));
      setText(mean, timing ? time(timing.mean ?? 0) : "");
      setText(most, timing ? time(timing.max ?? 0) : "");
      redraw(figure, timing?.ms, () => [timing?.ms && sparkline(timing.ms, "Time of " + name)]);
    },
  };
}

/** @param {[string, Turn[]]} phase @returns {import("./dom.js").Row<[string, Turn[]]>} */
function phaseGroup([phase]) {
  const total = h("td.number");
  const heading = h("tr.phase", {}, h("th", { colspan: 3, scope: "rowgroup" }, phase), total, h("td", { colspan: 2 }));
  const element = h("tbody", {}, heading);
  const draw = keyed(element, (turn) => turn.system.name, turnRow);
  return {
    element,
    update([, turns]) {
      draw(turns);
      setText(total, phase === noPhase ? "" : time(sum(turns.map(({ timing }) => timing?.mean ?? 0))));
    },
  };
}

export function systemsView() {
  const filter = filterBox("Filter the systems", () => view.soon(), "Filter");
  const [facts, figure] = [h("span.dim.grow.clip.number"), h("span.spark.whole")];
  const table = h("table.fixed.systems", {}, head("On", "System", "Entities#", "Mean#", "Most#", `Last ${samples} frames`));
  const draw = keyed(table, ([phase]) => phase, phaseGroup);
  const view = polledView({
    tools: [filter, facts, figure],
    content: table,
    every: 500,
    ask: () => get("systems", { samples }),
    show(/** @type {Frame} */ { fps, frameMs, total, systems }, fresh) {
      /** @type {Map<string, Turn[]>} */
      const phases = new Map([...order, noPhase].map((phase) => [phase, []]));
      const found = (systems ?? []).filter(({ name }) => name.toLowerCase().includes(filter.value.trim().toLowerCase()));
      for (const system of found) {
        if (!system.phases?.length) phases.get(noPhase)?.push({ system, fresh });
        for (const timing of system.phases ?? []) phases.get(timing.phase)?.push({ system, timing, fresh });
      }
      draw([...phases].filter(([, turns]) => turns.length));
      const listed = systems && systems.length < total ? `The first ${systems.length} of ` : "";
      setText(facts, [listed + plural(total, "system"), fps && `${Math.round(fps)} fps`, frameMs?.length && `${time(sum(frameMs) / frameMs.length)} a frame`].filter(Boolean).join("  ·  "));
      redraw(figure, frameMs, () => [frameMs && sparkline(frameMs, "Time of a frame")]);
      if (!found.length) return ["No systems", total ? "None has such a name." : "The world has none."];
    },
  });
  return view.element;
}
