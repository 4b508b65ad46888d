// Keeps views up to date. A view has one request under way at most, and none while it is out of sight.

import { ApiError, connected, onState, onWrite, writes } from "./api.js";

/** The least pause between two requests of a view, in milliseconds. */
const breath = 25;
/** The longest pause that a slow reply earns, so that the page wakes soon after a game that was held up. */
const longestRest = 2000;

/** @type {(() => void)[]} */
const polls = [];

/** Has every view that shows ask again soon. */
export function refresh() {
  for (const soon of polls) soon();
}

/** @param {HTMLElement} element */
export const isShown = (element) => element.offsetParent !== null;

/**
 * @template T
 * @param {object} view
 * @param {number | (() => number)} view.every The pause after a reply, in milliseconds. After a slow reply it is as long as that took, within bounds.
 * @param {number} [view.whileHidden] The pause in a hidden tab. Without it, nothing is asked there.
 * @param {() => boolean} [view.wanted]
 * @param {() => Promise<T>} view.ask
 * @param {(reply: T, fresh: boolean) => unknown} view.show A reply is not fresh if it may be from before the user's last change.
 * @param {(error: ApiError) => unknown} view.fail Hears of refusals, but not of a lost link.
 */
export function poll({ every, whileHidden, wanted = () => true, ask, show, fail }) {
  let timer = 0;
  let busy = false;
  let hurried = false;
  let question = 0;

  async function run() {
    timer = 0;
    hurried = false;
    if (!connected() || (document.hidden && !whileHidden) || !wanted()) return;
    busy = true;
    const [asked, written, began] = [question, writes.ended, performance.now()];
    try {
      const reply = await ask();
      if (asked === question) show(reply, writes.begun === written);
    } catch (error) {
      if (!(error instanceof ApiError)) reportError(error);
      else if (asked === question && !error.ofLink) fail(error);
    }
    busy = false;
    const pause = document.hidden && whileHidden ? whileHidden : typeof every === "number" ? every : every();
    timer = setTimeout(run, hurried ? breath : Math.max(pause, Math.min(performance.now() - began, longestRest)));
  }

  /** Asks again soon. */
  function soon() {
    if (hurried) return;
    hurried = true;
    if (busy) return;
    clearTimeout(timer);
    timer = setTimeout(run);
  }

  polls.push(soon);
  return {
    soon,
    /** Asks again soon, and drops the reply that is on its way, since the question has changed. */
    restart() {
      question++;
      soon();
    },
  };
}

onWrite(refresh);
onState(refresh);
document.addEventListener("visibilitychange", refresh);
