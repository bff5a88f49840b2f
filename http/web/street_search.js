// Offers the dataset's streets under a field, as its text is typed.

import { call, latestOnly, queryString, Refusal } from "./api.js";
import { element, throttled } from "./dom.js";
import * as format from "./format.js";
import { map, toLatLng, toPlace } from "./map.js";
import { state } from "./state.js";

/** @import {Place, Waypoint} from "./api.js" */

const INTERVAL_MS = 200;
// Before the name, or after it with all that follows. In "B 37" it is a road's number.
const HOUSE_NUMBER = /^\d+\p{L}? |(?<=...) \d.*/gu;

/** @param {string} text @param {AbortSignal} signal */
async function findStreets(text, signal) {
  const whole = text.replace(/[^\p{L}\p{N}]+/gu, " ").trim();
  // A name may hold a number. And a car can stop beside a square that only a walker's roads name.
  for (const name of new Set([whole, whole.replace(HOUSE_NUMBER, "")])) {
    if (!/\p{L}/u.test(name)) continue;
    for (const profile of new Set([state.profile, ...state.info.profiles])) {
      const path = `web/streets/v1/${encodeURIComponent(profile)}/${toPlace(map.getCenter())}?${queryString({ name })}`;
      /** @type {{streets: Waypoint[]}} */
      const { streets } = await call(path, { signal });
      if (streets.length > 0) return streets;
    }
  }
  return [];
}

/** All that tells streets of one name apart. @param {Waypoint} street */
function whereabouts({ location, distance }) {
  const { x, y } = map.project(toLatLng(location), 0).subtract(map.project(map.getCenter(), 0));
  return `${format.distance(distance)} ${format.compass((Math.atan2(x, -y) * 180) / Math.PI)} of map centre`;
}

/** @param {HTMLInputElement} input @param {string} id For the list. @param {(place: Place) => void} choose */
export function offerStreets(input, id, choose) {
  const choices = element("ul", { id, className: "choices", role: "listbox", ariaLabel: "Streets" });
  const nextSignal = latestOnly();
  /** @type {Waypoint[]} */
  let streets = [];
  let active = -1;

  /** Null if a later search has taken over. @returns {Promise<Waypoint[] | null>} */
  async function search() {
    const signal = nextSignal();
    try {
      return await findStreets(input.value, signal);
    } catch (error) {
      if (!signal.aborted && !(error instanceof Refusal)) throw error;
      return signal.aborted ? null : [];
    }
  }

  /** @param {Waypoint[]} found */
  function show(found, position = -1) {
    [streets, active] = [found, position];
    const rows = streets.map((street, index) => {
      const row = element("li", { id: `${id}-${index}`, role: "option", ariaSelected: String(index === active) }, street.name);
      row.append(element("small", {}, whereabouts(street)));
      // The field would lose the focus, and with it this list.
      row.onmousedown = (event) => event.preventDefault();
      row.onclick = () => pick(street);
      return row;
    });
    choices.replaceChildren(...rows);
    input.ariaExpanded = String(rows.length > 0);
    input.setAttribute("aria-activedescendant", rows[active]?.id ?? "");
  }

  const suggest = throttled(async () => {
    const found = await search();
    if (found && document.activeElement === input) show(found);
  }, INTERVAL_MS);

  function close() {
    suggest.cancel();
    show([]);
  }

  /** @param {Waypoint} street */
  function pick({ location }) {
    nextSignal();
    close();
    choose(location);
  }

  Object.assign(input, { role: "combobox", ariaAutoComplete: "list", ariaExpanded: "false", oninput: suggest, onblur: close });
  input.setAttribute("aria-controls", id);
  input.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && streets.length > 0) show(streets, Math.min(Math.max(active + step, 0), streets.length - 1));
    else if (event.key === "Enter" && streets[active]) pick(streets[active]);
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  };

  /** Undefined if there is none, and null if more was typed meanwhile. */
  async function bestStreet() {
    close();
    const found = await search();
    return found && found[0]?.location;
  }
  return { choices, bestStreet };
}
