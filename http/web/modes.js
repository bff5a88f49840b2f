// Switches between Route, Compare and Reach, and keeps the answer on show up to date.

import { latestOnly } from "./api.js";
import { compareMode } from "./compare.js";
import { find } from "./dom.js";
import { explain } from "./errors.js";
import { showWaypoints } from "./point_rows.js";
import { usedPoints } from "./points.js";
import { vehicleOptions } from "./query.js";
import { reachMode } from "./reach.js";
import { routeMode } from "./route.js";
import { state, update, watch } from "./state.js";

/**
 * @import {Place, Waypoint} from "./api.js"
 * @typedef {object} Mode
 * @property {(points: Place[], signal: AbortSignal) => Promise<Waypoint[]>} answer Asks the server and shows its reply.
 * @property {() => void} clear
 */

/** @type {Record<string, Mode>} */
const modes = { route: routeMode, compare: compareMode, reach: reachMode };

const nextSignal = latestOnly();

export async function refresh() {
  const signal = nextSignal();
  const mode = modes[state.mode];
  const points = usedPoints();
  const panel = find("#panel");
  panel.ariaBusy = "true";
  find("#outdated").hidden = true;
  try {
    vehicleOptions();
    if (!points) mode.clear();
    showWaypoints(points ? await mode.answer(points, signal) : []);
    explain();
  } catch (error) {
    if (signal.aborted) return;
    mode.clear();
    showWaypoints([]);
    explain(error);
  } finally {
    if (!signal.aborted) panel.ariaBusy = "false";
  }
}

/** Renews the answer. A comparison is only marked, or a busy feed would never let its replay finish. */
export function outdate() {
  const hasComparison = find("#searches").hasChildNodes() || find("#panel").ariaBusy === "true";
  if (state.mode !== "compare" || !hasComparison) return void refresh();
  find("#outdated").hidden = false;
}

function showMode() {
  document.body.dataset.mode = state.mode;
  find(`#modes [value=${state.mode}]`, HTMLInputElement).checked = true;
  for (const part of document.querySelectorAll("[data-modes]")) {
    part.toggleAttribute("hidden", !part.matches(`[data-modes~=${state.mode}]`));
  }
  find("#time-label").textContent = state.mode === "reach" && state.reverse ? "Arrive by" : "Leave at";
  for (const [name, mode] of Object.entries(modes)) if (name !== state.mode) mode.clear();
}

export function setUpModes() {
  find("#modes").onchange = () => update({ mode: find("#modes :checked", HTMLInputElement).value });
  find("#outdated button").onclick = () => {
    find("#modes :checked").focus();
    refresh();
  };
  watch(["mode", "reverse"], showMode);
  watch(["mode", "profile", "points", "measures", "hazmat", "exclude", "avoid", "time", "minutes", "reverse"], refresh);
}
