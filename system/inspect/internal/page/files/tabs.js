// A row of tabs over the view that is chosen.

import { h } from "./dom.js";
import { refresh } from "./poll.js";
import { recall, remember } from "./prefs.js";

/**
 * @param {string} name Under which the choice is remembered.
 * @param {Record<string, HTMLElement>} views By their titles. A tab's id is "tab-" and its title in lower case.
 */
export function tabs(name, views) {
  const entries = Object.entries(views).map(([title, view]) => {
    const id = title.toLowerCase().replaceAll(" ", "-");
    /** @type {HTMLButtonElement} */
    const tab = h("button", { id: "tab-" + id, role: "tab", "aria-controls": "view-" + id, onclick: () => choose(title) }, title, h("span.chip"));
    return { title, tab, panel: h("div.view", { id: "view-" + id, role: "tabpanel", "aria-labelledby": tab.id }, view) };
  });
  const offered = () => entries.filter(({ tab }) => !tab.hidden);

  /** @param {string} wish A title. If it is not on offer, the first that is shows. */
  function show(wish) {
    const chosen = offered().find(({ title }) => title === wish) ?? offered()[0];
    for (const entry of entries) {
      entry.tab.ariaSelected = String(entry === chosen);
      entry.tab.tabIndex = entry === chosen ? 0 : -1;
      entry.panel.hidden = entry !== chosen;
    }
  }

  /** @param {string} title */
  function choose(title) {
    remember(name, title);
    show(title);
    refresh();
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const row = offered();
    const at = row.findIndex(({ tab }) => tab === event.target);
    const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % row.length, Home: 0, End: -1 }[event.key];
    const next = to === undefined ? undefined : row.at(to);
    if (!next) return;
    event.preventDefault();
    choose(next.title);
    next.tab.focus();
  }

  show(recall(name, ""));
  return {
    elements: [h("div.toolbar", { role: "tablist", "aria-label": name, onkeydown }, ...entries.map(({ tab }) => tab)), ...entries.map(({ panel }) => panel)],
    choose,
    /** Shows or hides a tab. @param {string} title @param {boolean} on */
    offer(title, on) {
      for (const entry of entries) if (entry.title === title) entry.tab.hidden = !on;
      show(recall(name, ""));
    },
  };
}
