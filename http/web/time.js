// The departure time: a day, and a slider over it.

import { find, throttled } from "./dom.js";
import { clockText } from "./query.js";
import { state, update, watch } from "./state.js";

const box = find("#has-time", HTMLInputElement);
const day = find("#day", HTMLInputElement);
const slider = find("#minute", HTMLInputElement);

/** By the map's clocks, to the slider's step. */
function now() {
  const options = { timeZone: state.info.timezones[0], dateStyle: "short", timeStyle: "short" };
  const [date, clock] = new Date().toLocaleString("sv", /** @type {Intl.DateTimeFormatOptions} */ (options)).split(" ");
  return `${date}T${clock.slice(0, 4)}${Number(clock[4]) < 5 ? 0 : 5}`;
}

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
  const choose = () => day.value && day.validity.valid && update({ time: `${day.value}T${clockText(slider.valueAsNumber)}` });
  box.onchange = () => update({ time: box.checked ? now() : "" });
  day.onchange = choose;
  slider.oninput = throttled(choose);
  watch(["time"], show);
}
