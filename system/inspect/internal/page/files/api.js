// Requests to the game, and the link to it, which mends itself when the game restarts.

import { hmac } from "./hmac.js";

/** @typedef {"connecting" | "live" | "stalled" | "lost" | "refused"} State A stalled game is there, but plays no frames. */
/** @typedef {Record<string, string | number | undefined>} Query Empty values are left out. */

const patience = 20_000;
const retryAfter = 500;

export class ApiError extends Error {
  /** @param {string} message @param {number} status 0 if no answer came. */
  constructor(message, status) {
    super(message);
    this.status = status;
  }

  /** Whether the link is at fault, and not the request. */
  get ofLink() {
    return [0, 401, 503, 504].includes(this.status);
  }
}

/** @type {State} */
let state = "connecting";
let secret = "";
/** The ticket earns the secret of the next run. It is never stored or sent. */
let session = { program: "", run: "", ticket: "" };
let connecting = false;
/** Counts the addresses with a secret that the user has opened. */
let addresses = 0;
/** @type {((state: State, program: string) => void)[]} */
const stateListeners = [];
/** @type {(() => void)[]} */
const restartListeners = [];

export const connected = () => state === "live" || state === "stalled";

/** @param {(state: State, program: string) => void} listener */
export const onState = (listener) => stateListeners.push(listener);

/** Calls a listener when the page has reached another run of the game, in which old IDs mean nothing. @param {() => void} listener */
export const onRestart = (listener) => restartListeners.push(listener);

/** Returns a test of whether the game is still the run that it is now. */
export function sameRun() {
  const { run } = session;
  return () => run === session.run;
}

/** @param {State} next */
function enter(next) {
  if (next === state) return;
  state = next;
  for (const listener of stateListeners) listener(state, session.program);
}

/**
 * @param {string} method @param {string} path @param {object} [body]
 * @returns {Promise<any>} The reply's JSON, or the Blob of a picture.
 */
async function exchange(method, path, body) {
  /** @type {Record<string, string>} */
  const headers = body ? { "Content-Type": "application/json" } : {};
  if (path !== "reconnect") headers.Authorization = "Bearer " + secret;
  let response, reply;
  try {
    response = await fetch("api/" + path, { method, headers, body: JSON.stringify(body), cache: "no-store", keepalive: document.hidden, signal: AbortSignal.timeout(patience) });
    const type = response.headers.get("Content-Type") ?? "";
    reply = await (type.startsWith("image/") ? response.blob() : type.includes("json") ? response.json() : undefined);
  } catch (error) {
    // A process that a debugger has stopped keeps its port, and says nothing.
    throw new ApiError("The game did not answer.", error instanceof DOMException && error.name === "TimeoutError" ? 504 : 0);
  }
  if (!response.ok) throw new ApiError(reply?.error ?? response.statusText, response.status);
  return reply;
}

/** @param {string} next */
function keepSecret(next) {
  secret = next;
  try {
    sessionStorage.setItem("orrery.secret", secret);
  } catch {
    // A reload then needs the printed address again.
  }
}

/** Opens a session. If the game has restarted, it first proves that it knew the last run. */
async function signIn() {
  if (session.ticket) {
    const { run } = await exchange("GET", "reconnect");
    if (run !== session.run) keepSecret((await exchange("POST", "reconnect", { proof: hmac(session.ticket, run) })).secret);
  }
  const before = session.run;
  session = await exchange("POST", "session", {});
  if (before && before !== session.run) for (const listener of restartListeners) listener();
}

/** Signs in, for as long as it takes, or until the game refuses. */
async function connect() {
  if (connecting) return;
  connecting = true;
  for (;;) {
    const tried = addresses;
    const status = await signIn().then(() => 200, (error) => error.status);
    if (tried !== addresses) continue; // The answer is about a secret that the user has replaced.
    enter(status === 200 ? "live" : status === 401 || status === 403 ? "refused" : "lost");
    if (state !== "lost") break;
    await new Promise((resolve) => setTimeout(resolve, retryAfter));
  }
  connecting = false;
}

/** @param {string} method @param {string} path @param {object} [body] */
async function request(method, path, body) {
  if (!connected()) throw new ApiError("The game is not connected.", 0);
  try {
    const reply = await exchange(method, path, body);
    if (connected()) enter("live");
    return reply;
  } catch (error) {
    if (error instanceof ApiError && error.ofLink && connected()) {
      enter(error.status === 504 ? "stalled" : "lost");
      if (state === "lost") connect();
    }
    throw error;
  }
}

/** @param {string} path Below /api/. @param {Query} query */
export function get(path, query = {}) {
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value !== "" && value !== undefined).map(([name, value]) => [name, String(value)]));
  return request("GET", search.size ? `${path}?${search}` : path);
}

/** Counts the changes that have been asked for, and those that have ended. */
export const writes = { begun: 0, ended: 0 };
/** @type {Promise<unknown>} */
let lastWrite = Promise.resolve();
/** @type {(() => void)[]} */
const writeListeners = [];

/** @param {() => void} listener Is called after each change, even one that was refused. */
export const onWrite = (listener) => writeListeners.push(listener);

/** Changes this run of the game, after all changes that were asked for before. @param {string} path @param {object} [body] @param {string} method */
export function post(path, body, method = "POST") {
  writes.begun++;
  const current = sameRun();
  const send = () => (current() ? request(method, path, body) : Promise.reject(new ApiError("The game has restarted.", 0)));
  const reply = lastWrite.then(send).finally(() => {
    writes.ended++;
    for (const listener of writeListeners) listener();
  });
  lastWrite = reply.catch(() => {});
  return reply;
}

/** Sends a change at once, from a page that is closing. @param {string} path @param {object} body */
export function postOnLeaving(path, body) {
  const headers = { Authorization: "Bearer " + secret, "Content-Type": "application/json" };
  if (connected()) fetch("api/" + path, { method: "POST", headers, body: JSON.stringify(body), keepalive: true }).catch(() => {});
}

/**
 * Wraps a request for a drag: while one is under way, only the newest of the values that follow waits.
 * @template T, R @param {(value: T) => Promise<R>} send @returns {(value: T) => Promise<R>}
 */
export function newestOnly(send) {
  /** @type {T[]} */
  const waiting = [];
  /** @type {Promise<R> | undefined} */
  let running;
  async function drain() {
    try {
      for (;;) {
        const result = await send(/** @type {T} */ (waiting.pop()));
        if (!waiting.length) return result;
      }
    } finally {
      running = undefined;
    }
  }
  return (value) => {
    waiting[0] = value;
    return (running ??= drain());
  };
}

/** Takes the secret from the address, where it should not stay on show, or else from before a reload. */
function takeSecret() {
  if (location.hash.length > 1) {
    keepSecret(location.hash.slice(1));
    session.ticket = "";
    addresses++;
    history.replaceState(null, "", location.pathname);
  }
  try {
    secret ||= sessionStorage.getItem("orrery.secret") ?? "";
  } catch {
    // There is none.
  }
  connect();
}

export function start() {
  addEventListener("hashchange", takeSecret);
  takeSecret();
}
