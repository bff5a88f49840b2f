// The summary and the key of the live traffic.

import { call, latestOnly, Refusal } from "./api.js";
import { element, find, swatch } from "./dom.js";
import * as format from "./format.js";
import { drawLines, LIVE_STYLES } from "./road_style.js";
import { repaintRoads } from "./roads.js";
import { state, watch } from "./state.js";
import { countsLiveSpeeds } from "./time.js";

const CLOCK_INTERVAL_MS = 60_000;

const nextSignal = latestOnly();

export async function showTraffic() {
  const signal = nextSignal();
  const summary = find("#traffic-summary");
  try {
    /** @type {import("./api.js").Traffic} */
    const traffic = await call(`traffic/v1/${encodeURIComponent(state.profile)}`, { signal });
    const [{ speeds, closed_ways }] = traffic.profiles;
    const counts = [speeds > 0 && format.plural(speeds, "speed"), closed_ways > 0 && `${format.plural(closed_ways, "road")} closed`];
    summary.textContent = counts.filter(Boolean).join(", ") || "none";
  } catch (error) {
    // A proxy may keep this route to itself. The tiles still have the traffic.
    if (error instanceof Refusal) summary.textContent = "as on the map";
    else if (!signal.aborted) throw error;
  }
}

function showWhetherItCounts() {
  const before = document.body.classList.contains("is-not-now");
  if (document.body.classList.toggle("is-not-now", !countsLiveSpeeds()) !== before) repaintRoads();
}

export function setUpTraffic() {
  for (const style of LIVE_STYLES) {
    const sample = swatch((pen, line) => drawLines(pen, [line], style));
    find("#traffic-key").append(element("li", {}, sample, style.label));
  }
  watch(["profile"], showTraffic);
  watch(["time", "mode"], showWhetherItCounts);
  setInterval(showWhetherItCounts, CLOCK_INTERVAL_MS);
}
