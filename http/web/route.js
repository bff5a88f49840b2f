// The Route mode: the routes on the map, their figures, and the steps of the chosen one.

import { ask } from "./api.js";
import { element, find, icon } from "./dom.js";
import * as format from "./format.js";
import { reveal } from "./handles.js";
import { map, toLatLng } from "./map.js";
import { queryFor, state, update, watch } from "./state.js";
import { arrowOf, wordsOf } from "./steps.js";

/** @import {Route, Routes, Step} from "./api.js" */

const lines = L.layerGroup().addTo(map);
const spot = L.circleMarker([0, 0], { radius: 7, color: "#1c2733", fillColor: "#fff", fillOpacity: 1, interactive: false });

/** @type {Route[]} */
let routes = [];

/** A line with a white edge. @param {Route} route @param {L.PolylineOptions & {weight: number}} style */
function routeLine(route, style) {
  const line = route.geometry.coordinates.map(toLatLng);
  const edge = { ...style, color: "#fff", weight: style.weight + 3, dashArray: undefined };
  return L.featureGroup([L.polyline(line, edge), L.polyline(line, style)]);
}

/** @param {Route} route @param {number} index */
function card({ duration, distance, legs }, index) {
  const roads = legs.map((leg) => leg.summary).filter(Boolean);
  return element(
    "button",
    { className: "route", onclick: () => update({ choice: index }) },
    element("strong", {}, format.duration(duration)),
    element("span", {}, format.distance(distance)),
    element("small", {}, [index === 0 ? "Best" : "Alternative", ...roads].join(" · ")),
  );
}

/** @param {Step} step @param {string} goal */
function stepRow(step, goal) {
  const position = toLatLng(step.maneuver.location);
  const mark = () => spot.setLatLng(position).addTo(lines);
  const unmark = () => lines.removeLayer(spot);
  const button = element(
    "button",
    { onmouseenter: mark, onfocus: mark, onmouseleave: unmark, onblur: unmark, onclick: () => reveal(position) },
    icon(arrowOf(step)),
    element("span", {}, wordsOf(step, goal)),
    element("small", {}, step.distance > 0 ? format.distance(step.distance) : ""),
  );
  return element("li", {}, button);
}

function showChoice() {
  const chosen = routes[state.choice] ?? routes.at(0);
  lines.clearLayers();
  routes.forEach((route, index) => {
    find("#routes").children[index].ariaPressed = String(route === chosen);
    if (route === chosen) return;
    routeLine(route, { color: "#5d8fb3", weight: 4, dashArray: "7 7", bubblingMouseEvents: false })
      .on("click", () => update({ choice: index }))
      .addTo(lines);
  });
  if (chosen) routeLine(chosen, { color: "#0067a5", weight: 6, interactive: false }).addTo(lines);
  const rows = chosen?.legs.flatMap(({ steps }, leg, legs) =>
    steps.map((step) => stepRow(step, leg === legs.length - 1 ? "B" : `via point ${leg + 1}`)),
  );
  find("#steps").replaceChildren(...(rows ?? []));
}

/** @param {Route[]} found */
function show(found) {
  // Live traffic renews the buttons under a user of the keyboard.
  const list = document.activeElement?.closest("#routes, #steps");
  const buttons = () => [...(list?.querySelectorAll("button") ?? [])];
  const focused = buttons().findIndex((button) => button === document.activeElement);
  routes = found;
  find("#routes").replaceChildren(...routes.map(card));
  showChoice();
  (buttons()[focused] ?? buttons().at(-1))?.focus({ preventScroll: true });
}

watch(["choice"], showChoice);

/** @type {import("./modes.js").Mode} */
export const routeMode = {
  leastPoints: 2,
  clear: () => show([]),
  async answer(points, signal) {
    const options = { steps: true, overview: "full", geometries: "geojson", alternatives: points.length === 2 ? 2 : 0 };
    /** @type {Routes} */
    const reply = await ask(queryFor("route", points, options), signal);
    show(reply.routes);
    return reply.waypoints;
  },
};
