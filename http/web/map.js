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

// Between Leaflet's tiles at 200 and its lines at 400.
for (const [name, height] of Object.entries({ roads: 250, contours: 300, searches: 350, shortcuts: 450, landmarks: 500 })) {
  map.createPane(name).style.zIndex = String(height);
}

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

/** @param {(place: Place) => void} react */
export function onPick(react) {
  map.on("click", (/** @type {L.LeafletMouseEvent} */ event) => react(toPlace(event.latlng)));
  map.getContainer().addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target === map.getContainer()) react(toPlace(map.getCenter()));
  });
}

/** @param {NonNullable<Info["base_map"]>} baseMap */
function offerBaseMap({ url, credit }) {
  const layer = L.tileLayer(url, { maxZoom: map.getMaxZoom(), maxNativeZoom: 18 });
  const box = find("#base-map input", HTMLInputElement);
  const note = find("#base-map-credit");
  layer.on("tileerror", () => map.hasLayer(layer) && note.replaceChildren(`${credit} (does not load)`));
  find("#base-map").hidden = false;
  box.onchange = () => {
    if (box.checked) layer.addTo(map);
    else layer.remove();
    note.textContent = box.checked ? credit : "";
    document.body.classList.toggle("has-base-map", box.checked);
  };
}

/** @param {Info} info */
export function setUpMap({ bounds: [west, south, east, north], base_map, has_osm_data }) {
  middleLon = (west + east) / 2;
  L.control.zoom({ position: "topright" }).addTo(map);
  find("#osm-credit").hidden = !has_osm_data;
  if (base_map) offerBaseMap(base_map);

  const corners = [
    [west, south],
    [east, north],
  ];
  frame(corners, 0.02);
  let shown = state.view;
  map.on("moveend", () => update({ view: (shown = [map.getZoom(), ...toPlace(map.getCenter())]) }));
  watch(["view"], () => {
    if (!state.view && state.points.length > 1) frame(state.points);
    else if (!state.view) frame(corners, 0.02);
    else if (state.view !== shown) map.setView(toLatLng(state.view.slice(1)), state.view[0], { animate: false });
  });
  new ResizeObserver(() => map.invalidateSize()).observe(map.getContainer());
}
