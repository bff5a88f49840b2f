// What the user has chosen. Everything on the page follows from it.

/** @import {Info, Place} from "./api.js" */

/**
 * @typedef {object} State
 * @property {Info} info The one part that comes from the server.
 * @property {string} mode One of MODES.
 * @property {string} profile
 * @property {(Place | null)[]} points The start, any via points, and the end. Only those two may be missing.
 * @property {Record<string, string>} measures As typed.
 * @property {boolean} hazmat
 * @property {string[]} exclude
 * @property {Place[][]} avoid
 * @property {string} time Local, such as 2030-05-07T08:00. Empty for none.
 * @property {number} choice Which of the routes is shown.
 * @property {string[]} hide The algorithms that are switched off.
 * @property {string} minutes As typed.
 * @property {boolean} reverse Whether the isochrone is of trips to the point.
 * @property {[zoom: number, lon: number, lat: number] | null} view
 */

export const MODES = ["route", "compare", "reach"];
export const EXCLUSIONS = { toll: "Tolls", motorway: "Motorways", ferry: "Ferries", tunnel: "Tunnels", unpaved: "Unpaved" };

/** @returns {Omit<State, "info">} */
export const blankState = () => ({
  mode: "route",
  profile: "",
  points: [null, null],
  measures: {},
  hazmat: false,
  exclude: [],
  avoid: [],
  time: "",
  choice: 0,
  hide: [],
  minutes: "",
  reverse: false,
  view: null,
});

export const state = /** @type {Readonly<State>} */ (blankState());

/** @type {{keys: (keyof State)[], react: () => void}[]} */
const watchers = [];

/** Calls `react` after each update of one of the keys. @param {(keyof State)[]} keys @param {() => void} react */
export function watch(keys, react) {
  watchers.push({ keys, react });
}

/** @param {Partial<State>} changes */
export function update(changes) {
  Object.assign(state, changes);
  for (const { keys, react } of watchers) if (keys.some((key) => key in changes)) react();
}

/** @param {string} text `lon,lat`, unless only the other order is on Earth. @returns {Place | null} */
export function parsePlace(text) {
  const [, lon, lat] = (text.match(/^[\s(]*(-?[\d.]+)\s*[,\s]\s*(-?[\d.]+)[\s)]*$/) ?? []).map(Number);
  if (Math.abs(lon) <= 180 && Math.abs(lat) <= 90) return [lon, lat];
  return Math.abs(lon) <= 90 && Math.abs(lat) <= 180 ? [lat, lon] : null;
}
