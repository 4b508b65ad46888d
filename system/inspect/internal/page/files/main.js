// Puts the page together, and connects it.

import { loadSteps, mountActions } from "./actions.js";
import { onState, start } from "./api.js";
import { onStatus, status } from "./clock.js";
import { differencesView } from "./differences.js";
import { byId, fill, h, setText } from "./dom.js";
import { mountEditor } from "./editor.js";
import { errorsView } from "./errors.js";
import { eventsView } from "./events.js";
import { count } from "./format.js";
import { iconButton } from "./icons.js";
import { shortcut, showHelp } from "./keys.js";
import { memoryView } from "./memory.js";
import { pictureView } from "./picture.js";
import { refresh } from "./poll.js";
import { mountSplitters } from "./splitters.js";
import { systemsView } from "./systems.js";
import { tabs } from "./tabs.js";
import { switchTheme } from "./theme.js";
import { mountTransport } from "./transport.js";
import { mountTree } from "./tree.js";
import { watchesView } from "./watches.js";

/** What the banner says of each state of the link. */
const troubles = {
  connecting: "",
  live: "",
  stalled: "The game is not playing frames. It may be loading, or stopped in a debugger.",
  lost: "The game is gone. This page connects again when it is back.",
  refused: "The game does not know this page. Open the address that it printed, with the part after the #.",
};

function mountDock() {
  const views = {
    Systems: systemsView(),
    Watches: watchesView(() => dock.choose("Watches")),
    Differences: differencesView(),
    Events: eventsView(),
    Errors: errorsView(),
    Memory: memoryView(),
  };
  const [picture, nook] = [pictureView(), h("div.view")];
  const dock = tabs("Views", { Picture: nook, ...views });
  fill(byId("dock"), ...dock.elements);

  const narrow = matchMedia("(width < 960px)");
  function placePicture() {
    (narrow.matches ? nook : byId("stage")).append(picture);
    dock.offer("Picture", narrow.matches);
  }
  narrow.addEventListener("change", placePicture);
  placePicture();

  onStatus(() => setText(byId("tab-errors").lastChild, status.errors ? count(status.errors) : ""));
  shortcut("View", "1 2 3 4 5 6", "Choose a view", (key) => dock.choose(Object.keys(views)[Number(key) - 1]));
}

mountTree();
mountTransport();
mountActions();
mountEditor();
mountDock();
mountSplitters();
byId("tools").append(iconButton("theme", "Switch between light and dark", switchTheme, "L"), iconButton("help", "Keys", showHelp, "?"));
shortcut("View", "L", "Light or dark", switchTheme);
shortcut("View", "?", "These keys", showHelp);
addEventListener("resize", refresh);

onState((state, program) => {
  document.body.dataset.link = state;
  byId("link").hidden = !troubles[state];
  setText(byId("link"), troubles[state]);
  byId("panes").hidden = byId("transport").hidden = state === "refused";
  if (state !== "live") return;
  document.title = `${program} · Orrery inspector`;
  setText(byId("program"), program);
  loadSteps().catch(() => {});
});
start();
