// The Reach mode: isochrones around the start.

import { ask } from "./api.js";
import { element, find } from "./dom.js";
import { datasetCorners, frame, map, toLatLng } from "./map.js";
import { isMovedByHand } from "./points.js";
import { FieldError, queryFor, timeOption } from "./query.js";
import { state, update, watch } from "./state.js";

/** @import {Isochrone} from "./api.js" */

const FILL = 0.14;
const ROUND_MINUTES = [1, 2, 3, 5, 10, 20];
// The default contours then span about half of the map, at the pace of a car in town.
const METRES_A_MINUTE = 2000;

const LEAST_SHARE = 0.35;

// The map stays where it is while the pin is dragged or the time slides.
let wantsFrame = true;

const shapes = L.layerGroup().addTo(map);
const input = find("#minutes", HTMLInputElement);

/** The contours overlap, so the nearer ones come out darker. @param {Isochrone["features"]} contours */
function show(contours) {
  shapes.clearLayers();
  const rows = contours.map(({ properties: { seconds }, geometry }, index) => {
    const rings = geometry.coordinates.map((polygon) => polygon.map((ring) => ring.map(toLatLng)));
    L.polygon(rings, { pane: "contours", className: "contour", weight: 1.2, fillOpacity: FILL, interactive: false }).addTo(shapes);
    const shade = element("span", { className: "shade" });
    shade.style.background = `color-mix(in srgb, var(--accent) ${100 - 100 * (1 - FILL) ** (contours.length - index)}%, var(--ground))`;
    return element("li", {}, shade, `${Number((seconds / 60).toFixed(2))} min`);
  });
  find("#contours").replaceChildren(...rows);
}

/** Unless they already fill a good part of the map, and fit it. @param {Isochrone["features"]} contours */
function frameContours(contours) {
  const places = contours.flatMap(({ geometry }) => geometry.coordinates.flatMap(([outline]) => outline));
  if (places.length === 0) return;
  const bounds = L.latLngBounds(places.map(toLatLng));
  const size = map.project(bounds.getSouthEast(), map.getZoom()).subtract(map.project(bounds.getNorthWest(), map.getZoom()));
  const share = Math.max(size.x / map.getSize().x, size.y / map.getSize().y);
  if (share < LEAST_SHARE || share > 1 || !map.getBounds().intersects(bounds)) frame(places, 0.08);
}

function seconds() {
  const minutes = (state.minutes || input.placeholder).replace(/min(ute)?s?/gi, " ").split(/[,;\s]+/).filter(Boolean).map(Number);
  if (minutes.length === 0 || !minutes.every((value) => value > 0 && Number.isFinite(value))) {
    throw new FieldError({ code: "minutes", message: "Give minutes above 0, separated by commas, such as 5, 10, 15." });
  }
  return [...new Set(minutes)].sort((a, b) => a - b).map((value) => value * 60);
}

export function setUpReach() {
  watch(["info"], () => {
    const [southWest, northEast] = datasetCorners().map(toLatLng);
    const across = map.distance(southWest, northEast);
    const step = ROUND_MINUTES.findLast((minutes) => 3 * minutes * METRES_A_MINUTE < across) ?? ROUND_MINUTES[0];
    input.placeholder = [step, 2 * step, 3 * step].join(", ");
  });
  watch(["mode", "profile", "minutes"], () => (wantsFrame = true));
  watch(["points"], () => (wantsFrame ||= !isMovedByHand()));
  input.onchange = () => update({ minutes: input.value.trim() });
  const direction = find("#direction", HTMLSelectElement);
  direction.onchange = () => update({ reverse: direction.value === "to" });
  watch(["minutes", "reverse"], () => {
    input.value = state.minutes;
    direction.value = state.reverse ? "to" : "from";
  });
}

/** @type {import("./modes.js").Mode} */
export const reachMode = {
  clear: () => show([]),
  async answer(points, signal) {
    const options = { seconds: seconds(), reverse: state.reverse, ...timeOption(state.reverse ? "arrive_by" : "depart_at") };
    /** @type {Isochrone} */
    const reply = await ask(queryFor("isochrone", points, options), signal);
    show(reply.features);
    if (wantsFrame) frameContours(reply.features);
    wantsFrame = false;
    return reply.waypoints;
  },
};
