// Markers that can be dragged, or focused and then moved with the arrows and removed with Delete.

import { element } from "./dom.js";
import { map, toLatLng, toPlace } from "./map.js";

/** @import {Place} from "./api.js" */

/**
 * @typedef {object} Handle
 * @property {Place} place
 * @property {string} name
 * @property {string} look A class.
 * @property {string} [text]
 * @property {(place: Place) => void} move
 * @property {(place: Place) => void} [drag] Hears of places on the way.
 * @property {() => void} remove
 */

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// A quick drag leaves its marker behind, and its release would then be a click on the map.
function swallowClick() {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  addEventListener("click", (event) => event.stopPropagation(), options);
  addEventListener("pointerdown", () => listening.abort(), options);
  setTimeout(() => listening.abort());
}

// Markers are reused, so that an update takes neither the focus nor a drag away.
export class Handles {
  /** @type {Handle[]} */
  #handles = [];
  /** @type {L.Marker[]} */
  #markers = [];
  #dragged = -1;

  /** @param {Handle[]} handles */
  show(handles) {
    this.#handles = handles;
    for (const marker of this.#markers.splice(handles.length)) marker.remove();
    handles.forEach(({ place, name, look, text = "" }, index) => {
      const marker = (this.#markers[index] ??= this.#add(index));
      if (index === this.#dragged) return;
      const node = /** @type {HTMLElement} */ (marker.setLatLng(toLatLng(place)).getElement());
      node.title = node.ariaLabel = `${name}: drag it or use the arrows; Delete removes it`;
      Object.assign(node.children[0], { className: look, textContent: text });
    });
  }

  /** @param {number} index */
  #add(index) {
    const icon = L.divIcon({ className: "handle", iconSize: [32, 32], html: element("span") });
    const marker = L.marker([0, 0], { icon, draggable: true }).addTo(map);
    marker.on("click", () => {}); // Without a listener, it would be a click on the map.
    marker.on("contextmenu", () => this.#dragged < 0 && this.#handles[index].remove());
    marker.on("dragstart", () => (this.#dragged = index));
    marker.on("drag", () => this.#handles[index].drag?.(toPlace(marker.getLatLng())));
    marker.on("dragend", () => {
      this.#dragged = -1;
      swallowClick();
      this.#handles[index].move(toPlace(marker.getLatLng()));
    });
    const node = /** @type {HTMLElement} */ (marker.getElement());
    node.role = "button";
    node.onkeydown = (event) => this.#press(event, this.#handles[index]);
    node.onfocus = () => node.matches(":focus-visible") && reveal(marker.getLatLng());
    return marker;
  }

  /** @param {KeyboardEvent} event @param {Handle} handle */
  #press(event, handle) {
    const arrow = ARROWS[event.key];
    if (arrow) {
      const step = L.point(arrow).multiplyBy(event.shiftKey ? 40 : 8);
      const position = map.unproject(map.project(toLatLng(handle.place), map.getZoom()).add(step));
      handle.move(toPlace(position));
      reveal(position);
    } else if (event.key === "Delete" || event.key === "Backspace") {
      map.getContainer().focus();
      handle.remove();
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }
}

/** @param {L.LatLng} position */
export function reveal(position) {
  if (!map.getBounds().pad(-0.05).contains(position)) map.panTo(position, { animate: false });
}
