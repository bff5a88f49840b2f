// From what the user has chosen to a request's options.

import { Refusal } from "./api.js";
import { state } from "./state.js";

/** @import {Place} from "./api.js" */

/** @type {Record<string, Record<string, number | undefined>>} */
const UNITS = { m: { "": 1, m: 1, cm: 0.01, mm: 0.001, ft: 0.3048 }, t: { "": 1, t: 1, kg: 0.001 } };

/** @type {Record<string, {unit: string, example: number, most: number}>} */
export const MEASURES = {
  height: { unit: "m", example: 3.8, most: 10 },
  width: { unit: "m", example: 2.55, most: 10 },
  length: { unit: "m", example: 16.5, most: 150 },
  weight: { unit: "t", example: 7.5, most: 500 },
  axle_load: { unit: "t", example: 11.5, most: 50 },
};

/** What is wrong with one field, which `code` names. */
export class FieldError extends Refusal {}

/** In the measure's own unit, or else NaN. @param {string} name @param {string} text Such as "3,8 m" or "7500 kg". */
export function parseMeasure(name, text) {
  const { unit, most } = MEASURES[name];
  const [, digits = "", typed = ""] = text.toLowerCase().match(/^([\d.,]+)\s*([a-z]*)$/) ?? [];
  const isGrouped = (typed === "kg" || typed === "mm") && /^\d+[.,]\d{3}$/.test(digits);
  const value = Number(digits.replace(/[.,]/, isGrouped ? "" : ".")) * Number(UNITS[unit][typed]);
  return value > 0 && value <= most ? Number(value.toFixed(4)) : NaN;
}

/** Throws a FieldError for a size that is none. */
export function vehicleOptions() {
  const sizes = Object.entries(state.measures).map(([name, text]) => {
    const value = parseMeasure(name, text);
    if (value) return [name, value];
    const { unit, example, most } = MEASURES[name];
    const message = `Give the ${name.replace("_", " ")} in ${unit === "m" ? "metres" : "tonnes"}, such as ${example}, and at most ${most}.`;
    throw new FieldError({ code: name, message });
  });
  return { ...Object.fromEntries(sizes), ...(state.hazmat && { hazmat: true }) };
}

/** Nothing without a time. A map that has no zone takes the browser's. @param {string} name */
export function timeOption(name) {
  if (!state.time) return {};
  if (state.info.timezones.length > 0) return { [name]: state.time };
  const east = -new Date(state.time).getTimezoneOffset();
  return { [name]: `${state.time}${east < 0 ? "-" : "+"}${clockText(Math.abs(east))}` };
}

/** Such as 08:05. @param {number} minutes */
export const clockText = (minutes) => [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, "0")).join(":");

/** @param {string} service @param {Place[]} coordinates @param {Record<string, unknown>} options */
export function queryFor(service, coordinates, options) {
  const limits = {
    ...(state.exclude.length > 0 && { exclude: state.exclude }),
    ...(state.avoid.length > 0 && { avoid: state.avoid.map((ring) => ring.join(";")).join("|") }),
  };
  return { service, profile: state.profile, coordinates, options: { ...vehicleOptions(), ...limits, ...options } };
}
