// The tree of entities, and its search. Only the rows near the view are fetched and drawn.

import { showScene, spawn } from "./actions.js";
import { get, onRestart } from "./api.js";
import { byId, empty, fill, h, keyed, redraw, setText } from "./dom.js";
import { allowDragging } from "./dragging.js";
import { plural } from "./format.js";
import { icon, iconButton } from "./icons.js";
import { shortcut } from "./keys.js";
import { poll } from "./poll.js";
import { onSelect, select, selected } from "./selection.js";

/** @typedef {{id: string, name?: string, label?: string, tags?: string[], depth?: number, children?: number, open?: boolean, inactive?: boolean}} Row */
/** @typedef {{total: number, offset: number, rows: Row[], entities?: number, index?: number, opened?: string[], hint?: string}} Page */

const rowHeight = 22;
const spareRows = 20; // fetched on each side of the view
const tallest = 8e6; // Browsers cap an element's height, so a longer list scrolls faster than its bar.
const mostOpen = 200; // The open IDs travel in the address.
const syntax = "hero: part of a name or tag\n#enemy: a tag\nhas:Health: a component\nhas:Likes(Hero): a pair\nHealth.Current<10: a field\nis:inactive, is:root\n!term: not\na|b: either";

/** @type {Page} */
let page = { total: 0, offset: 0, rows: [] };
/** @type {Set<string>} */
const open = new Set();
let toReveal = "";
/** The row to select once it has been fetched, or -1. */
let toSelect = -1;
/** The row at which the selection was last seen. */
let cursor = -1;

const search = h("input.grow", { id: "search", type: "search", placeholder: "Name, #tag, has:Component", title: syntax, "aria-label": "Search entities", "aria-describedby": "search-refusal", autocomplete: "off", spellcheck: "false" });
const refusal = h("div.refusal", { id: "search-refusal", role: "alert" });
const rows = h("div.rows", { role: "presentation" });
const list = h("div.tree", { role: "tree", "aria-label": "Entities", tabindex: 0 }, rows);
const nothing = h("div.nothing", {}, empty("Loading…"));
const foot = h("div.foot");
const query = () => search.value.trim();

/** How many points of the list pass for one of its scroll bar. */
function gearing() {
  const whole = page.total * rowHeight;
  return whole > tallest ? (whole - list.clientHeight) / (tallest - list.clientHeight) : 1;
}

function inView() {
  const first = Math.floor((list.scrollTop * gearing()) / rowHeight);
  return { first, length: Math.ceil(list.clientHeight / rowHeight) + 1 };
}

/** @param {number} index */
function scrollTo(index) {
  const top = Math.min(Math.max(list.scrollTop * gearing(), (index + 1) * rowHeight - list.clientHeight), index * rowHeight);
  list.scrollTop = top / gearing();
}

/** Brings a row that is out of view to its middle. @param {number} index */
function centre(index) {
  const { first, length } = inView();
  if (index <= first || index >= first + length - 2) list.scrollTop = (index * rowHeight - list.clientHeight / 2) / gearing();
}

/** @param {Row} row */
function toggle({ id }) {
  if (!open.delete(id)) open.add(id);
  if (open.size > mostOpen) open.delete([...open][0]);
  polling.restart();
}

const drawRows = keyed(rows, (/** @type {[Row, number]} */ [row]) => row.id, ([row]) => {
  const element = h("div.row", {
    id: "entity-" + row.id, role: "treeitem",
    onclick: (event) => (event.target.closest(".twisty") && row.children && !query() ? toggle(row) : select(row.id, "tree")),
    ondblclick: (event) => !event.target.closest(".twisty") && row.children && toggle(row),
  });
  element.dataset.id = row.id;
  return {
    element,
    update([next, index]) {
      row = next;
      element.style.top = index * rowHeight - list.scrollTop * (gearing() - 1) + "px";
      element.style.paddingLeft = 2 + Math.min(row.depth ?? 0, 12) * 14 + "px";
      element.ariaLevel = (row.depth ?? 0) + 1;
      element.ariaSelected = row.id === selected();
      element.ariaExpanded = row.children && !query() ? !!row.open : null;
      element.classList.toggle("inactive", !!row.inactive);
      redraw(element, [row.name, row.label, row.children, row.tags], () => [
        h("span.twisty", {}, icon("chevron")),
        h(row.name ? "span.name.clip" : "span.name.clip.dim", {}, row.name || row.label || "Entity"),
        h("span.tags.clip", {}, ...(row.tags ?? []).map((tag) => h("span.chip", {}, tag))),
        h("span.id", {}, row.id),
      ]);
    },
  };
});

