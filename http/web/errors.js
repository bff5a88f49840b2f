// Puts an error next to its cause.

import { Refusal } from "./api.js";
import { find } from "./dom.js";
import { FieldError } from "./query.js";
import { state } from "./state.js";

/** The slots that the last answer has filled. What was typed wrongly has its own, which no answer clears. @type {string[]} */
let answered = [];

/** @param {string} cause Names the element `#cause-error`. @param {string} message Empty to clear it. */
export function showError(cause, message) {
  const slot = document.getElementById(`${cause}-error`);
  if (!slot || slot.textContent === message) return;
  slot.textContent = message;
  document.querySelector(`[aria-describedby="${slot.id}"]`)?.setAttribute("aria-invalid", String(message !== ""));
  if (!message) return;
  slot.closest("details")?.setAttribute("open", "");
  slot.scrollIntoView({ block: "nearest" });
}

/** @param {Refusal} error @returns {[cause: string, message: string][]} */
function causesOf(error) {
  const { code, message, coordinates } = error;
  if (error instanceof FieldError) return [[code, message]];
  if (code === "NoSegment") return coordinates.map((row) => [`road-${row}`, "No road that this vehicle may use is near this point."]);
  if (code === "NoRoute") return [["points", "No route joins these points. Move one, or check the vehicle, the time, the areas and closures."]];
  // The API counts areas from 0.
  if (/\bavoid\b|^Area /.test(message)) return [["areas", message.replace(/^Area (\d+)/, (_, index) => `Area ${Number(index) + 1}`)]];
  const [, mostSeconds] = message.match(/seconds is past the limit of (\d+)/) ?? [];
  if (mostSeconds) return [["minutes", `This server draws up to ${Math.floor(Number(mostSeconds) / 60)} minutes.`]];
  if (state.mode === "reach" && /seconds|contours/.test(message)) return [["minutes", message]];
  if (state.time && /\bclocks\b/.test(message)) return [["time", "The clocks change then, and skip that time or show it twice. Choose another."]];
  return [[state.time && message.includes("local time") ? "time" : "points", message]];
}

/** Replaces the errors of the answer before. @param {unknown} [error] Is thrown again unless it is a Refusal. */
export function explain(error) {
  if (error && !(error instanceof Refusal)) throw error;
  const causes = new Map(error instanceof Refusal ? causesOf(error) : []);
  for (const cause of new Set([...answered, ...causes.keys()])) showError(cause, causes.get(cause) ?? "");
  answered = [...causes.keys()];
}

/** Tells of something that the page has done unasked. @param {string} text Empty to take it back. */
export function notify(text) {
  find("#notice").textContent = text;
  if (text) find("#notice").scrollIntoView({ block: "nearest" });
}
