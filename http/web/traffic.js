// Follows the server's live traffic, and redraws what it changes.

import { call } from "./api.js";
import { element, find, swatch } from "./dom.js";
import * as format from "./format.js";
import { refresh } from "./modes.js";
import { drawLines, LIVE_STYLES } from "./road_style.js";
import { repaintRoads } from "./roads.js";
import { state, watch } from "./state.js";

const INTERVAL_MS = 3000;

/** Null while the server is away. @type {number | null | undefined} */
let version;
let latest = new AbortController();
let timer = 0;

/** @param {import("./api.js").Traffic} traffic */
function show({ traffic_version, profiles: [{ speeds, closures }] }) {
  const counts = `${format.plural(speeds, "speed")}, ${format.plural(closures, "closure")}`;
  find("#traffic-summary").textContent = speeds + closures > 0 ? counts : "none";
  find("#traffic-error").textContent = "";
  const hasChanged = version !== undefined && version !== traffic_version;
  repaintRoads({ onlyFailed: !hasChanged });
  // A busy feed would never let a replay finish.
  if (hasChanged && (state.mode !== "compare" || version === null)) refresh();
  version = traffic_version;
}

async function poll() {
  clearTimeout(timer);
  latest.abort();
  const { signal } = (latest = new AbortController());
  try {
    if (!document.hidden) show(await call(`traffic/v1/${encodeURIComponent(state.profile)}`, { signal }));
  } catch (error) {
    if (signal.aborted) return;
    version = null;
    find("#traffic-summary").textContent = "unknown";
    find("#traffic-error").textContent = /** @type {Error} */ (error).message;
  }
  timer = setTimeout(poll, INTERVAL_MS);
}

export function followTraffic() {
  for (const style of LIVE_STYLES) {
    const sample = swatch((pen, line) => drawLines(pen, [line], style));
    find("#traffic-key").append(element("li", {}, sample, style.label));
  }
  watch(["profile"], poll);
}
