// The departure time: a day, and a slider over it.

import { find, throttled } from "./dom.js";
import { clockText } from "./query.js";
import { state, update, watch } from "./state.js";

const box = find("#has-time", HTMLInputElement);
const day = find("#day", HTMLInputElement);
const slider = find("#minute", HTMLInputElement);

// The engine lets live speeds fade out over this time, both before now and after.
const LIVE_SPAN_MS = 3_600_000;

/** By the map's clocks, to the slider's step. */
function now() {
  const options = { timeZone: state.info.timezones[0], dateStyle: "short", timeStyle: "short" };
  const [date, clock] = new Date().toLocaleString("sv", /** @type {Intl.DateTimeFormatOptions} */ (options)).split(" ");
  return `${date}T${clock.slice(0, 4)}${Number(clock[4]) < 5 ? 0 : 5}`;
}

/** Empty without one. A comparison leaves it out. */
export const timeInUse = () => (state.mode === "compare" ? "" : state.time);

export const countsLiveSpeeds = () => !timeInUse() || Math.abs(Date.parse(`${state.time}Z`) - Date.parse(`${now()}Z`)) <= LIVE_SPAN_MS;

function show() {
  const [date, clock] = (state.time || now()).split("T");
  box.checked = state.time !== "";
  find("#time-fields").hidden = !box.checked;
  if (day.value !== date) day.value = date;
  slider.valueAsNumber = 60 * Number(clock.slice(0, 2)) + Number(clock.slice(3));
  const weekday = new Date(`${date}T12:00`).toLocaleDateString("en", { weekday: "long" });
  find("#time-text").textContent = slider.ariaValueText = box.checked ? `${weekday} ${clock}` : "no particular time";
}

export function setUpTime() {
  const hasDay = () => day.value !== "" && day.validity.valid;
  // The slider puts the last whole day back in place of an incomplete one.
  const choose = () => update({ time: `${hasDay() ? day.value : state.time.slice(0, 10)}T${clockText(slider.valueAsNumber)}` });
  box.onchange = () => update({ time: box.checked ? now() : "" });
  day.onchange = () => hasDay() && choose();
  slider.oninput = throttled(() => state.time && choose());
  watch(["time"], show);
}
