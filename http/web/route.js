// The Route mode: the routes on the map, their figures, and the steps of the chosen one.

import { ask } from "./api.js";
import { isDrawing } from "./areas.js";
import { element, find, icon } from "./dom.js";
import { notify } from "./errors.js";
import * as format from "./format.js";
import { reveal } from "./handles.js";
import { map, toLatLng } from "./map.js";
import { queryFor, timeOption } from "./query.js";
import { state, update, watch } from "./state.js";
import { arrowOf, lanesOf, wordsOf } from "./steps.js";

/** @import {Route, Routes, Step} from "./api.js" */

const lines = L.layerGroup().addTo(map);
const spot = L.circleMarker([0, 0], { className: "spot", radius: 7, fillOpacity: 1, interactive: false });

/** @type {Route[]} */
let routes = [];
/** The line of the alternative that the user chose. Its number may change with each answer, and it may become the best. */
let followed = "";
let isNewTrip = true;
let isRenumbering = false;

const lineOf = (/** @type {Route} */ route) => String(route.geometry.coordinates);

/** A line with an edge. @param {Route} route @param {L.PolylineOptions & {weight: number}} style */
function routeLine(route, style) {
  const line = route.geometry.coordinates.map(toLatLng);
  const edge = { ...style, className: "edge", weight: style.weight + 3, dashArray: undefined };
  return L.featureGroup([L.polyline(line, edge), L.polyline(line, style)]);
}

/** @param {Route} route @param {number} index */
function card({ duration, distance, legs, arrival, timed_restrictions = [] }, index) {
  const roads = legs.map((leg) => leg.summary).filter(Boolean);
  const passed = [...new Set(timed_restrictions.map(({ name }) => name || "an unnamed road"))];
  const warning = `Passes a timed restriction on ${passed.join(", ")}. Give a time to obey it.`;
  return element(
    "button",
    { className: "route", onclick: () => update({ choice: index }) },
    element("strong", {}, format.duration(duration)),
    element("span", {}, `${format.distance(distance)}${arrival ? `, there at ${arrival.slice(11, 16)}` : ""}`),
    element("small", {}, [index === 0 ? "Best" : "Alternative", ...roads].join(" · ")),
    passed.length > 0 ? element("small", { className: "warning" }, warning) : "",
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
    element("span", {}, wordsOf(step, goal), lanesOf(step)),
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
    routeLine(route, { className: "alternative", weight: 4, dashArray: "7 7" })
      .on("click", (event) => {
        if (isDrawing()) return;
        L.DomEvent.stopPropagation(event);
        update({ choice: index });
      })
      .addTo(lines);
  });
  // It lies on top, and hands its clicks to the map, also where an alternative shares its road.
  if (chosen) routeLine(chosen, { className: "chosen", weight: 6 }).addTo(lines);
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

/** @param {number} choice */
function follow(choice) {
  followed = choice > 0 && routes[choice] ? lineOf(routes[choice]) : "";
}

/** Keeps the route that the user chose, or says that it is gone. @param {Route[]} found */
function keepChoice(found) {
  const wanted = followed ? found.findIndex((route) => lineOf(route) === followed) : isNewTrip ? state.choice : 0;
  const choice = found[wanted] ? wanted : 0;
  isNewTrip = false;
  show(found);
  if (!followed || choice !== wanted) follow(choice);
  isRenumbering = true;
  if (choice !== state.choice) update({ choice });
  isRenumbering = false;
  if (choice !== wanted) notify("The alternative that you chose is no longer among the routes found. This is the best one.");
}

export function setUpRoute() {
  watch(["points", "profile"], () => {
    [followed, isNewTrip] = ["", true];
    notify("");
  });
  watch(["choice"], () => {
    notify("");
    if (!isNewTrip && !isRenumbering) follow(state.choice);
    showChoice();
  });
}

/** @type {import("./modes.js").Mode} */
export const routeMode = {
  clear: () => show([]),
  async answer(points, signal) {
    const options = { steps: true, overview: "full", geometries: "geojson", alternatives: points.length === 2 ? 2 : 0 };
    /** @type {Routes} */
    const reply = await ask(queryFor("route", points, { ...options, ...timeOption("depart_at") }), signal);
    keepChoice(reply.routes);
    return reply.waypoints;
  },
};
