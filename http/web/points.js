// The trip's points, and their pins on the map.

import { find, throttled } from "./dom.js";
import { Handles } from "./handles.js";
import { frame, map, toLatLng } from "./map.js";
import { state, update, watch } from "./state.js";

/** @import {Place} from "./api.js" */

const pins = new Handles();
let isPinMoving = false;

/** For a watcher of the points: whether the change is a drag of a pin, or a push with the arrows. */
export const isMovedByHand = () => isPinMoving;

/** The positions of the points that this mode uses. */
export function inUse() {
  const all = [...state.points.keys()];
  if (state.mode === "route") return all;
  return all.filter((index) => index === 0 || (state.mode === "compare" && index === all.length - 1));
}

/** Null while one is missing. */
export function usedPoints() {
  const points = inUse().map((index) => state.points[index]);
  return points.every((place) => place !== null) ? points : null;
}

/** @param {number} index */
export function describe(index) {
  if (index === 0) return { name: "Start", text: "A", look: "pin start" };
  if (index === state.points.length - 1) return { name: "End", text: "B", look: "pin end" };
  return { name: `Via point ${index}`, text: String(index), look: "pin via" };
}

/** @param {(Place | null)[]} points */
const setPoints = (points) => update({ points, choice: 0 });

/** @param {number} index @param {Place} place */
export const setPoint = (index, place) => setPoints(state.points.with(index, place));

/** The start and the end leave a gap, so that no other point takes their part. @param {number} index */
export function removePoint(index) {
  const isVia = index > 0 && index < state.points.length - 1;
  setPoints(isVia ? state.points.toSpliced(index, 1) : state.points.with(index, null));
}

/** What a click on the map does. @param {Place} place */
export function placePoint(place) {
  const points = usedPoints();
  if (!points) return setPoint(state.points.indexOf(null), place);
  if (state.mode !== "route") return setPoint(inUse()[points.length - 1], place);
  const gap = (/** @type {Place} */ from, /** @type {Place} */ to) => map.distance(toLatLng(from), toLatLng(to));
  const detours = points.slice(1).map((to, leg) => gap(points[leg], place) + gap(place, to) - gap(points[leg], to));
  setPoints(points.toSpliced(detours.indexOf(Math.min(...detours)) + 1, 0, place));
}

export function pointHint() {
  if (!state.points[0]) return "Click the map to place the start.";
  if (state.mode === "reach") return "Drag A, or click to move it.";
  if (!usedPoints()) return "Now click to place the end.";
  return state.mode === "route" ? "Drag a point, or click to add a via point." : "";
}

const followDrag = throttled(setPoint);

function showPins() {
  const handles = inUse().flatMap((index) => {
    const place = state.points[index];
    if (!place) return [];
    const move = (/** @type {Place} */ moved) => {
      followDrag.cancel();
      isPinMoving = true;
      setPoint(index, moved);
      isPinMoving = false;
    };
    const drag = (/** @type {Place} */ moved) => state.mode === "route" && followDrag(index, moved);
    return { ...describe(index), place, move, drag, remove: () => removePoint(index) };
  });
  pins.show(handles);
}

function setUpClear() {
  const button = find("#clear");
  /** @type {(Place | null)[] | null} */
  let cleared = null;
  button.onclick = () => {
    const points = cleared ?? [null, null];
    cleared = cleared || !state.points.some(Boolean) ? null : state.points;
    setPoints(points);
  };
  watch(["points"], () => {
    if (state.points.some(Boolean)) cleared = null;
    button.textContent = cleared ? "Undo" : "Clear";
  });
}

export function setUpPoints() {
  find("#example").onclick = () => {
    setPoints(state.info.example_trip);
    frame(state.info.example_trip);
  };
  find("#swap").onclick = () => setPoints(state.points.toReversed());
  setUpClear();
  watch(["points", "mode"], showPins);
}
