// The frame of a view in the dock: a toolbar, content that scrolls, and what shows when there is none.

import { empty, fill, h, redraw, setText } from "./dom.js";
import { isShown, poll } from "./poll.js";

/** @typedef {[title: string, advice: string]} Absence Why there is nothing to show. */

/**
 * @template T
 * @param {object} view
 * @param {import("./dom.js").Child[]} view.tools
 * @param {HTMLElement} view.content
 * @param {number} view.every
 * @param {() => Promise<T>} view.ask
 * @param {(reply: T, fresh: boolean) => Absence | void} view.show
 */
export function polledView({ tools, content, every, ask, show }) {
  const nothing = h("div.nothing", {}, empty("Loading…"));
  const failure = h("div.refusal", { role: "alert" });
  const scroller = h("div.scroll", { tabindex: 0 }, content, nothing);
  /** @type {HTMLElement} */
  const element = h("div.view");
  fill(element, tools.length > 0 && h("div.toolbar.inner", {}, ...tools), failure, scroller);
  content.hidden = true;
  const polling = poll({
    every,
    wanted: () => isShown(element),
    ask,
    show(reply, fresh) {
      const absence = show(reply, fresh);
      [content.hidden, nothing.hidden] = [!!absence, !absence];
      if (absence) redraw(nothing, absence, () => [empty(...absence)]);
      setText(failure, "");
    },
    fail(error) {
      nothing.hidden = true;
      setText(failure, error.message);
    },
  });
  return { element, ...polling };
}

/** @param {string} label @param {() => void} oninput @param {string} placeholder @returns {HTMLInputElement} */
export const filterBox = (label, oninput, placeholder = label) => h("input.filter", { type: "search", "aria-label": label, placeholder, spellcheck: "false", oninput });
