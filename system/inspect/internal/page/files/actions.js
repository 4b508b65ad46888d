// What is done to whole entities, and undo.

import { get, post } from "./api.js";
import { notify, openDialog } from "./dialog.js";
import { byId, h } from "./dom.js";
import { plural } from "./format.js";
import { iconButton } from "./icons.js";
import { shortcut } from "./keys.js";
import { select, selected } from "./selection.js";

/** @typedef {{id?: string, did?: string, notes?: string[], undo?: string, redo?: string, renamed?: Record<string, string>}} Outcome */

/** @param {string} id */
export const entityPath = (id) => "entities/" + encodeURIComponent(id);

/** Tells of a failure that has no field to show beside. @param {Error} error */
export const complain = (error) => notify(error.message, true);

const undoButton = iconButton("undo", "Undo", () => travel("undo"));
const redoButton = iconButton("redo", "Redo", () => travel("redo"));

/** Has the buttons say what they would undo and redo. @param {Outcome} steps */
export function showSteps({ undo, redo }) {
  undoButton.title = undo ? `Undo: ${undo} (Ctrl+Z)` : "Nothing to undo";
  redoButton.title = redo ? `Redo: ${redo} (Ctrl+Shift+Z)` : "Nothing to redo";
  undoButton.ariaDisabled = String(!undo);
  redoButton.ariaDisabled = String(!redo);
}

/** Asks the game what can be undone, which may be edits from before this visit. */
export async function loadSteps() {
  const { undo, redo } = await get("undo");
  showSteps({ undo: undo?.[0], redo: redo?.[0] });
}

/** Makes an edit, which is one step of undo. @param {string} path @param {object} body @returns {Promise<Outcome>} */
export async function edit(path, body = {}) {
  /** @type {Outcome} */
  const outcome = await post(path, body);
  showSteps(outcome);
  if (outcome.notes?.length) notify(outcome.notes.join(" "));
  return outcome;
}

/** @param {"undo" | "redo"} way */
async function travel(way) {
  try {
    const { id, did, notes, renamed } = await edit(way);
    const next = id || renamed?.[selected()];
    if (next) select(next);
    if (did && !notes?.length) notify(`${way === "undo" ? "Undone" : "Redone"}: ${did}`);
  } catch (error) {
    complain(/** @type {Error} */ (error));
    loadSteps().catch(() => {});
  }
}

/** @param {Outcome} outcome */
const selectNew = ({ id = "" }) => select(id);

/** @param {string} parent */
export const spawn = (parent = "") => edit("entities", { parent }).then(selectNew, complain);

export const clone = () => selected() && edit(entityPath(selected()) + "/clone").then(selectNew, complain);

export function destroy() {
  const id = selected();
  if (!id) return;
  edit(entityPath(id) + "/destroy").then(({ did }) => {
    if (selected() === id) select("");
    notify(`Done: ${did}. Ctrl+Z brings it back.`);
  }, complain);
}

/** @param {string} id @param {string} parent */
export const reparent = (id, parent) => edit(entityPath(id), { parent }).then(() => select(id), complain);

/** Shows an entity and its children as a scene file; with no ID, the world. @param {string} id */
export async function showScene(id) {
  /** @type {{text: string, entities?: number, leftOut?: string[]} | void} */
  const scene = await get("scene", { entity: id }).catch(complain);
  if (!scene) return;
  const text = h("textarea.mono", { readonly: true, spellcheck: "false", wrap: "off", "aria-label": "Scene file" }, scene.text);
  const status = h("span.dim.grow", { role: "status" }, plural(scene.entities ?? 0, "entity", "entities"));
  async function copy() {
    text.select();
    try {
      await navigator.clipboard.writeText(text.value);
      status.textContent = "Copied.";
    } catch {
      status.textContent = "The browser keeps its clipboard from this page. Press Ctrl+C.";
    }
  }
  function save() {
    const href = URL.createObjectURL(new Blob([text.value], { type: "application/json" }));
    h("a", { href, download: "scene.json" }).click();
    URL.revokeObjectURL(href);
  }
  openDialog("Scene file", h("div.scene", {}, text,
    ...(scene.leftOut ?? []).map((reason) => h("p.warn", {}, "Left out: ", reason)),
    h("div.line", {}, status, h("button", { onclick: save }, "Download"), h("button", { autofocus: true, onclick: copy }, "Copy"))));
}

export function mountActions() {
  byId("tools").append(undoButton, redoButton);
  showSteps({});
  shortcut("Edit", "Ctrl+Z", "Undo", () => travel("undo"));
  shortcut("Edit", "Ctrl+Shift+Z", "Redo", () => travel("redo"));
  shortcut("Edit", "N", "Spawn an entity", () => spawn());
  shortcut("Edit", "Shift+N", "Spawn a child", () => spawn(selected()));
  shortcut("Edit", "D", "Clone", clone);
  shortcut("Edit", "Delete", "Destroy", destroy);
  shortcut("Edit", "C", "Copy as a scene file", () => showScene(selected()));
}
