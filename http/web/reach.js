// The Reach mode: isochrones around the start.

import { ask, Refusal } from "./api.js";
import { element, find } from "./dom.js";
import * as format from "./format.js";
import { map, toLatLng } from "./map.js";
import { queryFor, state, update, watch } from "./state.js";

/** @import {Info, Isochrone} from "./api.js" */

const COLOUR = "#0067a5";
const FILL = 0.14;
const ROUND_MINUTES = [1, 2, 3, 5, 10, 20];
// The default contours then span about half of the map, at the pace of a car in town.
const METRES_A_MINUTE = 2000;

const shapes = L.layerGroup().addTo(map);
const input = find("#minutes", HTMLInputElement);

/** The contours overlap, so the nearer ones come out darker. @param {Isochrone["features"]} contours */
function show(contours) {
  shapes.clearLayers();
  const rows = contours.map(({ properties: { seconds }, geometry }, index) => {
    const rings = geometry.coordinates.map((polygon) => polygon.map((ring) => ring.map(toLatLng)));
    L.polygon(rings, { pane: "contours", color: COLOUR, weight: 1.2, fillOpacity: FILL, interactive: false }).addTo(shapes);
    const shade = element("span", { className: "shade" });
    shade.style.background = `color-mix(in srgb, ${COLOUR} ${100 - 100 * (1 - FILL) ** (contours.length - index)}%, white)`;
    return element("li", {}, shade, format.duration(seconds));
  });
  find("#contours").replaceChildren(...rows);
}

function seconds() {
  const minutes = (state.minutes || input.placeholder).split(/[,;\s]+/).filter(Boolean).map(Number);
  if (minutes.length === 0 || !minutes.every((value) => value > 0 && Number.isFinite(value))) {
    throw new Refusal({ code: "InvalidValue", message: "Give minutes above 0, separated by commas, such as 5, 10, 15." });
  }
  return [...new Set(minutes)].sort((a, b) => a - b).map((value) => value * 60);
}

/** @param {Info} info */
export function setUpReach({ bounds: [west, south, east, north] }) {
  const across = map.distance([south, west], [north, east]);
  const step = ROUND_MINUTES.findLast((minutes) => 3 * minutes * METRES_A_MINUTE < across) ?? ROUND_MINUTES[0];
  input.placeholder = [step, 2 * step, 3 * step].join(", ");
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
  leastPoints: 1,
  clear: () => show([]),
  async answer(points, signal) {
    /** @type {Isochrone} */
    const reply = await ask(queryFor("isochrone", points, { seconds: seconds(), reverse: state.reverse }), signal);
    show(reply.features);
    return reply.waypoints;
  },
};
