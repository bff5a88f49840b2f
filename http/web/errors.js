// Puts a query's error next to its cause.

import { Refusal } from "./api.js";
import { find } from "./dom.js";
import { MEASURES, state } from "./state.js";

/** @type {Set<HTMLElement>} */
const shown = new Set();

/** @param {HTMLElement} slot @param {string} message */
function fill(slot, message) {
  slot.textContent = message;
  document.querySelector(`[aria-describedby="${slot.id}"]`)?.setAttribute("aria-invalid", String(message !== ""));
}

/** @param {string} cause Names the element `#cause-error`. @param {string} message */
export function showError(cause, message) {
  const slot = find(`#${cause}-error`);
  shown.add(slot);
  fill(slot, message);
  slot.closest("details")?.setAttribute("open", "");
  slot.scrollIntoView({ block: "nearest" });
}

export function clearErrors() {
  for (const slot of shown) fill(slot, "");
  shown.clear();
}

/** @param {unknown} error Is thrown again unless it is a Refusal. */
export function explain(error) {
  if (!(error instanceof Refusal)) throw error;
  const { code, message, coordinates } = error;
  const measure = Object.keys(MEASURES).find((name) => name in state.measures && new RegExp(`\\b${name}\\b`).test(message));
  if (code === "NoSegment") {
    for (const row of coordinates) showError(`point-${row}`, "No road that this vehicle may use is near this point.");
  } else if (code === "NoRoute") {
    showError("points", "No route joins these points. Move one, or check the vehicle, the areas to avoid and live closures.");
  } else if (measure) {
    showError(measure, message);
  } else if (/\bavoid\b/.test(message)) {
    // The API counts areas from 0.
    showError("areas", message.replace(/^Area (\d+)/, (_, index) => `Area ${Number(index) + 1}`));
  } else {
    showError(state.mode === "reach" && /seconds|minutes|contours/.test(message) ? "minutes" : "points", message);
  }
}
