// The selected entity: its name, parent, tags, components and relations.

import { clone, destroy, entityPath, showScene, showSteps } from "./actions.js";
import { get, onRestart } from "./api.js";
import { reference } from "./controls.js";
import { byId, empty, fill, h, keyed, redraw, setText } from "./dom.js";
import { card, fieldKey, refusable } from "./fields.js";
import { plural } from "./format.js";
import { icon, iconButton } from "./icons.js";
import { textBox } from "./inputs.js";
import { shortcut } from "./keys.js";
import { isShown, poll } from "./poll.js";
import { link, onSelect, select, selected } from "./selection.js";
import { tabs } from "./tabs.js";
import { whyView } from "./why.js";

/** @typedef {import("./controls.js").Field} Field */
/** @typedef {import("./selection.js").Link} Link */
/** @typedef {{relation: string, target: Link, node?: Field}} Pair */
/**
 * @typedef {object} Entity
 * @property {string} id
 * @property {string} [name]
 * @property {boolean} [active]
 * @property {string[]} [tags]
 * @property {string} [scene]
 * @property {Link[]} [ancestors]
 * @property {Field[]} [components]
 * @property {Pair[]} [relations]
 * @property {{relation: string, source: Link}[]} [sources]
 * @property {number} [morePairs]
 * @property {string} [undo]
 * @property {string} [redo]
 */

const heading = h("div");
const sheet = h("div");
const gone = h("div.refusal", { role: "status" });
const views = tabs("About the entity", { Components: h("div.scroll", {}, sheet), "In systems": whyView() });
const pane = h("div.view", { hidden: true }, heading, gone, ...views.elements);
const nothing = h("div.scroll");
const lists = { components: h("datalist", { id: "known-components" }), tags: h("datalist", { id: "known-tags" }), relations: h("datalist", { id: "known-relations" }) };

/** What shows, and the function that keeps it up. @type {{id: string, name?: string, update: (entity: Entity) => void} | undefined} */
let shown;

/** Fetches the names that the boxes for adding suggest. */
async function suggest() {
  const known = await get("components").catch(() => ({}));
  /** @type {Record<string, string[] | undefined>} */
  const names = { components: known.components?.map((/** @type {{name: string}} */ { name }) => name), tags: known.tags, relations: known.relations };
  for (const [kind, list] of Object.entries(lists)) redraw(list, names[kind], () => (names[kind] ?? []).map((value) => h("option", { value })));
}

/**
 * Makes a form whose boxes are sent under their names, and emptied if the game takes them.
 * @param {string} id @param {string} button @param {...import("./dom.js").Attributes} boxes
 */
function adder(id, button, ...boxes) {
  const form = h("form.line", {},
    ...boxes.map((box) => h("input.grow", { type: "text", required: true, autocomplete: "off", spellcheck: "false", "aria-label": box.placeholder, onfocus: suggest, ...box })),
    h("button.quiet.square", { "aria-label": button, title: button }, icon("plus")));
  const { refusal, attempt } = refusable(form);
  form.oninput = () => setText(refusal, "");
  form.onsubmit = async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    if (await attempt(entityPath(id), Object.fromEntries(new FormData(form)))) form.reset();
  };
  return h("div.adder", {}, form, refusal);
}

/** @param {string} id */
function nameLine(id) {
  const line = h("div.toolbar");
  const { refusal, attempt } = refusable(line);
  const name = textBox({ id: "entity-name", class: "grow", "aria-label": "Name", placeholder: "No name" }, (text) => attempt(entityPath(id), { name: text }));
  const active = h("input", { type: "checkbox", "aria-label": "Active", title: "Active", onchange: () => attempt(entityPath(id), { active: active.checked }) });
  line.append(active, name.element, h("span.id", {}, id),
    h("span.buttons", {}, iconButton("clone", "Clone", clone, "D"), iconButton("file", "Copy as a scene file", () => showScene(id), "C"), iconButton("trash", "Destroy", destroy, "Delete")));
  return {
    elements: [line, refusal],
    update(/** @type {Entity} */ entity) {
      name.show(entity.name ?? "");
      active.checked = !!entity.active;
    },
  };
}

/** @param {string} label @param {...import("./dom.js").Child} value */
const labelled = (label, ...value) => h("div.field", {}, h("span.label.clip", {}, label), h("span.value", {}, ...value));

