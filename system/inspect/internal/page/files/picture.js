// The game's picture. A click picks an entity, and the selected one is marked.

import { complain } from "./actions.js";
import { get } from "./api.js";
import { status } from "./clock.js";
import { empty, h, redraw, setText } from "./dom.js";
import { shortcut } from "./keys.js";
import { isShown, poll } from "./poll.js";
import { recall, remember } from "./prefs.js";
import { onSelect, select, selected } from "./selection.js";

/** @typedef {{x: number, y: number, width?: number, height?: number}} Mark In parts of the picture. */
/** @typedef {{kind: "pixels" | "sketch" | "none", note?: string, width: number, height: number, mark?: Mark | null}} Info */

const canvas = h("canvas", { id: "picture", role: "img", "aria-label": "The game's picture. Click an entity to select it.", onclick: pick });
const mark = h("div", { id: "mark", hidden: true });
const screen = h("div.screen", { hidden: true }, canvas, mark);
const nothing = h("div.nothing", {}, empty("Loading…"));
const well = h("div.well", {}, screen, nothing);
const note = h("span.dim.clip.grow");
const live = h("input.switch", { type: "checkbox", role: "switch", "aria-label": "Live picture", checked: recall("picture", true), onchange: switched });

/** The kind of picture that the game last said it has. */
let kind = "";

/** @param {MouseEvent} event */
async function pick({ clientX, clientY }) {
  const { x, y, width, height } = canvas.getBoundingClientRect();
  const part = (/** @type {number} */ n) => Math.min(Math.max(n, 0), 1).toFixed(4);
  await get("picture/pick", { x: part((clientX - x) / width), y: part((clientY - y) / height) }).then(({ entity }) => select(entity ?? ""), complain);
}

/** @param {string} title @param {string} advice */
function showNothing(title, advice) {
  [screen.hidden, nothing.hidden] = [true, false];
  setText(note, "");
  redraw(nothing, [title, advice], () => [empty(title, advice)]);
}

function switched() {
  remember("picture", live.checked);
  if (!live.checked) showNothing("The picture is off", "It costs the game nothing now. Press P to turn it on.");
  polling.restart();
}

/** @returns {Promise<{info: Info, entity: string, image?: ImageBitmap}>} */
async function ask() {
  const entity = selected();
  const width = Math.min(Math.max(Math.round((screen.clientWidth || well.clientWidth) * devicePixelRatio), 16), 1920);
  // Both are asked at once, so that the mark and the picture are of one frame.
  const [described, taken] = await Promise.allSettled([
    get("picture/info", { entity }).catch((error) => (entity && error.status === 404 ? get("picture/info") : Promise.reject(error))),
    kind === "none" || kind === "" ? undefined : get("picture", { width }),
  ]);
  if (described.status === "rejected") throw described.reason;
  kind = described.value.kind;
  if (taken.status === "rejected" && kind !== "none") throw taken.reason;
  return { info: described.value, entity, image: taken.status === "fulfilled" && taken.value ? await createImageBitmap(taken.value) : undefined };
}

/** @param {Awaited<ReturnType<typeof ask>>} reply @returns {void} */
function show({ info, entity, image }) {
  if (info.kind === "none") return showNothing("No picture", info.note ?? "");
  if (!image) return polling.soon();
  [screen.hidden, nothing.hidden] = [false, true];
  screen.style.setProperty("--aspect", info.width / info.height);
  [canvas.width, canvas.height] = [image.width, image.height];
  canvas.getContext("2d").drawImage(image, 0, 0);
  image.close();
  setText(note, (note.title = info.note || `${info.width} × ${info.height}`));
  mark.hidden = !info.mark || entity !== selected();
  if (!info.mark) return;
  const { x = 0, y = 0, width = 0, height = 0 } = info.mark;
  mark.classList.toggle("point", !width && !height);
  for (const [name, part] of Object.entries({ left: x, top: y, width, height })) mark.style.setProperty(name, part * 100 + "%");
}

const polling = poll({
  every: () => (status.paused || kind === "none" ? 1000 : 100),
  wanted: () => live.checked && isShown(well),
  ask,
  show,
  fail: (error) => showNothing("No picture", error.message),
});

export function pictureView() {
  switched();
  onSelect(() => {
    mark.hidden = true;
    polling.soon();
  });
  shortcut("View", "P", "Picture on or off", () => live.click());
  return h("div.view", {}, h("div.toolbar.inner", {}, h("label", {}, live, "Live picture"), note), well);
}
