// Boxes for live values. A box follows the game, but never while the user is at work in it.

import { h } from "./dom.js";
import { short } from "./format.js";

/**
 * Sends a value, and tells whether the game took it. Values of one gesture are one step of undo.
 * @template T @typedef {(value: T, gesture?: string) => Promise<boolean>} Send
 */
/** @typedef {{element: HTMLInputElement, show: (text: string, exact?: string) => void}} Box */

/** Returns a key that no other gesture has. */
export const newGesture = () => Math.random().toString(36).slice(2);

/**
 * Makes a box that sends its text on Enter or on leaving. Escape drops what was typed, and a text that
 * was refused stays to be mended. Either way the box raises "settled" once it follows the game again.
 * @param {import("./dom.js").Attributes} attributes @param {Send<string>} send
 * @returns {Box} Its exact text is shown in place of the other while it has the focus.
 */
export function textBox(attributes, send) {
  /** @type {HTMLInputElement} */
  const input = h("input", { type: "text", autocomplete: "off", spellcheck: "false", ...attributes });
  let live = { text: "", exact: "" };
  /** @type {string | undefined} The text that is on its way, or was refused. */
  let sent;
  const focused = () => document.activeElement === input;
  const typing = () => "typing" in input.dataset;

  function follow() {
    const text = focused() ? live.exact : live.text;
    if (input.value !== text) input.value = text;
    if (focused()) input.select();
  }

  function settle() {
    delete input.dataset.typing;
    input.ariaInvalid = null;
    sent = undefined;
    input.dispatchEvent(new Event("settled", { bubbles: true }));
  }

  async function commit() {
    const text = input.value;
    if (!typing() || text === sent) return;
    sent = text;
    const taken = await send(text);
    if (input.value !== text) return; // The user has typed on.
    if (!taken) return void (input.ariaInvalid = "true");
    live = { text, exact: text };
    settle();
    if (focused()) input.select();
  }

  input.oninput = () => {
    input.dataset.typing = "";
    sent = undefined;
  };
  input.onfocus = () => typing() || follow();
  input.onblur = () => (typing() ? document.hasFocus() && commit() : follow());
  input.onkeydown = (event) => {
    if (event.isComposing) return;
    if (event.key === "Enter") {
      if (input.ariaInvalid) sent = undefined;
      commit();
    } else if (event.key === "Escape") {
      if (!typing()) return input.blur();
      settle();
      follow();
    }
  };
  return {
    element: input,
    show(text, exact = text) {
      live = { text, exact };
      const caretPlaced = focused() && (input.selectionStart !== 0 || input.selectionEnd !== input.value.length);
      if (!typing() && !caretPlaced) follow();
    },
  };
}

/**
 * Makes a box for a number, which can also be dragged sideways and stepped with the arrow keys.
 * @param {string} label
 * @param {{whole?: boolean, step?: number, min?: number | string, max?: number | string, readOnly?: boolean}} kind
 * @param {Send<number | string>} send Gets a string for what a number of JavaScript cannot hold, and for nonsense, which the game refuses.
 */
export function numberBox(label, { whole = false, step = whole ? 1 : 0.1, min = -Infinity, max = Infinity, readOnly }, send) {
  /** @param {string} text */
  function parse(text) {
    const n = Number(text);
    return text.trim() && Number.isFinite(n) && (!whole || Math.abs(n) <= Number.MAX_SAFE_INTEGER) ? n : text.trim();
  }
  /** What a step or a drag starts from: the game's value, or a newer one that was sent. @type {number | string} */
  let value = 0;
  const box = textBox({ class: "numeric", role: "spinbutton", "aria-label": label, readonly: readOnly }, (text) => send((value = parse(text))));
  const input = box.element;
  let dragging = false;
  let stepping = newGesture();

  /** @param {number | string} next */
  function show(next) {
    value = next;
    box.show(typeof next === "number" ? short(next) : next, String(next));
    input.ariaValueNow = typeof next === "number" ? String(next) : null;
  }

  /** @param {number | string} from @param {number} by @param {string} gesture */
  function move(from, by, gesture) {
    if (typeof from === "string") {
      if (!/^-?\d+$/.test(from)) return;
      show(String(BigInt(from) + BigInt(Math.round(by))));
    } else {
      show(Math.min(Math.max(whole ? Math.round(from + by) : Number((from + by).toFixed(6)), Number(min)), Number(max)));
    }
    send(value, gesture);
  }

  const scale = (/** @type {KeyboardEvent | PointerEvent} */ event) => (event.shiftKey ? 10 : event.altKey && !whole ? 0.1 : 1);

  input.addEventListener("focus", () => (stepping = newGesture()));
  input.addEventListener("keydown", (event) => {
    const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!way || readOnly) return;
    event.preventDefault();
    const from = "typing" in input.dataset ? parse(input.value) : value;
    delete input.dataset.typing;
    input.ariaInvalid = null;
    input.select();
    move(from, way * step * scale(event), stepping);
  });
  input.addEventListener("pointerdown", (down) => {
    if (readOnly || down.button !== 0 || document.activeElement === input || "typing" in input.dataset) return;
    down.preventDefault();
    input.setPointerCapture(down.pointerId);
    const from = value;
    const gesture = newGesture();
    let last = down.clientX;
    let travelled = 0;
    input.onpointermove = (event) => {
      dragging ||= Math.abs(event.clientX - down.clientX) > 3;
      if (!dragging) return;
      travelled += (event.clientX - last) * scale(event);
      last = event.clientX;
      move(from, (travelled * step) / 5, gesture);
    };
    input.onpointerup = () => dragging || input.focus();
    input.onlostpointercapture = () => {
      input.onpointermove = input.onpointerup = null;
      dragging = false;
    };
  });
  return { element: input, show: (/** @type {number | string} */ next) => dragging || show(next) };
}
