// The rows of a component: a field with its control and its refusal, or a group of fields that folds.

import { edit, entityPath } from "./actions.js";
import { get, newestOnly, sameRun } from "./api.js";
import { control } from "./controls.js";
import { h, keyed, setText } from "./dom.js";
import { brief, count, plural } from "./format.js";
import { icon, iconButton } from "./icons.js";
import { watch } from "./watches.js";

/** @typedef {import("./controls.js").Field} Field */
/** @typedef {import("./dom.js").Row<Field>} Row */

/** Whether the user left a group open, by its path. It holds for every entity. @type {Map<string, boolean>} */
const unfolded = new Map();
let refusals = 0;

/**
 * Makes the place for the refusals of an element's controls, and a function that tries an edit and reports there.
 * @param {HTMLElement} line
 */
export function refusable(line) {
  const refusal = h("div.refusal", { id: "refusal-" + ++refusals, role: "alert" });
  line.addEventListener("settled", () => setText(refusal, ""));
  const current = sameRun();
  /** @param {string} path @param {object} body */
  async function attempt(path, body) {
    if (!current()) return false; // A box sends its text as it goes out of sight, and its ID is now another entity's.
    const reason = await edit(path, body).then(() => "", (error) => error.message);
    setText(refusal, reason);
    for (const input of line.querySelectorAll("input, select")) input.setAttribute("aria-describedby", refusal.id);
    return !reason;
  }
  return { refusal, attempt };
}

/** @param {Field} field */
const isGroup = ({ kind }) => kind === "struct" || kind === "list" || kind === "map";

/** Tells fields apart that cannot share a row. @param {Field} field */
export const fieldKey = ({ path, kind, type, readOnly }) => [path, kind, type, readOnly].join("\n");

/**
 * Makes the buttons that end a row.
 * @param {string} id @param {Field} field @param {boolean} removable @param {(body: object) => unknown} change
 */
function buttons(id, { path, kind, optional, readOnly }, removable, change) {
  const editable = !readOnly;
  return [
    editable && optional && kind === "nil" && iconButton("plus", "Create " + path, () => change({ path, op: "insert" })),
    editable && optional && kind !== "nil" && !removable && iconButton("close", "Clear " + path, () => change({ path, value: null })),
    editable && removable && iconButton("close", "Delete " + path, () => change({ path, op: "delete" })),
    h("span.watch", {}, kind !== "opaque" && iconButton("eye", "Watch " + path, () => watch(id, path))),
  ];
}

/** @param {string} id @param {Field} field @param {boolean} removable @returns {Row} */
function valueRow(id, field, removable) {
  const line = h("div.field");
  const { refusal, attempt } = refusable(line);
  const change = (/** @type {object} */ body) => attempt(entityPath(id) + "/field", body);
  const glide = newestOnly(change);
  const { elements, update } = control(field, (value, gesture, part = "") => (gesture ? glide : change)({ path: field.path + part, value, gesture }));
  line.append(
    h("span.label.clip", { title: `${field.name}: ${field.type}` }, field.name),
    h("span.value", {}, ...elements, ...buttons(id, field, removable, change)));
  return { element: h("div", { "data-path": field.path }, line, refusal), update };
}

/** @param {Field} field */
function summary({ kind, len = 0, fields = [] }) {
  if (kind !== "struct") return plural(len, "item");
  return fields.filter((field) => !isGroup(field) && !field.unset && [field.value].flat().some(Boolean)).slice(0, 3).map(({ name, value }) => `${name} ${brief(value)}`).join(", ");
}

/**
 * Makes the fields of a group, with the means to add one and to page through many.
 * @param {string} id @param {Field} group @param {number} depth @param {(body: object) => Promise<boolean>} change
 * @returns {Row}
 */
