// Follows the server's dataset and traffic, and renews what they change.

import { call } from "./api.js";
import { failureCount } from "./connection.js";
import { notify } from "./errors.js";
import { isOnMap } from "./map.js";
import { outdate, refresh } from "./modes.js";
import { showRestrictions } from "./restrictions.js";
import { repaintRoads } from "./roads.js";
import { blankState, state, update } from "./state.js";
import { showTraffic } from "./traffic.js";

/** @import {Info} from "./api.js" */

const INTERVAL_MS = 2000;
const TIMEOUT_MS = 4000;

/** @returns {Promise<Info>} */
export const fetchInfo = () => call("info", {}, [TIMEOUT_MS]);

/** Keeps what the user has chosen, as far as it fits. @param {Info} info */
function adopt(info) {
  const lost = [...info.profiles, ...info.presets].includes(state.profile) ? "" : state.profile;
  update({ info });
  const isElsewhere = ![state.view?.slice(1), ...state.points].some((place) => place && isOnMap(place));
  const { points, avoid } = blankState();
  update({
    ...(lost && { profile: info.profiles[0], measures: {}, hazmat: false, exclude: [] }),
    ...(isElsewhere && { points, avoid, view: null }),
  });
  notify(`The server has another map or other profiles now.${lost ? ` It has no “${lost}”, so this is for “${state.profile}”.` : ""}`);
}

/** All but its traffic. @param {Info} info */
const identity = (info) => JSON.stringify({ ...info, traffic_version: 0 });

/** @param {number} version Of the traffic on show. @returns {Promise<number>} The server's. */
async function catchUp(version) {
  const failures = failureCount();
  const info = await fetchInfo();
  const isNew = identity(info) !== identity(state.info);
  // A server that was away may have other traffic under the same number.
  const wasAway = failureCount() !== failures;
  if (isNew) adopt(info);
  const hasChanged = isNew || wasAway || version !== info.traffic_version;
  repaintRoads({ onlyFailed: !hasChanged });
  if (!hasChanged) return version;
  showTraffic();
  showRestrictions();
  if (isNew || wasAway) refresh();
  else outdate();
  return info.traffic_version;
}

export async function followServer() {
  let version = state.info.traffic_version;
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, INTERVAL_MS));
    try {
      if (!document.hidden) version = await catchUp(version);
    } catch (error) {
      // One bad round must not be the last.
      reportError(error);
    }
  }
}
