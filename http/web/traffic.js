// Follows the server's live traffic and reloads, and redraws what they change.

import { call } from "./api.js";
import { element, find, swatch } from "./dom.js";
import * as format from "./format.js";
import { outdate, refresh } from "./modes.js";
import { drawLines, LIVE_STYLES } from "./road_style.js";
import { repaintRoads } from "./roads.js";
import { state, watch } from "./state.js";

const INTERVAL_MS = 3000;

/** Of the dataset and the traffic. Null while the server is away. @type {string | null | undefined} */
let version;
let latest = new AbortController();
let timer = 0;

/** @param {import("./api.js").Traffic} traffic @param {import("./api.js").Info} info */
function show({ traffic_version, profiles: [{ speeds, closures }] }, { dataset_version }) {
  const counts = `${format.plural(speeds, "speed")}, ${format.plural(closures, "closure")}`;
  find("#traffic-summary").textContent = speeds + closures > 0 ? counts : "none";
  find("#traffic-error").textContent = "";
  const current = `${dataset_version} ${traffic_version}`;
  const hasChanged = version !== undefined && version !== current;
  repaintRoads({ onlyFailed: !hasChanged });
  if (version === null) refresh();
  else if (hasChanged) outdate();
  version = current;
}

async function poll() {
  clearTimeout(timer);
  latest.abort();
  const { signal } = (latest = new AbortController());
  try {
    // A tab that opens in the background must still learn which version its first answer is from.
    if (!document.hidden || version === undefined) {
      show(...(await Promise.all([call(`traffic/v1/${encodeURIComponent(state.profile)}`, { signal }), call("info", { signal })])));
    }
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