function draw() {
  rows.style.height = Math.min(page.total * rowHeight, tallest) + "px";
  drawRows(page.rows.map((row, i) => [row, page.offset + i]));
  const at = page.rows.findIndex(({ id }) => id === selected());
  if (at < 0) return list.removeAttribute("aria-activedescendant");
  cursor = page.offset + at;
  list.setAttribute("aria-activedescendant", "entity-" + selected());
}

/** @param {Page} next */
function show(next) {
  page = next;
  for (const id of page.opened ?? []) open.add(id);
  draw();
  if (toReveal && !query()) centre(page.index ?? 0);
  toReveal = "";
  if (toSelect >= 0) moveTo(toSelect);
  refuse("");
  setText(foot, query() ? plural(page.total, "match", "matches") : plural(page.entities ?? 0, "entity", "entities"));
  nothing.hidden = page.total > 0;
  redraw(nothing, [!query(), page.hint], () => [query() ? empty("No match", page.hint ?? "") : empty("No entities", "Press N to spawn one.")]);
}

/** @param {string} reason */
function refuse(reason) {
  setText(refusal, reason);
  search.ariaInvalid = !!reason && !!query();
}

const polling = poll({
  every: () => (query() ? 1000 : 500),
  ask() {
    const { first, length } = inView();
    const part = { offset: Math.max(first - spareRows, 0), limit: Math.min(length + 2 * spareRows, 500) };
    return query() ? get("search", { q: query(), ...part }) : get("tree", { open: [...open].join(","), reveal: toReveal, ...part });
  },
  show,
  fail(error) {
    if (!toReveal || query()) return refuse(error.message);
    toReveal = ""; // It has died.
    polling.restart();
  },
});

/** Selects a row by its place, now or once it has been fetched. @param {number} index */
function moveTo(index) {
  index = Math.min(Math.max(index, 0), page.total - 1);
  const row = page.rows[index - page.offset];
  toSelect = row ? -1 : index;
  cursor = index;
  scrollTo(index);
  if (row) select(row.id, "tree");
}

function onscroll() {
  const { first, length } = inView();
  if (gearing() > 1) draw();
  if (Math.max(first - spareRows / 2, 0) < page.offset || Math.min(first + length + spareRows / 2, page.total) > page.offset + page.rows.length) polling.soon();
}

/** @param {KeyboardEvent} event */
function onkeydown(event) {
  const row = page.rows[cursor - page.offset];
  const screen = inView().length - 2;
  const parent = () => page.rows.findLastIndex((other, i) => page.offset + i < cursor && (other.depth ?? 0) < (row.depth ?? 0));
  const run = {
    ArrowDown: () => moveTo(cursor + 1),
    ArrowUp: () => moveTo(cursor - 1),
    PageDown: () => moveTo(cursor + screen),
    PageUp: () => moveTo(cursor - screen),
    Home: () => moveTo(0),
    End: () => moveTo(page.total),
    ArrowRight: () => row?.children && (row.open ? moveTo(cursor + 1) : toggle(row)),
    ArrowLeft: () => (row?.open ? toggle(row) : row?.depth && moveTo(page.offset + parent())),
    Enter: () => byId("entity-name")?.focus(),
  }[event.key];
  if (!run) return;
  event.preventDefault();
  run();
}

function searchAnew() {
  list.scrollTop = 0;
  cursor = toSelect = -1;
  toReveal = query() ? "" : selected();
  polling.restart();
}

/** @param {KeyboardEvent} event */
function leaveSearch(event) {
  if (event.key === "Escape" && !search.value) return list.focus();
  if (event.key !== "Enter" && event.key !== "ArrowDown") return;
  event.preventDefault();
  list.focus();
  toSelect = 0;
  polling.restart();
}

export function mountTree() {
  fill(byId("tree"),
    h("div.toolbar", {}, search, iconButton("plus", "Spawn an entity", () => spawn(), "N"), iconButton("file", "Copy the world as a scene file", () => showScene(""))),
    refusal, nothing, list, foot);
  allowDragging(byId("tree"));
  search.oninput = searchAnew;
  search.onkeydown = leaveSearch;
  list.onscroll = onscroll;
  list.onkeydown = onkeydown;
  onSelect((from) => {
    draw();
    if (from === "tree" || query() || !selected()) return;
    toReveal = selected();
    polling.restart();
  });
  onRestart(() => {
    open.clear();
    searchAnew();
  });
  shortcut("Find", "/", "Search", () => search.select());
  shortcut("Find", "E", "Go to the tree", () => list.focus());
  shortcut("Find", "↑ ↓ Home End", "Select a row");
  shortcut("Find", "← →", "Close and open it");
  shortcut("Find", "Enter", "Go to its editor");
}
