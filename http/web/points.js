// The trip's points, as pins on the map and as rows in the panel.

import { element, find, removeButton } from "./dom.js";
import { showError } from "./errors.js";
import * as format from "./format.js";
import { Handles, reveal } from "./handles.js";
import { frame, map, toLatLng } from "./map.js";
import { parsePlace, state, update, watch } from "./state.js";

/** @import {Info, Place, Waypoint} from "./api.js" */

const DRAG_INTERVAL_MS = 80;
const FAR_FROM_ROAD_M = 200;

const list = find("#points");
const pins = new Handles();
const tethers = L.layerGroup().addTo(map);
let lastDrag = 0;
let dragTimer = 0;

/** The positions of the points that this mode uses. */
function inUse() {
  const all = [...state.points.keys()];
  if (state.mode === "route") return all;
  return all.filter((index) => index === 0 || (state.mode === "compare" && index === all.length - 1));
}

export const usedPoints = () => inUse().map((index) => state.points[index]);

/** @param {number} index */
function describe(index) {
  if (index === 0) return { name: "Start", text: "A", look: "pin start" };
  if (index >= state.points.length - 1) return { name: "End", text: "B", look: "pin end" };
  return { name: `Via point ${index}`, text: String(index), look: "pin via" };
}

/** @param {number} index @param {number} removed @param {Place[]} added */
const splice = (index, removed, ...added) => update({ points: state.points.toSpliced(index, removed, ...added), choice: 0 });

/** What a click on the map does. @param {Place} place */
export function placePoint(place) {
  const { mode, points } = state;
  if (mode === "reach") return splice(0, 1, place);
  if (points.length < 2) return splice(points.length, 0, place);
  if (mode === "compare") return splice(points.length - 1, 1, place);
  const gap = (/** @type {Place} */ from, /** @type {Place} */ to) => map.distance(toLatLng(from), toLatLng(to));
  const detours = points.slice(1).map((to, leg) => gap(points[leg], place) + gap(place, to) - gap(points[leg], to));
  splice(detours.indexOf(Math.min(...detours)) + 1, 0, place);
}

export function pointHint() {
  if (state.points.length === 0) return "Click the map to place the start.";
  if (state.mode === "reach") return "Drag A, or click to move it.";
  if (state.points.length === 1) return "Now click to place the end.";
  return state.mode === "route" ? "Drag a point, or click to add a via point." : "";
}

/** Says where the points met the roads. @param {Waypoint[]} waypoints One for each point in use, or none. */
export function showWaypoints(waypoints) {
  tethers.clearLayers();
  const points = usedPoints();
  list.querySelectorAll(".street").forEach((street, row) => {
    const waypoint = waypoints[row];
    const isFar = waypoint?.distance > FAR_FROM_ROAD_M;
    street.textContent = isFar ? `Moved ${format.distance(waypoint.distance)} to a road.` : (waypoint?.name ?? "");
    street.classList.toggle("error", isFar);
    if (!waypoint) return;
    const line = [points[row], waypoint.location].map(toLatLng);
    L.polyline(line, { color: "#1c2733", weight: 2, dashArray: "1 5", interactive: false }).addTo(tethers);
  });
}

/** @param {number} row */
function makeRow(row) {
  const index = () => inUse()[row] ?? state.points.length;
  const error = element("p", { id: `point-${row}-error`, className: "error", role: "alert" });
  const input = element("input", { autocomplete: "off", spellcheck: false });
  input.setAttribute("aria-describedby", error.id);
  input.onchange = () => {
    const place = parsePlace(input.value);
    if (!place) return showError(`point-${row}`, "Give a longitude and a latitude in degrees, such as 24.944, 60.166.");
    splice(index(), 1, place);
    reveal(toLatLng(place));
  };
  const remove = removeButton("Remove this point", () => {
    find("#points input").focus({ preventScroll: true });
    splice(index(), 1);
  });
  return element("li", {}, element("span", { ariaHidden: "true" }), input, element("span", { className: "street" }), remove, error);
}

function showRows() {
  const indices = inUse();
  const rows = Math.max(indices.length, state.mode === "reach" ? 1 : 2);
  while (list.children.length > rows) list.lastElementChild?.remove();
  while (list.children.length < rows) list.append(makeRow(list.children.length));
  [...list.children].forEach(({ children: [badge, input, , remove] }, row) => {
    const { name, text, look } = describe(indices[row] ?? row);
    const place = state.points[indices[row]];
    Object.assign(badge, { className: look, textContent: text });
    Object.assign(input, { ariaLabel: name, value: place?.map((degrees) => degrees.toFixed(5)).join(", ") ?? "" });
    // An end without a start would become the start.
    const readOnly = row > indices.length;
    Object.assign(input, { readOnly, placeholder: readOnly ? "first give the start" : "longitude, latitude" });
    Object.assign(remove, { disabled: !place });
  });
}

/** @param {number} index @param {Place} place */
function movePoint(index, place) {
  clearTimeout(dragTimer);
  lastDrag = performance.now();
  splice(index, 1, place);
}

/** Skips places on the way, but never the one where the pin rests. @param {number} index @param {Place} place */
function followDrag(index, place) {
  if (state.mode !== "route") return;
  clearTimeout(dragTimer);
  dragTimer = setTimeout(() => movePoint(index, place), lastDrag + DRAG_INTERVAL_MS - performance.now());
}

function showPins() {
  pins.show(
    inUse().map((index) => ({
      ...describe(index),
      place: state.points[index],
      move: (place) => movePoint(index, place),
      drag: (place) => followDrag(index, place),
      remove: () => splice(index, 1),
    })),
  );
}

/** @param {Info} info */
export function setUpPoints({ example_trip }) {
  find("#example").onclick = () => {
    update({ points: example_trip, choice: 0 });
    frame(example_trip);
  };
  find("#swap").onclick = () => update({ points: state.points.toReversed(), choice: 0 });
  find("#clear").onclick = () => update({ points: [], choice: 0 });
  watch(["points", "mode"], () => {
    showRows();
    showPins();
  });
}
