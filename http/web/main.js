// Puts the page together.

import { call } from "./api.js";
import { addCorner, isDrawing, setUpAreas } from "./areas.js";
import { find } from "./dom.js";
import { followLink } from "./link.js";
import { onPick, setUpMap } from "./map.js";
import { setUpModes } from "./modes.js";
import { placePoint, setUpPoints } from "./points.js";
import { setUpReach } from "./reach.js";
import { showRoads } from "./roads.js";
import { followTraffic } from "./traffic.js";
import { setUpVehicle } from "./vehicle.js";

/** On a phone, trades map for panel. @param {boolean} [expands] Without it, toggles. */
function expandSheet(expands) {
  find("#expand").ariaExpanded = String(find("#panel").classList.toggle("expanded", expands));
}

/** @param {import("./api.js").Info} info */
function start(info) {
  setUpMap(info);
  setUpPoints(info);
  setUpVehicle(info);
  setUpAreas();
  setUpReach(info);
  setUpModes();
  followTraffic();
  followLink([...info.profiles, ...info.presets]);
  showRoads();
  onPick((place) => (isDrawing() ? addCorner(place) : placePoint(place)));
  find("#expand").onclick = () => expandSheet();
  find("#draw").addEventListener("click", () => expandSheet(false));
}

call("info").then(start, (error) => (find("#server-error").textContent = `${error.message} Reload the page to try again.`));
