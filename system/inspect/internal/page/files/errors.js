// What the world has reported, with the stacks of panics.

import { complain } from "./actions.js";
import { get, post } from "./api.js";
import { h, keyed, redraw, setText } from "./dom.js";
import { count, plural } from "./format.js";
import { icon } from "./icons.js";
import { polledView } from "./view.js";
import { frameLink } from "./watches.js";

/** @typedef {{id: number, level: string, code?: string, owner?: string, phase?: string, frame: number, lastFrame?: number, count?: number, message: string, stack?: string}} Report */

/** Drops the calls that recovered from a panic, so that its stack begins where it was raised. */
const fromThePanic = (stack = "") => stack.replace(/^[^]*?\npanic\(.*\n.*\n/, "");

/** @returns {import("./dom.js").Row<Report>} */
function reportRow() {
  const [level, message, origin, times, where, trace] = [h("span.level"), h("span.clip.grow"), h("span.dim.clip"), h("span.chip"), h("p.dim"), h("pre")];
  return {
    element: h("details.report", {}, h("summary", {}, icon("chevron"), level, message, origin, times), where, trace),
    update(report) {
      const { code, owner, phase, frame, lastFrame = frame, count: repeats = 1, stack } = report;
      level.className = report.level.startsWith("warn") ? "level warn" : "level bad";
      setText(level, report.level);
      setText(message, report.message);
      setText(origin, [owner, phase].filter(Boolean).join(" in "));
      setText(times, "×" + count(repeats));
      redraw(where, [code, frame, lastFrame], () => [code && `${code}, `, "in frame ", frameLink(frame), ...(lastFrame > frame ? [" and last in ", frameLink(lastFrame)] : [])]);
      setText(trace, [report.message, fromThePanic(stack)].filter(Boolean).join("\n\n"));
    },
  };
}

export function errorsView() {
  const [tally, content] = [h("span.dim.grow.clip.number"), h("div")];
  const draw = keyed(content, (/** @type {Report} */ { id }) => String(id), reportRow);
  return polledView({
    tools: [h("button", { onclick: () => post("errors", undefined, "DELETE").catch(complain) }, "Clear"), tally],
    content,
    every: 1000,
    ask: () => get("errors"),
    show(/** @type {{total: number, dropped?: number, errors?: Report[]}} */ { total, dropped, errors }) {
      draw((errors ?? []).sort((a, b) => b.id - a.id)); // By first report, so that one that repeats stays in its place.
      setText(tally, plural(total, "report") + (dropped ? `; ${count(dropped)} are no longer kept` : ""));
      if (!errors?.length) return ["No errors", "Panics, errors and warnings of the world show here, with their stacks."];
    },
  }).element;
}
