// One search's tree on a canvas. Playing forwards draws only what is new.

import { drawEdges } from "./algorithms.js";
import { element, freshPen } from "./dom.js";
import { map, toLatLng } from "./map.js";

export class SearchLayer extends L.Layer {
  #canvas = element("canvas", { className: "search leaflet-zoom-hide" });
  #algorithm;
  /** The edges' ends, in pixels at zoom 0. */
  #edges;
  /** @type {CanvasRenderingContext2D | null} */
  #pen = null;
  #origin = L.point(0, 0);
  #zoom = 0;
  #wanted = 0;
  #drawn = 0;

  /** @param {import("./algorithms.js").Algorithm} algorithm @param {number[][]} visits @param {number} height */
  constructor(algorithm, visits, height) {
    super();
    this.#algorithm = algorithm;
    this.#canvas.style.zIndex = String(height);
    this.#edges = new Float64Array(4 * visits.length);
    visits.forEach(([fromLon, fromLat, lon, lat], index) => {
      const from = map.project(toLatLng([fromLon, fromLat]), 0);
      const to = map.project(toLatLng([lon, lat]), 0);
      this.#edges.set([from.x, from.y, to.x, to.y], 4 * index);
    });
  }

  onAdd() {
    map.getPane(this.#algorithm.arcs ? "shortcuts" : "searches")?.append(this.#canvas);
    this.#redraw();
    return this;
  }

  onRemove() {
    this.#canvas.remove();
    this.#pen = null;
    return this;
  }

  getEvents() {
    return { moveend: () => this.#redraw() };
  }

  /** @param {number} share Of the visits, from the first. */
  showShare(share) {
    this.#wanted = 4 * Math.ceil((share * this.#edges.length) / 4);
    if (this.#pen && this.#wanted < this.#drawn) this.#redraw();
    else this.#drawMore();
  }

  #redraw() {
    const corner = map.containerPointToLayerPoint([0, 0]);
    L.DomUtil.setPosition(this.#canvas, corner);
    this.#origin = corner.add(map.getPixelOrigin());
    this.#zoom = map.getZoom();
    this.#pen = freshPen(this.#canvas, map.getSize().x, map.getSize().y, Math.max(1, devicePixelRatio));
    this.#drawn = 0;
    this.#drawMore();
  }

  #drawMore() {
    if (!this.#pen) return;
    const scale = 2 ** this.#zoom;
    const origin = [this.#origin.x, this.#origin.y];
    const pixels = this.#edges.subarray(this.#drawn, this.#wanted).map((value, index) => value * scale - origin[index % 2]);
    drawEdges(this.#pen, this.#algorithm, pixels, this.#zoom);
    this.#drawn = this.#wanted;
  }
}
