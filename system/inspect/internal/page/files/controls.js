// The control that fits each kind of value.

import { h, redraw, setText } from "./dom.js";
import { iconButton } from "./icons.js";
import { newGesture, numberBox, textBox } from "./inputs.js";
import { link } from "./selection.js";

/**
 * A value in a component, as the API gives it.
 * @typedef {object} Field
 * @property {string} name
 * @property {string} path
 * @property {string} type
 * @property {string} kind
 * @property {any} value Its form goes by the kind.
 * @property {Field[]} [fields]
 * @property {number} [len]
 * @property {number | string} [min]
 * @property {number | string} [max]
 * @property {number[]} [euler]
 * @property {number[]} [rgb]
 * @property {string[]} [options]
 * @property {import("./selection.js").Link} [target]
 * @property {boolean} [readOnly]
 * @property {boolean} [optional]
 * @property {boolean} [cut]
 * @property {boolean} [fixed]
 * @property {boolean} [int]
 * @property {boolean} [unset]
 * @property {boolean} [dead]
 * @property {boolean} [unregistered]
 */
/** @typedef {(value: unknown, gesture?: string, part?: string) => Promise<boolean>} Setter Sets the field, or a part of it such as "[0]". */
/** @typedef {{elements: Element[], update: (field: Field) => void}} Control */
/** @typedef {(field: Field, set: Setter) => Control} Maker */

const degrees = 180 / Math.PI;

/** Tells whether a control shows its menu or picker, in a browser that says so. @param {Element} control */
const isOpen = (control) => CSS.supports("selector(:open)") && control.matches(":open");

/**
 * Makes a box for each axis.
 * @param {Field} field @param {string} axes @param {Parameters<typeof numberBox>[1]} kind
 * @param {(axis: number, value: number | string, gesture?: string) => Promise<boolean>} send
 */
function axisBoxes(field, axes, kind, send) {
  const boxes = [...axes].map((axis, i) => numberBox(`${field.path} ${axis}`, { ...kind, readOnly: field.readOnly }, (value, gesture) => send(i, value, gesture)));
  return {
    elements: boxes.map(({ element }, i) => h(`span.axis.axis-${i}`, { "data-axis": axes[i] }, element)),
    show: (/** @type {(number | string)[]} */ values) => boxes.forEach((box, i) => box.show(values[i])),
  };
}

/** Makes boxes for numbers that are set together. A gesture keeps the others as they were at its start. */
function jointBoxes(/** @type {Field} */ field, /** @type {string} */ axes, /** @type {number} */ scale, /** @type {Setter} */ set) {
  /** @type {number[]} */
  let live = [];
  let start = { gesture: "", values: live };
  const boxes = axisBoxes(field, axes, { step: scale > 1 ? 1 : 0.1 }, (axis, value, gesture = newGesture()) => {
    if (gesture !== start.gesture) start = { gesture, values: live };
    const values = start.values.map((old, i) => (i !== axis ? old : typeof value === "number" ? value / scale : value));
    if (typeof value === "number") live = /** @type {number[]} */ (values);
    return set(values, gesture);
  });
  return {
    elements: boxes.elements,
    show(/** @type {number[]} */ values) {
      live = values;
      boxes.show(values.map((value) => (typeof value === "number" ? Number((value * scale).toFixed(4)) : value)));
    },
  };
}

/** @type {Maker} */
function number(field, set) {
  const box = numberBox(field.path, { whole: field.kind === "int", min: field.min, max: field.max, readOnly: field.readOnly }, set);
  return { elements: [box.element], update: ({ value }) => box.show(value) };
}

const onOneLine = (/** @type {string} */ text) => text.replaceAll("\n", "⏎").replaceAll("\r", "␍");
const withBreaks = (/** @type {string} */ line) => line.replaceAll("⏎", "\n").replaceAll("␍", "\r");

/** Edits a text on one line, on which signs stand for its line breaks. @type {Maker} */
function text(field, set) {
  let hasSigns = false; // The game's own text has them, so they stand for themselves.
  const box = textBox({ "aria-label": field.path }, (line) => set(hasSigns ? line : withBreaks(line)));
  const input = box.element;

  /** Types a text with line breaks, which the box would drop. @param {Event} event @param {string} typed */
  function insert(event, typed) {
    if (input.readOnly || hasSigns || onOneLine(typed) === typed) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    input.setRangeText(onOneLine(typed), input.selectionStart ?? 0, input.selectionEnd ?? 0, "end");
    input.dispatchEvent(new Event("input"));
  }
  input.addEventListener("keydown", (event) => event.key === "Enter" && event.shiftKey && insert(event, "\n"), { capture: true });
  input.addEventListener("paste", (event) => insert(event, event.clipboardData?.getData("text") ?? ""));
  return {
    elements: [input],
    update({ value, cut, readOnly }) {
      hasSigns = withBreaks(value) !== value;
      input.readOnly = !!(cut || readOnly) || (hasSigns && onOneLine(value) !== value);
      box.show(onOneLine(value) + (cut ? "…" : ""));
    },
  };
}

