// The form for the profile, the vehicle's size and the kinds of road to keep off.

import { element, find } from "./dom.js";
import { MEASURES, parseMeasure } from "./query.js";
import { EXCLUSIONS, state, update, watch } from "./state.js";

/** Sizes and the roads to keep off describe one vehicle, so each profile keeps its own. */
function setUpProfile() {
  /** @type {Map<string, Pick<typeof state, "measures" | "hazmat" | "exclude">>} */
  const vehicles = new Map();
  const select = find("#profile", HTMLSelectElement);
  const options = (/** @type {string[]} */ names) => names.map((name) => new Option(name, name));
  select.onchange = () => {
    vehicles.set(state.profile, { measures: state.measures, hazmat: state.hazmat, exclude: state.exclude });
    update({ profile: select.value, choice: 0, measures: {}, hazmat: false, exclude: [], ...vehicles.get(select.value) });
  };
  watch(["info"], () => {
    const { profiles, presets } = state.info;
    select.replaceChildren(...options(profiles));
    if (presets.length > 0) select.append(element("optgroup", { label: "Presets" }, ...options(presets)));
  });
  watch(["info", "profile"], () => (select.value = state.profile));
}

/** @param {[string, {unit: string}]} measure */
function measureField([name, { unit }]) {
  const error = element("p", { id: `${name}-error`, className: "error", role: "alert" });
  const input = element("input", { id: name, inputMode: "decimal", placeholder: "default", autocomplete: "off" });
  input.setAttribute("aria-describedby", error.id);
  input.onchange = () => {
    const measures = { ...state.measures, [name]: input.value.trim() };
    if (measures[name] === "") delete measures[name];
    update({ measures });
  };
  watch(["measures"], () => (input.value = state.measures[name] ?? ""));
  return [element("label", {}, `${name[0].toUpperCase()}${name.slice(1).replace("_", " ")} (${unit})`, input), error];
}

/** @param {[string, string]} exclusion */
function exclusionBox([kind, label]) {
  const box = element("input", { type: "checkbox", value: kind });
  box.onchange = () => update({ exclude: box.checked ? [...state.exclude, kind] : state.exclude.filter((other) => other !== kind) });
  watch(["exclude"], () => (box.checked = state.exclude.includes(kind)));
  return element("label", { className: "check" }, box, label);
}

function summary() {
  const sizes = Object.entries(MEASURES).flatMap(([name, { unit }]) =>
    state.measures[name] ? `${parseMeasure(name, state.measures[name]) || "?"} ${unit}` : [],
  );
  return [...sizes, ...(state.hazmat ? ["hazardous goods"] : []), ...state.exclude.map((kind) => `no ${kind}`)].join(", ");
}

export function setUpVehicle() {
  setUpProfile();
  find("#measures").append(...Object.entries(MEASURES).flatMap(measureField));
  find("#exclusions").append(...Object.entries(EXCLUSIONS).map(exclusionBox));
  const hazmat = find("#hazmat", HTMLInputElement);
  hazmat.onchange = () => update({ hazmat: hazmat.checked });
  watch(["measures", "hazmat", "exclude"], () => {
    hazmat.checked = state.hazmat;
    find("#vehicle-summary").textContent = summary() || "the profile's own";
  });
}