function members(id, group, depth, change) {
  const { path, kind } = group;
  const growable = kind !== "struct" && !group.fixed && !group.readOnly;
  const list = h("div");
  const draw = keyed(list, fieldKey, (/** @type {Field} */ field) => fieldRow(id, field, depth + 1, growable));

  /** The starts of the pages that the user has turned to. @type {number[]} */
  const pages = [];
  let shown = 0;
  let fetching = false;
  const offset = () => pages.at(-1) ?? 0;
  const earlier = h("button", { onclick: () => (pages.pop(), update(group)) }, "Earlier");
  const later = h("button", { onclick: () => (pages.push(offset() + shown), update(group)) }, "More");
  const range = h("span.dim");
  const pager = h("div.line.more", { hidden: true }, earlier, later, range);

  /** @param {Field} page */
  function show({ fields = [], len, cut }) {
    draw(fields);
    shown = fields.length;
    pager.hidden = !cut && !pages.length;
    earlier.disabled = !pages.length;
    later.disabled = len ? offset() + shown >= len : !cut;
    setText(range, len && shown ? `${count(offset() + 1)} to ${count(offset() + shown)} of ${count(len)}` : "");
  }

  /** @param {Field} next */
  function update(next) {
    group = next;
    if (!pages.length) return show(group);
    if (fetching) return;
    fetching = true;
    const from = offset();
    get(entityPath(id) + "/field", { path, offset: from })
      .then((page) => from === offset() && show(page), () => pages.pop())
      .finally(() => (fetching = false));
  }

  const key = kind === "map" && h("input", { type: "text", placeholder: "New key", "aria-label": "New key of " + path });
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if ((await change({ path, op: "insert", key: key ? key.value : undefined })) && key) key.value = "";
  }
  const adder = growable && h("form.line.more", { onsubmit }, key, h("button.quiet", { "aria-label": "Add to " + path }, icon("plus"), "Add"));
  const element = h("div.members", {}, list, pager, adder);
  element.style.setProperty("--depth", depth);
  return { element, update };
}

/**
 * Makes a heading that folds, over what it holds. That is made and kept up only while it shows.
 * @param {Field} field @param {boolean} open @param {() => Row} create
 */
function folding(field, open, create) {
  /** @type {Row | undefined} */
  let inside;
  const body = h("div");
  const note = h("span.dim.clip.note");
  const fold = h("button.fold", { title: field.type, onclick: () => (unfolded.set(field.path, (open = !open)), update(field)) }, icon("chevron"), h("span.clip", {}, field.name), note);
  open = unfolded.get(field.path) ?? open;

  /** @param {Field} next */
  function update(next) {
    field = next;
    fold.ariaExpanded = open;
    body.hidden = !open;
    setText(note, !isGroup(field) || (open && field.kind === "struct") ? "" : summary(field));
    if (!open) return;
    if (!inside) body.append((inside = create()).element);
    inside.update?.(field);
  }
  return { fold, body, update };
}

/** @param {string} id @param {Field} field @param {number} depth @param {boolean} removable @returns {Row} */
function fieldRow(id, field, depth, removable) {
  if (!isGroup(field)) return valueRow(id, field, removable);
  const line = h("div.field.group");
  const { refusal, attempt } = refusable(line);
  const change = (/** @type {object} */ body) => attempt(entityPath(id) + "/field", body);
  const { fold, body, update } = folding(field, depth < 2 && !!field.fields?.length && field.fields.length <= 4, () => members(id, field, depth, change));
  line.append(fold, ...buttons(id, field, removable, change).filter(Boolean));
  return { element: h("div", { "data-path": field.path }, line, refusal, body), update };
}

/**
 * Makes the card of a component, or of a pair.
 * @param {string} id @param {Field} field
 * @param {object} removal The edit that takes it from the entity.
 * @param {Element} [beside] What its heading also shows.
 * @returns {Row}
 */
export function card(id, field, removal, beside) {
  const line = h("div.heading");
  const { refusal, attempt } = refusable(line);
  const change = (/** @type {object} */ body) => attempt(entityPath(id) + "/field", body);
  const marker = field.kind === "struct" && !field.fields?.length && !field.cut;
  const { fold, body, update } = folding(field, true, () => (isGroup(field) ? members(id, field, 0, change) : valueRow(id, { ...field, name: "Value" }, false)));
  fold.disabled = marker;
  const parts = [fold, beside, field.unregistered && h("span.chip", { title: "Saves and scene files leave it out" }, "unregistered")];
  line.append(...parts.filter(Boolean), iconButton("close", "Remove " + field.name, () => attempt(entityPath(id), removal)));
  return { element: h(marker ? "section.card.marker" : "section.card", { "aria-label": field.name }, line, refusal, body), update };
}
