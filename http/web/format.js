// Figures in words.

/** @param {number} value */
export const count = (value) => Math.round(value).toLocaleString("en");

/** @param {number} value */
export const roughly = (value) => value.toLocaleString("en", { maximumSignificantDigits: value < 100 ? 2 : 3 });

/** @param {number} value @param {string} noun */
export const plural = (value, noun) => `${count(value)} ${noun}${value === 1 ? "" : "s"}`;

/** @param {number} metres */
export const distance = (metres) => (metres < 999.5 ? `${count(metres)} m` : `${(metres / 1000).toFixed(1)} km`);

const COMPASS = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];

/** @param {number} degrees Clockwise from north, and -360 or more. */
export const compass = (degrees) => COMPASS[Math.round(degrees / 45 + 8) % 8];

/** @param {number} microseconds */
export const latency = (microseconds) =>
  microseconds < 999.5 ? `${roughly(microseconds)} µs` : `${roughly(microseconds / 1000)} ms`;

/** @param {number} exact In seconds. */
export function duration(exact) {
  const seconds = Math.round(exact);
  const minutes = Math.round(exact / 60);
  if (seconds < 60) return `${seconds} s`;
  if (seconds < 600 && seconds % 60 > 0) return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
