// The map itself: its view, its layers' order, and clicks by mouse, finger or keyboard.

import { find, prefersStillness } from "./dom.js";
import { state, update, watch } from "./state.js";

/** @import {Info, Place} from "./api.js" */

const animates = !prefersStillness();

export const map = L.map("map", {
  attributionControl: false,
  doubleClickZoom: false,
  keyboardPanDelta: 40,
  maxZoom: 20,
  minZoom: 2,
  tap: false,
  zoomControl: false,
  zoomSnap: 0.25,
  fadeAnimation: false,
  inertia: animates,
  zoomAnimation: animates,
});

// Leaflet has its tiles at 200, its lines at 400 and its markers at 600.
for (const [name, height] of Object.entries({ roads: 250, contours: 300, searches: 350, rules: 410, traffic: 420, shortcuts: 450, landmarks: 500 })) {
  map.createPane(name).style.zIndex = String(height);
}

const NEAR_M = 100_000;

let middleLon = 0;

/** On the dataset's side of the antimeridian. @param {number[]} place */
export const toLatLng = ([lon, lat]) => L.latLng(lat, lon + 360 * Math.round((middleLon - lon) / 360));

/** @param {L.LatLng} position @returns {Place} */
export function toPlace(position) {
  const { lng, lat } = position.wrap();
  return [Number(lng.toFixed(6)), Number(lat.toFixed(6))];
}

/** @param {number[][]} places @param {number} share Of the map, to be left free on each side. */
export function frame(places, share = 0.25) {
  const margin = Math.min(map.getSize().x, map.getSize().y) * share;
  map.fitBounds(L.latLngBounds(places.map(toLatLng)), { padding: [margin, margin], maxZoom: 17, animate: false });
}

/** The corners of where nearly all roads are. */
export function datasetCorners() {
  const [west, south, east, north] = state.info.bounds;
  return [
    [west, south],
    [east, north],
  ];
}

/** Generously, since the corners leave outlying roads out. @param {number[]} place */
export function isOnMap(place) {
  const bounds = L.latLngBounds(datasetCorners().map(toLatLng));
  return bounds.pad(1).contains(toLatLng(place)) || map.distance(bounds.getCenter(), toLatLng(place)) < NEAR_M;
}

/** Whether it fits the map only with the latitude first. @param {Place} place */
export const isSwapped = (place) => !isOnMap(place) && Math.abs(place[0]) <= 90 && isOnMap(place.toReversed());

const placedPoints = () => state.points.filter((place) => place !== null);

/** A link's view was made for its sender's screen. */
export function framePointsUnlessSeen() {
  const isSmall = matchMedia("(max-width: 900px), (max-height: 600px)").matches;
  if (isSmall && !placedPoints().every((place) => map.getBounds().pad(-0.05).contains(toLatLng(place)))) frame(placedPoints(), 0.2);
}

/** @param {(place: Place) => void} react */
export function onPick(react) {
  map.on("click", (/** @type {L.LeafletMouseEvent} */ event) => react(toPlace(event.latlng)));
  map.getContainer().addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target === map.getContainer()) react(toPlace(map.getCenter()));
  });
}

/** @type {L.TileLayer | undefined} */
let baseLayer;

/** @param {Info["base_map"]} baseMap */
function offerBaseMap(baseMap) {
  const box = find("#base-map input", HTMLInputElement);
  const note = find("#base-map-credit");
  const { url, credit } = baseMap ?? { url: "", credit: "" };
  baseLayer?.remove();
  const layer = (baseLayer = L.tileLayer(url, { maxZoom: map.getMaxZoom(), maxNativeZoom: 18 }));
  layer.on("tileerror", () => map.hasLayer(layer) && note.replaceChildren(`${credit} (does not load)`));
  find("#base-map").hidden = !baseMap;
  box.checked &&= Boolean(baseMap);
  const show = () => {
    if (box.checked) layer.addTo(map);
    else layer.remove();
    note.textContent = box.checked ? credit : "";
    document.body.classList.toggle("has-base-map", box.checked);
  };
  (box.onchange = show)();
}

export function setUpMap() {
  L.control.zoom({ position: "topright" }).addTo(map);
  watch(["info"], () => {
    middleLon = (state.info.bounds[0] + state.info.bounds[2]) / 2;
    find("#osm-credit").hidden = !state.info.has_osm_data;
    offerBaseMap(state.info.base_map);
  });

  let shown = state.view;
  map.on("moveend", () => update({ view: (shown = [map.getZoom(), ...toPlace(map.getCenter())]) }));
  watch(["view"], () => {
    if (!state.view && placedPoints().length > 1) frame(placedPoints());
    else if (!state.view) frame([...datasetCorners(), ...placedPoints()], 0.02);
    else if (state.view !== shown) map.setView(toLatLng(state.view.slice(1)), state.view[0], { animate: false });
  });
  new ResizeObserver(() => map.invalidateSize()).observe(map.getContainer());
}
