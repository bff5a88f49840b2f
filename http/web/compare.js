// The Compare mode: what each algorithm explored for the trip, and what that cost.

import { ALGORITHMS, drawEdges } from "./algorithms.js";
import { ask, Refusal } from "./api.js";
import { element, find, swatch } from "./dom.js";
import * as format from "./format.js";
import { map, toLatLng } from "./map.js";
import { queryFor } from "./query.js";
import { loadReplay } from "./replay.js";
import { SearchLayer } from "./search_layer.js";
import { state, update, watch } from "./state.js";

/** @import {Exploration, Place, Route, Routes, Search} from "./api.js" */

const MOST_VISITS = 60000;
const SAMPLE_ZOOM = 15;

const drawing = L.layerGroup().addTo(map);
let algorithms = Object.keys(ALGORITHMS);

/** @type {{name: string, box: HTMLInputElement, layers: L.Layer}[]} */
let switches = [];

/** @param {string} colour */
function makeBar(colour) {
  const fill = element("span");
  const figure = element("span", { className: "figure" });
  fill.style.background = colour;
  return {
    nodes: [element("span", { className: "bar" }, fill), figure],
    /** @param {number} share @param {string} text */
    set(share, text) {
      fill.style.width = `${100 * (share || 0)}%`;
      figure.textContent = text;
    },
  };
}

/** @param {Place} place */
function landmark(place) {
  const icon = L.divIcon({ className: "landmark", iconSize: [9, 9], html: element("span") });
  return L.marker(toLatLng(place), { icon, pane: "landmarks", interactive: false, keyboard: false });
}

/** One algorithm's row and layers.
 * @param {Search} search @param {Place[]} landmarks @param {{settled: number, microseconds: number}} most */
function present({ algorithm: name, settled, microseconds, visits }, landmarks, most) {
  const algorithm = ALGORITHMS[name];
  const tree = new SearchLayer(algorithm, visits, algorithms.indexOf(name));
  const box = element("input", { type: "checkbox", value: name });
  box.onchange = () => update({ hide: box.checked ? state.hide.filter((other) => other !== name) : [...state.hide, name] });
  const [work, time] = [makeBar(algorithm.colour), makeBar(algorithm.colour)];
  time.set(microseconds / most.microseconds, format.latency(microseconds));
  const sample = swatch((pen, line) => drawEdges(pen, algorithm, line, SAMPLE_ZOOM));
  const row = element(
    "li",
    {},
    element("label", { className: "check" }, box, element("strong", {}, algorithm.name), sample),
    element("div", { className: "bars" }, ...work.nodes, ...time.nodes),
    element("p", { className: "note" }, algorithm.why),
  );
  /** @param {number} clock */
  const showAt = (clock) => {
    tree.showShare(clock >= settled ? 1 : clock / settled);
    work.set(Math.min(clock, settled) / most.settled, `${format.count(Math.min(clock, settled))} settled`);
  };
  return { name, box, row, showAt, layers: L.layerGroup([tree, ...(name === "alt" ? landmarks.map(landmark) : [])]) };
}

/** @param {Search[]} searches From Dijkstra on. @param {Route} route */
function verdict(searches, route) {
  const [fastest] = searches.toSorted((a, b) => a.microseconds - b.microseconds);
  const gain = searches[0].microseconds / fastest.microseconds;
  const headline =
    gain >= 1.1 && Number.isFinite(gain)
      ? `${ALGORITHMS[fastest.algorithm].name} is ${format.roughly(gain)}× as fast as Dijkstra`
      : "This trip is too short to tell them apart";
  const trip = `${format.duration(route.duration)}, ${format.distance(route.distance)}`;
  return [element("strong", {}, headline), `Each finds a best route: ${trip}.`];
}

/** @param {Search[]} searches */
function caveats(searches) {
  return [
    state.points.length > 2 && "Via points are left out.",
    state.time && "The time is left out.",
    searches.some(({ settled }) => settled > MOST_VISITS) && `A search is drawn with at most ${format.count(MOST_VISITS)} vertices.`,
    !algorithms.includes("alt") && "ALT is missing, because this dataset has no landmarks.",
  ].filter(Boolean);
}

function applySwitches() {
  for (const { name, box, layers } of switches) {
    box.checked = !state.hide.includes(name);
    if (box.checked) drawing.addLayer(layers);
    else drawing.removeLayer(layers);
  }
}

function clear() {
  loadReplay(null);
  drawing.clearLayers();
  switches = [];
  for (const id of ["#verdict", "#searches", "#compare-note"]) find(id).replaceChildren();
}

/** @param {Exploration} exploration @param {Route} route */
function show({ searches, landmarks }, route) {
  const isFirst = switches.length === 0;
  clear();
  const most = {
    settled: Math.max(...searches.map((search) => search.settled)),
    microseconds: Math.max(...searches.map((search) => search.microseconds)),
  };
  const parts = searches.map((search) => present(search, landmarks, most));
  find("#verdict").append(...verdict(searches, route));
  find("#searches").append(...parts.map((part) => part.row));
  find("#compare-note").append(caveats(searches).join(" "));
  L.polyline(route.geometry.coordinates.map(toLatLng), { className: "tether", weight: 2, interactive: false }).addTo(drawing);
  if (isFirst) find("#comparison").scrollIntoView({ block: "nearest" });
  switches = parts;
  applySwitches();
  loadReplay({ total: most.settled, show: (clock) => parts.forEach((part) => part.showAt(clock)) });
}

/** @param {Place[]} points @param {AbortSignal} signal @returns {Promise<Exploration>} */
async function explore(points, signal) {
  try {
    return await ask(queryFor("explore", points, { algorithms, limit: MOST_VISITS }), signal);
  } catch (error) {
    if (!(error instanceof Refusal && error.message.includes("landmarks") && algorithms.includes("alt"))) throw error;
    algorithms = algorithms.filter((name) => name !== "alt");
    return explore(points, signal);
  }
}

export function setUpCompare() {
  watch(["hide"], applySwitches);
  watch(["info"], () => (algorithms = Object.keys(ALGORITHMS)));
}

/** @type {import("./modes.js").Mode} */
export const compareMode = {
  clear,
  async answer(points, signal) {
    /** @type {Routes} */
    const { routes, waypoints } = await ask(queryFor("route", points, { overview: "full", geometries: "geojson" }), signal);
    show(await explore(points, signal), routes[0]);
    return waypoints;
  },
};
