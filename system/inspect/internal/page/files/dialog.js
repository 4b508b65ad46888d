// What shows over the panes: dialogs and brief notices.

import { byId, h } from "./dom.js";
import { iconButton } from "./icons.js";

/**
 * Opens a modal dialog. Escape or a click beside it closes it, and the focus returns to where it was.
 * @param {string} title @param {...import("./dom.js").Child} content
 */
export function openDialog(title, ...content) {
  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", { "aria-label": title, closedby: "any", onclose: () => dialog.remove() },
    h("div.toolbar", {}, h("h2.grow", {}, title), iconButton("close", "Close", () => dialog.close(), "Esc")), ...content);
  document.body.append(dialog);
  dialog.showModal();
}

let fading = 0;

/** Shows a line for a moment; a failure stays for longer. @param {string} text @param {boolean} failed */
export function notify(text, failed = false) {
  const notice = byId("notice");
  notice.textContent = text;
  notice.classList.toggle("failed", failed);
  clearTimeout(fading);
  fading = setTimeout(() => (notice.textContent = ""), failed ? 7000 : 2500);
}
