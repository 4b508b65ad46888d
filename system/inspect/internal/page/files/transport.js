// The bar's controls of time: pause, step, speed, the timeline and the history's switch.

import { onStatus, seek, setTime, status, step } from "./clock.js";
import { byId, fill, h, redraw, setText } from "./dom.js";
import { bytes, count, plural } from "./format.js";
import { icon, iconButton } from "./icons.js";
import { shortcut } from "./keys.js";

const speeds = [0.05, 0.1, 0.25, 0.5, 1, 2, 4, 8];

const togglePause = () => setTime({ paused: !status.paused });
const play = iconButton("pause", "Pause", togglePause);
const back = iconButton("back", "Step back", () => step(-1), ",");
const forward = iconButton("forward", "Step forward", () => step(1), ".");
const speed = h("select", { "aria-label": "Speed", title: "Speed ([ and ])", onchange: () => setTime({ speed: Number(speed.value) }) });
const timeline = h("input", { id: "timeline", type: "range", "aria-label": "Timeline", min: 0, max: 0 });
const [oldest, newest] = [h("span.end.wide-only"), h("span.end.wide-only")];
const frame = h("span", { id: "frame" });
const mode = h("span", { id: "mode" });
const record = iconButton("record", "Keep a history", () => setTime({ history: !status.history.on }));
const reason = h("div.banner", { id: "reason", role: "status", hidden: true });

/** How many seeks of the timeline are under way. While any is, or it is held, it does not follow the game. */
let seeking = 0;
let held = false;

function fillTrack() {
  const span = timeline.max - timeline.min;
  timeline.style.setProperty("--played", (span ? ((timeline.value - timeline.min) / span) * 100 : 0) + "%");
}

function showTimeline() {
  const { on, oldest: from = 0, newest: to = 0, bytes: used = 0, budget = 0 } = status.history;
  back.disabled = timeline.disabled = !on;
  record.ariaPressed = String(!!on);
  record.title = on ? `The history has ${plural(to - from + 1, "frame")} in ${bytes(used)} of ${bytes(budget)}. Turn it off to save its cost.` : "Keep a history, to go back in time";
  if (held || seeking) return;
  [timeline.min, timeline.max, timeline.value] = on ? [from, to, status.frame] : [0, 0, 0];
  timeline.ariaValueText = "Frame " + status.frame;
  setText(oldest, on ? count(from) : "");
  setText(newest, on ? count(to) : "No history");
  fillTrack();
}

function describeMode() {
  const behind = status.history.on ? status.history.newest - status.frame : 0;
  if (status.paused) return behind > 0 ? `${count(behind)} back` : "Paused";
  return status.game.paused || status.game.held ? "Game paused" : "Running";
}

function show() {
  const verb = status.paused ? "Resume" : "Pause";
  redraw(play, verb, () => [icon(status.paused ? "play" : "pause")]);
  [play.ariaLabel, play.title] = [verb, verb + " (Space)"];
  const offered = [...new Set([...speeds, status.speed])].sort((a, b) => a - b);
  redraw(speed, offered, () => offered.map((value) => h("option", { value }, value + "×")));
  if (speed.value !== String(status.speed)) speed.value = status.speed;
  setText(frame, count(status.frame));
  frame.title = `Frame ${status.frame}, at ${(status.elapsed ?? 0).toFixed(2)} s`;
  setText(mode, describeMode());
  document.body.toggleAttribute("data-paused", !!status.paused);
  reason.hidden = !status.paused || !status.why;
  setText(reason, reason.hidden ? "" : "Paused: " + status.why);
  showTimeline();
}

/** @param {string} key */
function changeSpeed(key) {
  const next = key === "]" ? speeds.find((value) => value > status.speed) : speeds.findLast((value) => value < status.speed);
  if (next) setTime({ speed: next });
}

export function mountTransport() {
  play.id = "play";
  fill(byId("transport"), back, play, forward, speed, h("div.track", {}, oldest, timeline, newest), h("div.readout", {}, h("span.dim.wide-only", {}, "Frame"), frame, mode), record);
  byId("link").after(reason);
  timeline.onpointerdown = () => (held = true);
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => (held = false));
  timeline.oninput = async () => {
    fillTrack();
    seeking++;
    await seek(Number(timeline.value));
    seeking--;
    showTimeline();
  };
  onStatus(show);
  shortcut("Time", "Space", "Pause or resume", togglePause);
  shortcut("Time", ", .", "A frame back, or on", (key) => step(key === "." ? 1 : -1));
  shortcut("Time", "< >", "Ten frames", (key) => step(key === ">" ? 10 : -10));
  shortcut("Time", "[ ]", "Slower, or faster", changeSpeed);
  shortcut("Time", "T", "Go to the timeline", () => timeline.focus());
}
