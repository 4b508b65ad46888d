// Gives an entity a new parent by dragging its row.

import { reparent } from "./actions.js";

/** How many points the mouse moves before a press is a drag. */
const slack = 6;

/**
 * Lets a row be dropped on its new parent, or below the rows to have none. Escape calls it off.
 * @param {HTMLElement} pane Holds the rows, which have their IDs as data.
 */
export function allowDragging(pane) {
  /** @type {{id: string, x: number, y: number, moved: boolean} | undefined} */
  let drag;
  /** @type {HTMLElement | null} */
  let target = null;

  /** @param {HTMLElement | null} next */
  function aim(next) {
    target?.classList.remove("drop");
    target = next;
    target?.classList.add("drop");
    pane.classList.toggle("dragging", !!drag?.moved);
  }

  function end() {
    drag = undefined;
    aim(null);
  }

  /** @param {Event} event @returns {HTMLElement | null} */
  const under = (event) => (event.target instanceof Element ? event.target.closest("#tree :is(.row, .tree, .foot)") : null);

  pane.addEventListener("pointerdown", (event) => {
    const id = under(event)?.dataset.id;
    if (id && event.button === 0 && event.pointerType !== "touch") drag = { id, x: event.x, y: event.y, moved: false };
  });
  addEventListener("pointermove", (event) => {
    if (!drag) return;
    if (!event.buttons) return end();
    drag.moved ||= Math.hypot(event.x - drag.x, event.y - drag.y) > slack;
    aim(drag.moved && under(event)?.dataset.id !== drag.id ? under(event) : null);
  });
  addEventListener("pointerup", () => {
    if (drag && target) reparent(drag.id, target.dataset.id ?? "");
    end();
  });
  addEventListener("pointercancel", end);
  addEventListener("keydown", (event) => event.key === "Escape" && end());
}
