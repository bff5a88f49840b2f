// The server's replies, and how to ask for them. URLs are relative, so the page works under a proxy's prefix.

/**
 * @typedef {[lon: number, lat: number]} Place
 * @typedef {{bounds: number[], example_trip: Place[], profiles: string[], presets: string[], has_osm_data: boolean,
 *   dataset_version: string, base_map: {url: string, credit: string} | null}} Info
 * @typedef {{location: Place, name: string, distance: number}} Waypoint
 * @typedef {{type: string, modifier?: string, exit?: number, location: Place, bearing_after: number}} Maneuver
 * @typedef {{maneuver: Maneuver, name: string, ref?: string, destinations?: string, rotary_name?: string, mode: string,
 *   distance: number}} Step
 * @typedef {{duration: number, distance: number, geometry: {coordinates: Place[]},
 *   legs: {summary: string, steps: Step[]}[]}} Route
 * @typedef {{waypoints: Waypoint[], routes: Route[]}} Routes
 * @typedef {{algorithm: string, settled: number, microseconds: number, visits: number[][]}} Search
 * @typedef {{landmarks: Place[], searches: Search[]}} Exploration
 * @typedef {{waypoints: Waypoint[],
 *   features: {properties: {seconds: number}, geometry: {coordinates: Place[][][]}}[]}} Isochrone
 * @typedef {{line: number[], speed: number, class: string, name: string, datasource: string}} Road
 * @typedef {{extent: number, roads: Road[]}} Tile
 * @typedef {{traffic_version: number, profiles: {speeds: number, closures: number}[]}} Traffic
 * @typedef {{service: string, profile: string, coordinates: Place[], options: Record<string, unknown>}} Query
 */

export class Refusal extends Error {
  /** @param {{code: string, message: string, coordinates?: number[]}} reply */
  constructor({ code, message, coordinates = [] }) {
    super(message);
    this.code = code;
    this.coordinates = coordinates;
  }
}

/**
 * Throws a Refusal for every failure, and never returns once its signal is aborted.
 * @template Reply
 * @param {string} path
 * @param {RequestInit} [request]
 * @returns {Promise<Reply>}
 */
export async function call(path, request) {
  const response = await fetch(path, request).catch(() => null);
  const reply = await response?.json().catch(() => null);
  request?.signal?.throwIfAborted();
  if (reply?.code === "Ok") return reply;
  if (typeof reply?.message === "string") throw new Refusal(reply);
  const message = response ? `The server's reply (status ${response.status}) is unreadable.` : "The server does not answer.";
  throw new Refusal({ code: "NoReply", message });
}

/**
 * @template Reply
 * @param {Query} query
 * @param {AbortSignal} signal
 * @returns {Promise<Reply>}
 */
export function ask({ service, profile, coordinates, options }, signal) {
  return call(`${service}/v1/${encodeURIComponent(profile)}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ coordinates, ...options }),
    signal,
  });
}
