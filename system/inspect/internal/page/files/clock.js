// The game's time: what it is, and the means to move it.

import { complain } from "./actions.js";
import { get, newestOnly, post, postOnLeaving } from "./api.js";
import { poll, refresh } from "./poll.js";

/**
 * @typedef {object} Status
 * @property {number} frame
 * @property {number} elapsed
 * @property {boolean} paused
 * @property {string} why What paused it, if not the user.
 * @property {number} speed
 * @property {number} steps
 * @property {{paused?: boolean, held?: boolean, timeScale?: number}} game
 * @property {{on: boolean, oldest: number, newest: number, bytes: number, budget: number}} history
 * @property {number} errors
 */

/** @type {Status} */
export let status = { frame: 0, elapsed: 0, paused: false, why: "", speed: 1, steps: 0, game: {}, history: { on: false, oldest: 0, newest: 0, bytes: 0, budget: 0 }, errors: 0 };
/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export const onStatus = (listener) => listeners.push(listener);

/** @param {Status} next */
function show(next) {
  const cameToRest = next.paused && (next.frame !== status.frame || !status.paused);
  status = next;
  for (const listener of listeners) listener();
  if (cameToRest) refresh();
}

/** @param {{paused?: boolean, speed?: number, history?: boolean}} change */
export const setTime = (change) => post("time", change).then(show, complain);

/** Pauses, and goes to a kept frame. */
export const seek = newestOnly((/** @type {number} */ frame) => post("time/seek", { frame }).then(show, complain));

/** @type {Promise<unknown>} */
let stepping = Promise.resolve();
let stepsWaiting = 0;

/** Goes through the kept frames, and plays new ones beyond them. @param {number} frames */
export function step(frames) {
  if (stepsWaiting > 8) return; // A held key must not run on after its release.
  stepsWaiting++;
  stepping = stepping.then(async () => {
    if (frames < 0 && !status.paused) await setTime({ paused: true });
    const kept = frames < 0 || (status.history.on && status.frame < status.history.newest);
    await (kept ? seek(Math.max(status.frame + frames, 0)) : post("time/step", { frames }).then(show, complain));
    stepsWaiting--;
  });
}

// Asking also keeps the pause, the history and the watches alive, so it goes on in a hidden tab.
poll({ every: () => (status.steps ? 50 : 250), whileHidden: 10_000, ask: () => get("time"), show: (next, fresh) => fresh && show(next), fail: complain });

// A reload keeps the pause, and a closed tab frees the game.
addEventListener("pagehide", () => postOnLeaving("time", { lease: 5 }));