/** Makes the rows for the parent, the tags and the scene. @param {string} id */
function placeLines(id) {
  const element = h("div.place");
  const { refusal, attempt } = refusable(element);
  /** @type {Field} */
  const field = { name: "Parent", path: "Parent", kind: "entity", type: "", value: null };
  const parent = reference(field, async (value) => {
    const taken = await attempt(entityPath(id), { parent: value ?? "" });
    if (taken && selected() === id) select(id); // The tree follows it there.
    return taken;
  });
  const tags = h("span.tags");
  const drawTags = keyed(tags, (/** @type {string} */ tag) => tag, (tag) => ({
    element: h("span.chip", {}, h("span.clip", {}, tag), iconButton("close", "Remove the tag " + tag, () => attempt(entityPath(id), { removeTag: tag }))),
  }));
  const scene = labelled("Scene");
  element.append(labelled("Parent", ...parent.elements), refusal, scene,
    labelled("Tags", h("span.wrap", {}, tags, adder(id, "Add the tag", { name: "addTag", placeholder: "Add a tag", list: lists.tags.id }))));
  return {
    element,
    update(/** @type {Entity} */ entity) {
      const target = entity.ancestors?.at(-1);
      parent.update({ ...field, value: target?.id, target });
      drawTags(entity.tags ?? []);
      scene.hidden = !entity.scene;
      setText(scene.lastChild, entity.scene ?? "");
    },
  };
}

/** @param {Pair} pair @returns {Field} */
const pairField = ({ relation, target, node }) => ({ path: relation + target.id, kind: "struct", type: "", value: null, ...node, name: relation });

/** Builds the editor of one entity. @param {string} id */
function build(id) {
  const [name, place] = [nameLine(id), placeLines(id)];
  const [components, pairs, sources] = [h("div"), h("div"), h("div.sources")];
  const drawComponents = keyed(components, fieldKey, (/** @type {Field} */ field) => card(id, field, { remove: field.name }));
  const drawPairs = keyed(pairs, (/** @type {Pair} */ pair) => pair.relation + "\n" + pair.target.id, (pair) => {
    const { element, update } = card(id, pairField(pair), { unrelate: pair.relation, target: pair.target.id }, h("span.clip", {}, "→ ", link(pair.target)));
    return { element, update: (next) => update?.(pairField(next)) };
  });
  fill(heading, ...name.elements);
  fill(sheet, place.element, components, pairs, sources, h("div.adders", {},
    adder(id, "Add the component", { id: "add-component", name: "add", placeholder: "Add a component", list: lists.components.id }),
    adder(id, "Add the relation", { name: "relate", placeholder: "Add a relation", list: lists.relations.id }, { name: "target", placeholder: "Its target" })));
  return (/** @type {Entity} */ entity) => {
    name.update(entity);
    place.update(entity);
    drawComponents(entity.components ?? []);
    drawPairs(entity.relations ?? []);
    redraw(sources, [entity.sources, entity.morePairs], () => [
      ...(entity.sources ?? []).map(({ relation, source }) => labelled(relation, h("span.dim", {}, "from"), link(source))),
      !!entity.morePairs && h("p.dim.line.more", {}, `and ${plural(entity.morePairs, "more pair")}`),
    ]);
  };
}

/** @param {Element} message */
function showNothing(message) {
  shown = undefined;
  fill(nothing, message);
  [pane.hidden, nothing.hidden] = [true, false];
}

const invitation = () => empty("Nothing is selected", "Choose an entity in the tree, or click one in the picture. Press ", h("kbd", {}, "?"), " for the keys.");

const polling = poll({
  every: () => (isShown(sheet) ? 200 : 1000),
  wanted: () => !!selected(),
  ask: () => get(entityPath(selected())),
  show(/** @type {Entity} */ entity, fresh) {
    if (entity.id !== selected()) return select(entity.id); // It was asked for by name.
    if (shown?.id === entity.id && !fresh) return;
    if (shown?.id !== entity.id) shown = { id: entity.id, update: build(entity.id) };
    shown.name = entity.name;
    shown.update(entity);
    showSteps(entity);
    setText(gone, "");
    [pane.hidden, nothing.hidden, sheet.inert, heading.inert] = [false, true, false, false];
  },
  fail(error) {
    if (shown?.id !== selected()) return showNothing(empty(error.status === 404 ? "No such entity" : "It cannot be shown", error.message));
    setText(gone, error.status === 404 ? "This entity is not alive in this frame. These were its last values." : error.message);
    sheet.inert = heading.inert = true;
  },
});

export function mountEditor() {
  fill(byId("editor"), nothing, pane, ...Object.values(lists));
  showNothing(invitation());
  onSelect(() => {
    if (!selected()) showNothing(invitation());
    else if (shown?.id !== selected()) sheet.inert = heading.inert = true; // It still shows another.
    polling.restart();
  });
  // IDs mean nothing in another run, but a name may.
  onRestart(() => {
    const name = shown?.name ?? "";
    showNothing(invitation());
    select(name === "." || name === ".." ? "" : name); // In an address, those two would lead to another route.
  });
  shortcut("Edit", "A", "Add a component", () => (views.choose("Components"), byId("add-component")?.focus()));
  shortcut("Find", "Y", "Why is it not in a system?", () => (views.choose("In systems"), byId("why-filter").focus()));
  shortcut("In a field", "Enter", "Set it");
  shortcut("In a field", "Shift+Enter", "Break a line");
  shortcut("In a field", "Esc", "Drop what was typed");
  shortcut("In a field", "↑ ↓", "Step a number; or drag it");
  shortcut("In a field", "Shift Alt", "Ten times more, or less");
}
