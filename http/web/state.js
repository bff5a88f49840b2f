// What the user has chosen. Everything on the page follows from it.

/** @import {Place} from "./api.js" */

/**
 * @typedef {object} State
 * @property {string} mode One of MODES.
 * @property {string} profile
 * @property {Place[]} points
 * @property {Record<string, string>} measures As typed: the server judges them.
 * @property {boolean} hazmat
 * @property {string[]} exclude
 * @property {Place[][]} avoid
 * @property {number} choice Which of the routes is shown.
 * @property {string[]} hide The algorithms that are switched off.
 * @property {string} minutes As typed.
 * @property {boolean} reverse Whether the isochrone is of trips to the point.
 * @property {[zoom: number, lon: number, lat: number] | null} view
 */

export const MODES = ["route", "compare", "reach"];
export const MEASURES = { height: "m", width: "m", length: "m", weight: "t", axle_load: "t" };
export const EXCLUSIONS = { toll: "Tolls", motorway: "Motorways", ferry: "Ferries", tunnel: "Tunnels", unpaved: "Unpaved" };

/** @returns {State} */
export const blankState = () => ({
  mode: "route",
  profile: "",
  points: [],
  measures: {},
  hazmat: false,
  exclude: [],
  avoid: [],
  choice: 0,
  hide: [],
  minutes: "",
  reverse: false,
  view: null,
});

/** @type {Readonly<State>} */
export const state = blankState();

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

/** @param {string} service @param {Place[]} coordinates @param {Record<string, unknown>} options */
export function queryFor(service, coordinates, options) {
  const vehicle = {
    ...state.measures,
    ...(state.hazmat && { hazmat: true }),
    ...(state.exclude.length > 0 && { exclude: state.exclude }),
    ...(state.avoid.length > 0 && { avoid: state.avoid.map((ring) => ring.join(";")).join("|") }),
  };
  return { service, profile: state.profile, coordinates, options: { ...vehicle, ...options } };
}

/** @param {string} text `lon,lat` @returns {Place | null} */
export function parsePlace(text) {
  const [, lon, lat] = (text.match(/^\s*(-?[\d.]+)\s*[,\s]\s*(-?[\d.]+)\s*$/) ?? []).map(Number);
  return Math.abs(lon) <= 180 && Math.abs(lat) <= 90 ? [lon, lat] : null;
}
