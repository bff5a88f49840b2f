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
  const expand = find("#expand");
  expand.onclick = () => (expand.ariaExpanded = String(find("#panel").classList.toggle("expanded")));
}

call("info").then(start, (error) => (find("#server-error").textContent = `${error.message} Reload the page to try again.`));