/** @type {Maker} */
function bool(field, set) {
  const box = h("input", { type: "checkbox", "aria-label": field.path, disabled: field.readOnly, onchange: () => set(box.checked) });
  return { elements: [box], update: ({ value }) => (box.checked = value) };
}

/** @type {Maker} */
function vec(field, set) {
  const boxes = axisBoxes(field, "xyzw".slice(0, field.value.length), { whole: field.int }, (axis, value, gesture) => set(value, gesture, `[${axis}]`));
  return { elements: boxes.elements, update: ({ value }) => boxes.show(value) };
}

/** @type {Maker} */
function quat(field, set) {
  const boxes = jointBoxes(field, "xyz", degrees, set);
  for (const element of boxes.elements) element.title = "Euler angle in degrees";
  return { elements: boxes.elements, update: ({ euler = [0, 0, 0] }) => boxes.show(euler) };
}

/** @type {Maker} */
function color(field, set) {
  let gesture = ""; // while a colour is being picked
  let alpha = "";
  const swatch = h("input", {
    type: "color", "aria-label": field.path + " picker", disabled: field.readOnly,
    oninput: () => set(swatch.value + alpha, (gesture ||= newGesture())), onchange: () => (gesture = ""), onblur: () => (gesture = ""),
  });
  const hex = textBox({ class: "mono", "aria-label": field.path, placeholder: "default", readonly: field.readOnly }, set);
  const channels = jointBoxes(field, "rgb", 1, set);
  const bright = h("span.value", { hidden: true }, ...channels.elements);
  return {
    elements: [swatch, hex.element, bright],
    update({ value, unset, rgb = [0, 0, 0] }) {
      alpha = value.slice(7);
      if (!gesture && !isOpen(swatch)) swatch.value = value.slice(0, 7);
      swatch.classList.toggle("unset", !!unset);
      hex.show(unset ? "" : value);
      channels.show(rgb);
      if (rgb.some((channel) => channel > 1)) [hex.element.hidden, bright.hidden] = [true, false]; // Hex cannot say it.
    },
  };
}

/** @type {Maker} */
function choice(field, set) {
  const menu = h("select", { "aria-label": field.path, disabled: field.readOnly, onchange: () => set(menu.value) });
  return {
    elements: [menu],
    update({ value, options = [] }) {
      if (isOpen(menu)) return;
      const names = options.includes(value) ? options : [...options, String(value)];
      redraw(menu, names, () => names.map((name) => h("option", { value: name }, name)));
      if (menu.value !== String(value)) menu.value = value;
    },
  };
}

/** Shows a link to an entity, which a pencil turns into a box for another's name or ID. @type {Maker} */
export function reference(field, set) {
  const shown = h("span.grow.clip");
  const box = textBox({ "aria-label": field.path, placeholder: "Name or ID; empty for none", hidden: true }, (name) => set(name.trim() || null));
  const pencil = iconButton("pencil", "Change " + field.path, () => {
    editing(true);
    box.element.focus();
  });
  const editing = (/** @type {boolean} */ on) => ([box.element.hidden, shown.hidden, pencil.hidden] = [!on, on, on]);
  box.element.addEventListener("blur", () => "typing" in box.element.dataset || editing(false));
  box.element.addEventListener("settled", () => {
    const hadFocus = document.activeElement === box.element;
    editing(false);
    if (hadFocus) pencil.focus();
  });
  return {
    elements: field.readOnly ? [shown] : [shown, box.element, pencil],
    update({ value, target, dead }) {
      box.show(value ?? "");
      redraw(shown, [value, target], () => (target ? [link(target), target.name && h("span.id", {}, target.id)] : [h("span.dim", {}, dead ? `${value}, which is dead` : "none")]));
    },
  };
}

/** @type {Maker} */
function readOut() {
  const element = h("span.dim.clip.grow");
  return { elements: [element], update: ({ value }) => setText(element, String(value ?? "nil")) };
}

/** @type {Record<string, Maker>} */
const makers = { int: number, float: number, string: text, text, bool, vec, quat, color, enum: choice, entity: reference };

/** @type {Maker} */
export const control = (field, set) => (makers[field.kind] ?? readOut)(field, set);
