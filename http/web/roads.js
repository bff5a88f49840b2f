// The profile's roads, drawn from the server's own tiles.

import { call, Refusal } from "./api.js";
import { element, find, freshPen } from "./dom.js";
import { map } from "./map.js";
import { drawNames } from "./road_names.js";
import { drawRoads, drawTraffic } from "./road_style.js";
import { state, watch } from "./state.js";

// Twice the usual size, which leaves room for names. So a tile's zoom is one less than the map's.
const TILE_SIZE = 512;
const LEAST_ZOOM_FOR_NAMES = 15;

/** @typedef {{coords: L.Coords, request?: AbortController, error?: string}} Slot */

/** @type {Map<HTMLElement, Slot>} */
const slots = new Map();

/** @param {HTMLElement} canvas @param {Slot} slot */
async function paint(canvas, slot) {
  slot.request?.abort();
  const { signal } = (slot.request = new AbortController());
  const { x, y, z } = slot.coords;
  try {
    /** @type {import("./api.js").Tile} */
    const tile = await call(`tile/v1/${encodeURIComponent(state.profile)}/tile(${x},${y},${z - 1}).json`, { signal });
    const roads = tile.roads.map((road) => ({ ...road, line: road.line.map((value) => (value * TILE_SIZE) / tile.extent) }));
    const pen = freshPen(/** @type {HTMLCanvasElement} */ (canvas), TILE_SIZE, TILE_SIZE);
    drawRoads(pen, roads, z);
    drawTraffic(pen, roads, z);
    if (z >= LEAST_ZOOM_FOR_NAMES) drawNames(pen, roads, TILE_SIZE);
    slot.error = undefined;
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof Refusal)) throw error;
    slot.error = `Some roads are not drawn. ${error.message}`;
  }
  find("#map-error").textContent = [...slots.values()].find(({ error }) => error)?.error ?? "";
}

class RoadLayer extends L.GridLayer {
  /** @param {L.Coords} coords @param {L.DoneCallback} done */
  createTile(coords, done) {
    const canvas = element("canvas");
    const slot = { coords };
    slots.set(canvas, slot);
    paint(canvas, slot).then(() => slots.has(canvas) && done(undefined, canvas));
    return canvas;
  }
}

/** The old picture stays until the new one is there. @param {{onlyFailed?: boolean}} [which] */
export function repaintRoads({ onlyFailed = false } = {}) {
  for (const [canvas, slot] of slots) if (slot.error || !onlyFailed) paint(canvas, slot);
}

/** Once the state has a profile. */
export function showRoads() {
  new RoadLayer({ pane: "roads", tileSize: TILE_SIZE, updateWhenZooming: false, keepBuffer: 1 })
    .on("tileunload", ({ tile }) => {
      slots.get(tile)?.request?.abort();
      slots.delete(tile);
    })
    .addTo(map);
  watch(["profile"], repaintRoads);
}
