// The trip's points as rows in the panel, where they can be typed.

import { element, find, removeButton } from "./dom.js";
import { showError } from "./errors.js";
import * as format from "./format.js";
import { frame, isOnMap, isSwapped, map, toLatLng } from "./map.js";
import { describe, inUse, removePoint, setPoint, usedPoints } from "./points.js";
import { parsePlace, state, watch } from "./state.js";
import { offerStreets } from "./street_search.js";

/** @import {Place, Waypoint} from "./api.js" */

const FAR_FROM_ROAD_M = 200;

const list = find("#points");
const tethers = L.layerGroup().addTo(map);

/** Says where the points met the roads. @param {Waypoint[]} waypoints One for each point in use, or none. */
export function showWaypoints(waypoints) {
  tethers.clearLayers();
  const points = usedPoints() ?? [];
  list.querySelectorAll(".street").forEach((street, row) => {
    const waypoint = waypoints[row];
    const isFar = waypoint?.distance > FAR_FROM_ROAD_M;
    street.textContent = isFar ? `Moved ${format.distance(waypoint.distance)} to a road.` : (waypoint?.name ?? "");
    street.classList.toggle("error", isFar);
    if (!waypoint) return;
    const line = [points[row], waypoint.location].map(toLatLng);
    L.polyline(line, { className: "tether", weight: 2, dashArray: "1 5", interactive: false }).addTo(tethers);
  });
}

/** @param {number} row @param {Place} place */
function choose(row, place) {
  setPoint(inUse()[row], place);
  showRow(row, true);
  frame(inUse().map((index) => state.points[index]).filter((point) => point !== null));
}

/** @param {number} row @param {HTMLInputElement} input @param {() => Promise<Place | null | undefined>} bestStreet */
async function takeText(row, input, bestStreet) {
  const text = input.value;
  const typed = parsePlace(text);
  if (text.trim() === "") {
    removePoint(inUse()[row]);
    showError(`point-${row}`, "");
  } else if (typed && isSwapped(typed)) {
    choose(row, [typed[1], typed[0]]);
    showError(`point-${row}`, "That fits the map only with the latitude first, so it was read that way.");
  } else if (typed && !isOnMap(typed)) {
    showError(`point-${row}`, "That place is far from this map. The longitude comes first.");
  } else {
    const place = typed ?? (await bestStreet());
    if (input.value !== text) return;
    const example = state.info.example_trip[0].map((degrees) => degrees.toFixed(3)).join(", ");
    if (place) choose(row, place);
    else if (place === undefined) showError(`point-${row}`, `No street has that name. Give one, or a longitude and a latitude such as ${example}.`);
  }
}

/** @param {number} row */
function makeRow(row) {
  const errors = ["point", "road"].map((cause) => element("p", { id: `${cause}-${row}-error`, className: "error", role: "alert" }));
  const input = element("input", { autocomplete: "off", spellcheck: false, placeholder: "street, or lon, lat" });
  input.setAttribute("aria-describedby", errors[0].id);
  const { choices, bestStreet } = offerStreets(input, `streets-${row}`, (place) => choose(row, place));
  input.onchange = () => input.value !== input.dataset.shown && takeText(row, input, bestStreet);
  const remove = removeButton("Remove this point", () => removePoint(inUse()[row]));
  // Tab goes from field to field, and emptying one removes its point.
  remove.tabIndex = -1;
  return element("li", {}, element("span", { ariaHidden: "true" }), input, element("span", { className: "street" }), remove, choices, ...errors);
}

/** Leaves what is being typed, unless its own point has changed. @param {number} row */
function showRow(row, overwrites = false) {
  const [badge, field, , remove] = list.children[row].children;
  const input = /** @type {HTMLInputElement} */ (field);
  const { name, text, look } = describe(inUse()[row]);
  const value = state.points[inUse()[row]]?.map((degrees) => degrees.toFixed(5)).join(", ") ?? "";
  Object.assign(badge, { className: look, textContent: text });
  Object.assign(remove, { disabled: value === "" });
  input.ariaLabel = name;
  if (!overwrites && input.dataset.shown === value) return;
  input.value = input.dataset.shown = value;
  showError(`point-${row}`, "");
}

/** Suggestions close when their field loses the focus, which would move a button away between press and release. */
function keepClicksBelowChoices() {
  const isBelowChoices = (/** @type {Event} */ { target }) =>
    list.querySelector(".choices li") && target instanceof Element && target.closest("button, summary, label.check");
  find("#contents").addEventListener("mousedown", (event) => isBelowChoices(event) && event.preventDefault());
  find("#contents").addEventListener("click", (event) => isBelowChoices(event) && find("#points :focus").blur(), true);
}

export function setUpPointRows() {
  keepClicksBelowChoices();
  find("#clear").addEventListener("click", () => inUse().forEach((_, row) => showRow(row, true)));
  watch(["points", "mode"], () => {
    const rows = inUse().length;
    while (list.children.length > rows) list.lastElementChild?.remove();
    while (list.children.length < rows) list.append(makeRow(list.children.length));
    for (let row = 0; row < rows; ++row) showRow(row);
  });
}
