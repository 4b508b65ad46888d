// Watched fields: a plot of each, and who changed it in which frame.

import { complain } from "./actions.js";
import { get, post } from "./api.js";
import { seek, status } from "./clock.js";
import { h, head, keyed, redraw, setText } from "./dom.js";
import { count, plural, rounded, roundedChange, short } from "./format.js";
import { iconButton } from "./icons.js";
import { bounds, plot } from "./plot.js";
import { link } from "./selection.js";
import { polledView } from "./view.js";

/** @typedef {{frame: number, kind: string, by: string, from: string, to: string}} Change */
/**
 * @typedef {object} Watch
 * @property {number} id
 * @property {string} entity
 * @property {string} [name]
 * @property {string} path
 * @property {boolean} [pause]
 * @property {string} value
 * @property {number[]} [frames]
 * @property {{name: string, values: (number | null)[]}[]} [series]
 * @property {number} [total]
 * @property {Change[]} [changes]
 */

/** Brings the view forward. */
let reveal = () => {};

/** Starts to watch a field. @param {string} entity @param {string} path */
export const watch = (entity, path) => post("watches", { entity, path }).then(() => reveal(), complain);

/** Makes a frame's number, which leads there if the history has it. @param {number} frame */
export function frameLink(frame) {
  function onclick() {
    const { on, oldest, newest } = status.history;
    if (on && frame >= oldest && frame <= newest) seek(frame);
    else complain(new Error(`The history does not have frame ${frame}.`));
  }
  return h("button.link", { title: "Go to this frame", "aria-label": "Go to frame " + frame, onclick }, count(frame));
}

/** @param {Watch} watch */
function chart(watch) {
  const { frames = [], series = [] } = watch;
  /** @type {import("./plot.js").Point[][]} */
  const lines = series.map(({ values }) => values.map((value, i) => [frames[i], value ?? NaN]));
  const box = bounds(lines);
  if (box.low > box.high) return [];
  return [
    h("div.scale", {}, h("span", {}, short(box.high)), h("span", {}, short(box.low))),
    plot(lines, `${watch.path}, from ${short(box.low)} to ${short(box.high)}`, { box, steps: true, cursor: status.frame < status.history.newest ? status.frame : undefined }),
    h("div.legend", {}, h("span", {}, count(box.left)), h("span", {}, ...series.map(({ name }, i) => h(`span.axis-${i}`, {}, name))), h("span", {}, count(box.right))),
  ];
}

/** @param {Change} change */
function changeRow({ frame, by, from, to }) {
  const [before, after] = roundedChange(from, to);
  return { element: h("tr", {}, h("td.number", {}, frameLink(frame)), h("td.clip", { title: by }, by), h("td.clip.mono", { title: `${from} → ${to}` }, h("span.dim", {}, before, " → "), after)) };
}

/** @param {Watch} watch @returns {import("./dom.js").Row<Watch & {fresh: boolean}>} */
function watchCard(watch) {
  const [path, field] = ["watches/" + watch.id, watch.path];
  const pause = h("input", { type: "checkbox", onchange: () => post(path, { pause: pause.checked }, "PATCH").catch(complain) });
  const [owner, value, total, figure, rows] = [h("span.clip"), h("span.mono.clip.grow"), h("span.dim.wide-only"), h("div.chart"), h("tbody")];
  const quiet = h("p.empty", {}, "No change yet.");
  const draw = keyed(rows, (/** @type {Change} */ change) => JSON.stringify(change), changeRow);
  const element = h("section.watched", { "aria-label": "Watch of " + field },
    h("div.heading", {}, owner, h("strong.clip", {}, field), value, total, h("label", {}, pause, "Pause on change"),
      iconButton("close", "Stop watching " + field, () => post(path, undefined, "DELETE").catch(complain))),
    h("div.halves", {}, figure, h("div.scroll", {}, h("table.fixed.changes", {}, head("Frame#", "Changed by", "Change"), rows), quiet)));
  return {
    element,
    update(next) {
      redraw(owner, next.name, () => [link({ id: next.entity, name: next.name })]);
      setText(value, rounded(next.value));
      setText(total, plural(next.total ?? 0, "change"));
      if (next.fresh) pause.checked = !!next.pause;
      redraw(figure, [next.frames, next.series, status.frame], () => chart(next));
      draw(next.changes ?? []);
      quiet.hidden = !!next.changes?.length;
    },
  };
}

/** @param {() => void} bringForward */
export function watchesView(bringForward) {
  reveal = bringForward;
  const content = h("div");
  const draw = keyed(content, (/** @type {Watch} */ watch) => `${watch.id} ${watch.entity} ${watch.path}`, watchCard);
  return polledView({
    tools: [],
    content,
    every: 250,
    ask: () => get("watches"),
    show(/** @type {{watches?: Watch[]}} */ { watches }, fresh) {
      draw((watches ?? []).map((watch) => ({ ...watch, fresh })).reverse());
      if (!watches?.length) return ["Nothing is watched", "Press the eye beside a field to plot it, and to learn which system changes it."];
    },
  }).element;
}
