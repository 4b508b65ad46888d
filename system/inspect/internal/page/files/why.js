// Which systems the selected entity is in, and which clause keeps it out of the others.

import { entityPath } from "./actions.js";
import { get } from "./api.js";
import { empty, h, keyed, redraw, setText } from "./dom.js";
import { icon } from "./icons.js";
import { isShown, poll } from "./poll.js";
import { onSelect, selected } from "./selection.js";

/** @typedef {{ok?: boolean, text: string}} Clause */
/** @typedef {{name: string, member?: boolean, notes?: string[], sets?: {role: string, member?: boolean, clauses?: Clause[]}[]}} Membership */

/** @type {Record<string, string>} */
const roles = { query: "Its query", watch: "A set that it watches", track: "A set that it tracks" };

const mark = (/** @type {boolean | undefined} */ ok) => h(ok ? "span.good" : "span.bad", { role: "img", "aria-label": ok ? "yes" : "no" }, icon(ok ? "check" : "close"));

/** Gives the failing clauses of the set that the entity comes nearest to. @param {Membership} system */
function reasons({ sets = [] }) {
  const failing = sets.map(({ clauses = [] }) => clauses.filter(({ ok }) => !ok).map(({ text }) => text));
  return failing.sort((a, b) => a.length - b.length)[0]?.join(", ") ?? "";
}

/** @returns {import("./dom.js").Row<Membership>} */
function systemRow() {
  const [summary, details] = [h("summary"), h("div.clauses")];
  return {
    element: h("details.why", {}, summary, details),
    update(system) {
      const { name, member, notes = [], sets = [] } = system;
      redraw(summary, [member, reasons(system), notes], () => [
        mark(member), h("span.name", {}, name), member ? h("span.warn.reason", {}, notes.join("; ")) : h("span.dim.reason", {}, reasons(system)),
      ]);
      redraw(details, [sets, notes], () => [
        ...sets.flatMap(({ role, clauses = [] }) => [
          (sets.length > 1 || role !== "query") && h("div.dim", {}, roles[role] ?? role),
          ...clauses.map(({ ok, text }) => h("div.line", {}, mark(ok), text)),
        ]),
        !member && notes.length > 0 && h("div.warn", {}, notes.join("; ")),
      ]);
    },
  };
}

export function whyView() {
  /** @type {Membership[]} */
  let systems = [];
  /** The entity that those are of. They show for no other. */
  let about = "";
  const filter = h("input.grow", { id: "why-filter", type: "search", placeholder: "Filter systems", "aria-label": "Filter systems", oninput: () => draw() });
  const tally = h("span.dim");
  const [list, nothing] = [h("div"), h("div", {}, empty("Loading…"))];
  const drawRows = keyed(list, (/** @type {Membership} */ { name }) => name, systemRow);
  const view = h("div.view", {}, h("div.toolbar.inner", {}, filter, tally), h("div.scroll", {}, list, nothing));

  function draw(failure = "") {
    const found = systems.filter(({ name }) => name.toLowerCase().includes(filter.value.trim().toLowerCase()));
    drawRows([...found.filter(({ member }) => member), ...found.filter(({ member }) => !member)]);
    setText(tally, `In ${systems.filter(({ member }) => member).length} of ${systems.length}`);
    redraw(nothing, [found.length, failure], () => [!found.length && empty("No systems", failure || "None with a query has such a name.")]);
  }

  /** @param {Membership[]} next */
  function answer(next, failure = "") {
    [systems, about, list.hidden, tally.hidden] = [next, selected(), false, false];
    draw(failure);
  }

  const polling = poll({
    every: 500,
    wanted: () => !!selected() && isShown(view),
    ask: () => get(entityPath(selected()) + "/systems"),
    show: (reply) => answer(reply.systems ?? []),
    fail: (error) => answer([], error.message),
  });
  onSelect(() => {
    list.hidden = tally.hidden = about !== selected();
    polling.restart();
  });
  return view;
}
