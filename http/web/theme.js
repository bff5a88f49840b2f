// Light or dark: as the system has it, until the user chooses.

import { find } from "./dom.js";

const system = matchMedia("(prefers-color-scheme: dark)");

export const isDark = () => document.documentElement.dataset.theme === "dark";

/** For what is drawn on a canvas, and so has no CSS. @param {() => void} react */
export const onTheme = (react) => addEventListener("theme", react);

/** @param {boolean} dark */
function apply(dark) {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  find("#theme").ariaPressed = String(dark);
  dispatchEvent(new Event("theme"));
}

/** A browser that keeps nothing for this site throws. @param {(storage: Storage) => string | null | void} use */
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

export function setUpTheme() {
  const follow = () => apply((stored((storage) => storage.getItem("theme")) ?? (system.matches ? "dark" : "")) === "dark");
  system.onchange = follow;
  find("#theme").onclick = () => {
    apply(!isDark());
    stored((storage) => (isDark() === system.matches ? storage.removeItem("theme") : storage.setItem("theme", isDark() ? "dark" : "light")));
  };
  follow();
}
