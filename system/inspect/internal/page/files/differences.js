// What differs between two frames of the history. Unless they are given, these are the present one and the one before.

import { get, onRestart } from "./api.js";
import { status } from "./clock.js";
import { h, head, redraw, setText } from "./dom.js";
import { count, plural, roundedChange } from "./format.js";
import { link, onSelect, selected } from "./selection.js";
import { filterBox, polledView } from "./view.js";

/** @typedef {{entity?: string, name?: string, alive?: boolean, component?: string, field?: string, a: string, b: string}} Difference */
/** @typedef {{a: number, b: number, total: number, capped?: boolean, rows?: Difference[]}} Diff */
/** @typedef {import("./view.js").Absence} Absence */

const pageSize = 100;

/** @param {Difference} difference */
function row({ entity, name, alive, component, field, a, b }) {
  const what = [component, field].filter(Boolean).join(field?.startsWith("[") ? "" : ".");
  const [before, after] = roundedChange(a, b);
  return h("tr", {}, h("td.clip", {}, entity && alive ? link({ id: entity, name }) : h("span.dim", {}, name || entity || "World")),
    h("td.clip", { title: what }, what), h("td.clip.mono.dim", { title: a }, before), h("td.clip.mono", { title: b }, after));
}

export function differencesView() {
  let offset = 0;
  /** The last question and its answer. Comparing reads the whole world, so nothing is asked twice. @type {{key: string, diff?: Diff}} */
  let last = { key: "" };
  let lastFrame = -1;

  /** @param {number} row */
  function turnTo(row) {
    offset = row;
    view.restart();
  }

  const anew = () => turnTo(0);
  const frameBox = (/** @type {string} */ label) => h("input.frame", { type: "number", min: 0, "aria-label": label, oninput: anew });
  const [from, to] = [frameBox("From frame"), frameBox("To frame")];
  const pin = h("button", { title: "Keep the present frame as the first, and then move in time", onclick: () => ((from.value = from.value ? "" : status.frame), anew()) }, "Pin");
  const filter = filterBox("Filter differences", anew, "Filter");
  const only = h("input", { type: "checkbox", onchange: anew });
  const total = h("span.dim.grow.clip.number");
  const [earlier, later] = [h("button", { onclick: () => turnTo(Math.max(offset - pageSize, 0)) }, "Earlier"), h("button", { onclick: () => turnTo(offset + pageSize) }, "More")];
  const pager = h("div.line.pager", {}, earlier, later);
  const table = h("table.fixed.differences");

  /** @returns {Promise<Diff | Absence | undefined>} Undefined while the timeline moves. */
  async function ask() {
    const { frame, paused, history } = status;
    const b = to.value ? Number(to.value) : frame;
    const a = from.value ? Number(from.value) : Math.max(b - 1, history.oldest ?? 0);
    [from.placeholder, to.placeholder, pin.ariaPressed] = [a, b, !!from.value];
    if (!history.on) return ["There is no history", "Turn it on with the clock beside the timeline."];
    if (!paused && !to.value) {
      last = { key: "" };
      return ["The game is running", "Pause, or drag the timeline, to see what a frame changed. Pin a frame to compare others with it."];
    }
    if (Math.min(a, b) < history.oldest || Math.max(a, b) > history.newest) return ["That frame is not kept", `The history has frames ${count(history.oldest)} to ${count(history.newest)}.`];
    const moving = !to.value && frame !== lastFrame;
    lastFrame = frame;
    if (moving) return ((offset = 0), undefined);
    const query = { a, b, offset, limit: pageSize, filter: filter.value.trim(), entity: only.checked ? selected() : "" };
    const key = JSON.stringify([query, paused && history.newest]);
    if (key !== last.key) last = { key, diff: await get("time/diff", query) };
    return last.diff;
  }

  /** @type {Absence | void} */
  let absence = ["Loading…", ""];

  /** @param {Diff | Absence} diff @returns {Absence | void} */
  function draw(diff) {
    setText(total, Array.isArray(diff) ? "" : plural(diff.total, "difference") + (diff.capped ? " or more" : ""));
    if (Array.isArray(diff)) return diff;
    if (!diff.total) return ["No differences", `Between frames ${count(diff.a)} and ${count(diff.b)}.`];
    redraw(table, diff, () => [head("Entity", "Field", "Frame " + count(diff.a), "Frame " + count(diff.b)), h("tbody", {}, ...(diff.rows ?? []).map(row))]);
    [earlier.disabled, later.disabled, pager.hidden] = [!offset, offset + pageSize >= diff.total, diff.total <= pageSize];
  }

  const view = polledView({
    tools: [h("label.dim", {}, "From", from), pin, h("label.dim", {}, "to", to), filter, h("label", {}, only, "Selected only"), total],
    content: h("div", {}, table, pager),
    every: 200,
    ask,
    show: (diff) => (absence = diff ? draw(diff) : absence),
  });
  onSelect(() => only.checked && anew());
  onRestart(() => ((from.value = to.value = ""), (last = { key: "" })));
  return view.element;
}
