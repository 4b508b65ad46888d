// Builds elements. Strings always become text nodes or attribute values, so nothing from the game is read as markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes A function listens, as in `{onclick}`. False and null leave an attribute out.
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * Makes an element.
 * @param {string} selector A tag and its classes, as "button.quiet".
 * @param {Attributes} attributes
 * @param {...Child} children
 * @returns {any} The kind of element that the tag names.
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  return build(element, attributes, children);
}

/** Makes an element of SVG. @param {string} tag @param {Attributes} attributes @param {...Child} children */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} id @returns {any} The element of index.html. */
export const byId = (id) => document.getElementById(id);

/** Replaces an element's children. @param {Element} element @param {...Child} children */
export function fill(element, ...children) {
  const shown = children.filter((child) => child !== false && child != null && child !== "");
  element.replaceChildren(...shown.map((child) => (child instanceof Node ? child : String(child))));
}

/** Sets an element's text, and spares the user's selection if it is the same. @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Fills an element, unless it already shows this data. So a poll that brings no news disturbs neither focus nor a click.
 * @param {Element} element @param {unknown} data @param {() => Child[]} draw
 */
export function redraw(element, data, draw) {
  const text = JSON.stringify(data) ?? "";
  if (drawn.get(element) === text) return;
  drawn.set(element, text);
  fill(element, ...draw());
}

/** @template T @typedef {{element: Element, update?: (item: T) => void}} Row */

/**
 * Returns a function that makes a parent show a list, after what it holds now. A row lasts for as long as its key is listed, and so keeps its focus.
 * @template T
 * @param {Element} parent @param {(item: T) => string} keyOf @param {(item: T) => Row<T>} create
 * @returns {(items: T[]) => void}
 */
export function keyed(parent, keyOf, create) {
  /** @type {Map<string, Row<T>>} */
  let rows = new Map();
  const before = parent.lastElementChild;
  return (items) => {
    /** @type {Map<string, Row<T>>} */
    const next = new Map();
    for (const item of items) {
      let key = keyOf(item);
      while (next.has(key)) key += "\n";
      const row = rows.get(key) ?? create(item);
      row.update?.(item);
      next.set(key, row);
    }
    for (const [key, row] of rows) if (!next.has(key)) row.element.remove();
    let place = before ? before.nextElementSibling : parent.firstElementChild;
    for (const { element } of next.values()) {
      if (element === place) place = element.nextElementSibling;
      else parent.insertBefore(element, place);
    }
    rows = next;
  };
}

/** Says why a view is empty, and what fills it. @param {string} title @param {...Child} advice */
export const empty = (title, ...advice) => h("div.empty", {}, h("strong", {}, title), h("p", {}, ...advice));

/** Makes the head of a table. A heading that ends in "#" is of numbers. @param {...string} headings */
export function head(...headings) {
  const cell = (/** @type {string} */ text) => h(text.endsWith("#") ? "th.number" : "th", { scope: "col" }, text.replace(/#$/, ""));
  return h("thead", {}, h("tr", {}, ...headings.map(cell)));
}
