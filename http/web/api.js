// The server's replies, and how to ask for them. URLs are relative, so the page works under a proxy's prefix.

import { persist } from "./connection.js";

/**
 * @typedef {[lon: number, lat: number]} Place
 * @typedef {{bounds: number[], example_trip: Place[], profiles: string[], presets: string[], has_osm_data: boolean,
 *   dataset_version: string, traffic_version: number, timezones: string[], base_map: {url: string, credit: string} | null}} Info
 * @typedef {{location: Place, name: string, distance: number}} Waypoint
 * @typedef {{type: string, modifier?: string, exit?: number, location: Place, bearing_after: number}} Maneuver
 * @typedef {{maneuver: Maneuver, name: string, ref?: string, destinations?: string, rotary_name?: string, mode: string,
 *   distance: number, intersections: {lanes?: Lane[]}[]}} Step
 * @typedef {{indications: string[], valid: boolean}} Lane
 * @typedef {{key: string, value: string, hours: string, condition: string, name: string, way: number}} TimedTag
 * @typedef {{duration: number, distance: number, geometry: {coordinates: Place[]}, arrival?: string,
 *   timed_restrictions?: TimedTag[], legs: {summary: string, steps: Step[]}[]}} Route
 * @typedef {{waypoints: Waypoint[], routes: Route[]}} Routes
 * @typedef {{algorithm: string, settled: number, microseconds: number, visits: number[][]}} Search
 * @typedef {{landmarks: Place[], searches: Search[]}} Exploration
 * @typedef {{waypoints: Waypoint[],
 *   features: {properties: {seconds: number}, geometry: {coordinates: Place[][][]}}[]}} Isochrone
 * @typedef {{line: number[], speed: number, class: string, name: string, datasource: string}} Road
 * @typedef {{extent: number, roads: Road[]}} Tile
 * @typedef {{profiles: {speeds: number, closed_ways: number}[]}} Traffic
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
 * Throws a Refusal if the server refuses, and never returns once its signal is aborted.
 * @template Reply
 * @param {string} path
 * @param {RequestInit} [request]
 * @param {number[]} [timeouts]
 * @returns {Promise<Reply>}
 */
export async function call(path, request = {}, timeouts) {
  const reply = await persist(path, request, timeouts);
  if (typeof reply.message === "string") throw new Refusal(reply);
  return reply;
}

/** Options for a URL. The server takes no + for a space. @param {Record<string, unknown>} options */
export const queryString = (options) =>
  Object.entries(options)
    .map(([name, value]) => `${name}=${encodeURIComponent(String(value))}`)
    .join("&");

/** Gives a function whose every call aborts the signal that it gave before, so that no late reply replaces a newer one. */
export function latestOnly() {
  let latest = new AbortController();
  return () => {
    latest.abort();
    return (latest = new AbortController()).signal;
  };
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
