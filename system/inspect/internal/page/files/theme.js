// Light or dark: as the system is, until the user switches. Switching back follows the system again.

import { recall, remember } from "./prefs.js";

const system = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;
const systemTheme = () => (system.matches ? "dark" : "light");
let chosen = recall("theme", "");

function apply() {
  root.dataset.theme = chosen || systemTheme();
}

export function switchTheme() {
  const next = root.dataset.theme === "dark" ? "light" : "dark";
  chosen = next === systemTheme() ? "" : next;
  remember("theme", chosen);
  apply();
}

system.addEventListener("change", apply);
apply();
