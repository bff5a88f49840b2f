// Areas to avoid: drawing one corner by corner, and changing those that are there.

import { element, find, isPhone, removeButton } from "./dom.js";
import * as format from "./format.js";
import { Handles } from "./handles.js";
import { map, toLatLng } from "./map.js";
import { pointHint, usedPoints } from "./points.js";
import { state, update, watch } from "./state.js";

/** @import {Place} from "./api.js" */

const STYLE = { color: "#b84a00", weight: 2, dashArray: "6 5", fillColor: "#d55e00", fillOpacity: 0.16, interactive: false };

const outlines = L.layerGroup().addTo(map);
const corners = new Handles();

/** The area that is being drawn. @type {Place[] | null} */
let sketch = null;

export const isDrawing = () => sketch !== null;

/** @param {Place} place */
export const addCorner = (place) => setSketch([...(sketch ?? []), place]);

/** @param {Place[] | null} ring */
function setSketch(ring) {
  sketch = ring;
  show();
}

/** @param {number} area Past the last one, the sketch. @param {Place[]} ring */
function setRing(area, ring) {
  if (area === state.avoid.length) setSketch(ring);
  else update({ avoid: ring.length >= 3 ? state.avoid.with(area, ring) : state.avoid.toSpliced(area, 1) });
}

/** @param {boolean} keeps */
function stopDrawing(keeps) {
  const ring = sketch;
  if (!ring || (keeps && ring.length < 3)) return;
  setSketch(null);
  if (keeps) update({ avoid: [...state.avoid, ring] });
  map.getContainer().focus();
}

function showHint() {
  const drawing = sketch && (sketch.length < 3 ? "Click three or more corners." : "Add corners, or finish.");
  find("#hint").textContent = drawing ?? (isPhone() && usedPoints() ? "" : pointHint());
}

function show() {
  const rings = sketch ? [...state.avoid, sketch] : state.avoid;
  outlines.clearLayers();
  for (const ring of rings) L.polygon(ring.map(toLatLng), STYLE).addTo(outlines);
  corners.show(
    rings.flatMap((ring, area) =>
      ring.map((place, corner) => ({
        place,
        name: `Corner ${corner + 1} of area ${area + 1}`,
        look: "corner",
        move: (moved) => setRing(area, ring.with(corner, moved)),
        remove: () => setRing(area, ring.toSpliced(corner, 1)),
      })),
    ),
  );
  document.body.classList.toggle("is-drawing", sketch !== null);
  find("#sketch").hidden = !sketch;
  find("#finish", HTMLButtonElement).disabled = !sketch || sketch.length < 3;
  showHint();
}

function showList() {
  const rows = state.avoid.map((ring, area) => {
    const remove = removeButton(`Remove area ${area + 1}`, () => {
      find("#draw").focus();
      setRing(area, []);
    });
    return element("li", {}, `Area ${area + 1}, with ${ring.length} corners`, remove);
  });
  find("#areas").replaceChildren(...rows);
  find("#areas-summary").textContent = rows.length > 0 ? format.plural(rows.length, "area") : "none";
}

export function setUpAreas() {
  find("#draw").onclick = () => {
    setSketch([]);
    map.getContainer().focus();
  };
  find("#finish").onclick = () => stopDrawing(true);
  find("#cancel").onclick = () => stopDrawing(false);
  // Leaflet keeps Escape to itself, unless it is caught on the way down.
  addEventListener("keydown", (event) => event.key === "Escape" && stopDrawing(false), { capture: true });
  find("main").addEventListener("keydown", (event) => {
    if (event.key.toLowerCase() === "f" && !event.ctrlKey && !event.metaKey) stopDrawing(true);
  });
  watch(["avoid"], show);
  watch(["avoid"], showList);
  watch(["points", "mode"], showHint);
}
