// The profile's roads, drawn from the server's own tiles.

import { call, Refusal } from "./api.js";
import { element, find, freshPen } from "./dom.js";
import { map } from "./map.js";
import { drawNames } from "./road_names.js";
import { drawRoads, drawTraffic, isLive } from "./road_style.js";
import { state, watch } from "./state.js";
import { onTheme } from "./theme.js";
import { countsLiveSpeeds } from "./time.js";

// Twice the usual size, which leaves room for names. So a tile's zoom is one less than the map's.
const TILE_SIZE = 512;
const LEAST_ZOOM_FOR_NAMES = 15;

/**
 * @import {Road, Tile} from "./api.js"
 * @typedef {(pen: CanvasRenderingContext2D, roads: Road[], zoom: number) => void} Painter
 * @typedef {{coords: L.Coords, painter: Painter, request?: Request, error?: string}} Slot
 * @typedef {{controller: AbortController, reply: Promise<Tile>}} Request
 */

/** @type {Map<HTMLElement, Slot>} */
const slots = new Map();

/** Both layers ask for a tile in the same turn of the event loop, and share the request. @type {Map<string, Request>} */
const begun = new Map();

let drawsEvents = false;

/** A closure binds until it ends, however far off the chosen time is. @type {Painter} */
function drawTrafficThen(pen, roads, zoom) {
  const countsSpeeds = countsLiveSpeeds();
  drawTraffic(pen, roads.filter(({ speed, datasource }) => (countsSpeeds || speed === 0) && (drawsEvents || datasource !== "event")), zoom);
}

/** @param {L.Coords} coords */
function requestFor({ x, y, z }) {
  const path = `tile/v1/${encodeURIComponent(state.profile)}/tile(${x},${y},${z - 1}).json`;
  const known = begun.get(path);
  if (known && !known.controller.signal.aborted) return known;
  const controller = new AbortController();
  /** @type {Request} */
  const request = { controller, reply: call(path, { signal: controller.signal }) };
  begun.set(path, request);
  setTimeout(() => begun.delete(path));
  return request;
}

/** @param {HTMLElement} canvas @param {Slot} slot */
async function paint(canvas, slot) {
  const request = requestFor(slot.coords);
  if (slot.request !== request) slot.request?.controller.abort();
  slot.request = request;
  try {
    const tile = await request.reply;
    const roads = tile.roads.map((road) => ({ ...road, line: road.line.map((value) => (value * TILE_SIZE) / tile.extent) }));
    const isBlank = slot.painter === drawTrafficThen && !roads.some(isLive);
    slot.painter(freshPen(/** @type {HTMLCanvasElement} */ (canvas), isBlank ? 1 : TILE_SIZE, isBlank ? 1 : TILE_SIZE), roads, slot.coords.z);
    slot.error = undefined;
  } catch (error) {
    if (request.controller.signal.aborted) return;
    if (!(error instanceof Refusal)) throw error;
    slot.error = `Some roads are not drawn. ${error.message}`;
  }
  find("#map-error").textContent = [...slots.values()].find(({ error }) => error)?.error ?? "";
}

/** @param {string} pane @param {Painter} painter */
function addLayer(pane, painter) {
  class CanvasLayer extends L.GridLayer {
    /** @param {L.Coords} coords @param {L.DoneCallback} done */
    createTile(coords, done) {
      const canvas = element("canvas");
      const slot = { coords, painter };
      slots.set(canvas, slot);
      paint(canvas, slot).then(() => slots.has(canvas) && done(undefined, canvas));
      return canvas;
    }
  }
  new CanvasLayer({ pane, tileSize: TILE_SIZE, updateWhenZooming: false, keepBuffer: 1 })
    .on("tileunload", ({ tile }) => {
      const request = slots.get(tile)?.request;
      slots.delete(tile);
      if (![...slots.values()].some((other) => other.request === request)) request?.controller.abort();
    })
    .addTo(map);
}

/** The old picture stays until the new one is there. @param {{onlyFailed?: boolean}} [which] */
export function repaintRoads({ onlyFailed = false } = {}) {
  for (const [canvas, slot] of slots) if (slot.error || !onlyFailed) paint(canvas, slot);
}

/** Only for want of the events' own marks, which know the chosen time and the vehicle's size. @param {boolean} wanted */
export function drawEventsAsTraffic(wanted) {
  if (wanted === drawsEvents) return;
  drawsEvents = wanted;
  repaintRoads();
}

/** Once the state has a profile. The traffic has a layer of its own, above the routes. */
export function showRoads() {
  addLayer("roads", (pen, roads, zoom) => {
    drawRoads(pen, roads, zoom);
    if (zoom >= LEAST_ZOOM_FOR_NAMES) drawNames(pen, roads, TILE_SIZE);
  });
  addLayer("traffic", drawTrafficThen);
  watch(["profile"], repaintRoads);
  onTheme(() => repaintRoads());
}
