// The events of the bus, newest first, with who emitted and who heard each.

import { get, onRestart } from "./api.js";
import { h, head, keyed, setText } from "./dom.js";
import { count, plural } from "./format.js";
import { filterBox, polledView } from "./view.js";
import { frameLink } from "./watches.js";

/** @typedef {{seq: number, frame: number, name: string, payload?: string, by?: string, heard?: string[], heardCount?: number}} Emitted */
/** @typedef {{next: number, dropped?: number, events?: Emitted[]}} Batch */

const mostShown = 200;

/** @param {Emitted} event */
function row({ frame, name, payload = "", by = "", heard, heardCount = 0 }) {
  const more = heardCount - (heard?.length ?? 0);
  const hearers = (heard ?? []).join(", ") + (more > 0 ? ` and ${count(more)} more` : "");
  const cell = (/** @type {string} */ selector, /** @type {string} */ text) => h(selector, { title: text }, text);
  return {
    element: h("tr", {}, h("td.number", {}, frameLink(frame)), cell("td.clip", name), cell("td.clip.mono.dim", payload), cell("td.clip", by), cell(hearers ? "td.clip" : "td.dim", hearers || "nobody")),
  };
}

export function eventsView() {
  /** @type {Emitted[]} */
  let events = [];
  let [since, missed] = [0, 0];

  /** @param {number} from */
  function startOver(from) {
    [events, since, missed] = [[], from, 0];
    view.restart();
  }

  const filter = filterBox("Filter events", () => startOver(0), "Names; -name leaves out");
  const hold = h("input", { type: "checkbox" });
  const [tally, rows] = [h("span.dim.grow.clip.number"), h("tbody")];
  const draw = keyed(rows, (/** @type {Emitted} */ { seq }) => String(seq), row);
  const view = polledView({
    tools: [filter, h("button", { onclick: () => startOver(since) }, "Clear"), h("label", {}, hold, "Hold the list"), tally],
    content: h("table.fixed.events", {}, head("Frame#", "Event", "Payload", "Emitted by", "Heard by"), rows),
    every: 400,
    ask: () => get("events", { since, limit: mostShown, filter: filter.value.trim() }),
    show(/** @type {Batch} */ batch) {
      if (!hold.checked || !since) {
        missed += since && (batch.dropped ?? 0);
        since = batch.next;
        events = [...(batch.events ?? []).reverse(), ...events].slice(0, mostShown);
      }
      draw(events);
      setText(tally, plural(events.length, "event") + (missed ? `; ${count(missed)} more were passed over` : ""));
      if (!events.length) return ["No events yet", filter.value ? "None has such a name." : "Events are recorded while this view is open."];
    },
  });
  onRestart(() => startOver(0));
  return view.element;
}
