// Puts the page together.

import { addCorner, isDrawing, setUpAreas } from "./areas.js";
import { setUpCompare } from "./compare.js";
import { fetchInfo, followServer } from "./dataset.js";
import { find } from "./dom.js";
import { followLink } from "./link.js";
import { onPick, setUpMap } from "./map.js";
import { setUpModes } from "./modes.js";
import { setUpPointRows } from "./point_rows.js";
import { placePoint, setUpPoints } from "./points.js";
import { setUpReach } from "./reach.js";
import { setUpRestrictions } from "./restrictions.js";
import { showRoads } from "./roads.js";
import { setUpRoute } from "./route.js";
import { update } from "./state.js";
import { setUpTheme } from "./theme.js";
import { setUpTime } from "./time.js";
import { setUpTraffic } from "./traffic.js";
import { setUpVehicle } from "./vehicle.js";

/** On a phone, trades map for panel. @param {boolean} [expands] Without it, toggles. */
function expandSheet(expands) {
  find("#expand").ariaExpanded = String(find("#panel").classList.toggle("expanded", expands));
}

setUpTheme();
setUpMap();
setUpPoints();
setUpPointRows();
setUpVehicle();
setUpTime();
setUpAreas();
setUpRoute();
setUpCompare();
setUpReach();
setUpModes();
setUpTraffic();
update({ info: await fetchInfo() });
followLink();
showRoads();
setUpRestrictions();
followServer();
onPick((place) => (isDrawing() ? addCorner(place) : placePoint(place)));
find("#expand").onclick = () => expandSheet();
find("#draw").addEventListener("click", () => expandSheet(false));
