// The algorithms that Compare shows. Each has a line of its own as well as a colour.

/**
 * @typedef {object} Algorithm
 * @property {string} name
 * @property {string} why
 * @property {string} colour
 * @property {[far: number, near: number]} widths Close up, each line shows on both sides of the one above it.
 * @property {number} [bead] The radius of a dot on each vertex, in widths.
 * @property {boolean} [arcs] For edges that are shortcuts, and follow no road. Their dots are rings.
 */

/** From the bottom layer to the top. @type {Record<string, Algorithm>} */
export const ALGORITHMS = {
  dijkstra: {
    name: "Dijkstra",
    why: "Knows nothing of where B is, so it spreads in every direction.",
    colour: "#8fcdf2",
    widths: [0.8, 10],
  },
  astar: {
    name: "A*",
    why: "Leans towards B, but its guess of the rest, a straight line at top speed, is far too hopeful.",
    colour: "#e69500",
    widths: [0.8, 4.5],
  },
  alt: {
    name: "ALT",
    why: "Guesses far better from stored times to landmarks ◆, and works from both ends.",
    colour: "#009e73",
    widths: [2, 3],
    bead: 1.25,
  },
  ch: {
    name: "CH",
    why: "Only climbs, from both ends, by stored shortcuts to the few junctions that all long trips pass.",
    colour: "#a43bb0",
    widths: [1.8, 2.4],
    bead: 1.7,
    arcs: true,
  },
};

const FAR_ZOOM = 11.5;
const NEAR_ZOOM = 16.5;
const BEND = 0.18;

/** @param {number} from @param {number} to @param {number} size */
const isOutside = (from, to, size) => Math.max(from, to) < 0 || Math.min(from, to) > size;

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Algorithm} algorithm
 * @param {ArrayLike<number>} edges In pixels, four numbers for each.
 * @param {number} zoom
 */
export function drawEdges(pen, { colour, widths: [far, near], bead, arcs }, edges, zoom) {
  const nearness = Math.min(1, Math.max(0, (zoom - FAR_ZOOM) / (NEAR_ZOOM - FAR_ZOOM)));
  pen.strokeStyle = colour;
  pen.fillStyle = arcs ? "#fff" : colour;
  pen.lineWidth = far + (near - far) * nearness ** 2;
  const { width, height } = pen.canvas;
  // Many short paths are drawn much faster than one long one.
  for (let i = 0; i < edges.length; i += 4) {
    const [fromX, fromY, x, y] = [edges[i], edges[i + 1], edges[i + 2], edges[i + 3]];
    if (!arcs && (isOutside(fromX, x, width) || isOutside(fromY, y, height))) continue;
    pen.beginPath();
    pen.moveTo(fromX, fromY);
    if (arcs) pen.quadraticCurveTo((fromX + x) / 2 + (y - fromY) * BEND, (fromY + y) / 2 - (x - fromX) * BEND, x, y);
    else pen.lineTo(x, y);
    pen.stroke();
    if (!bead) continue;
    pen.beginPath();
    pen.arc(x, y, bead * pen.lineWidth, 0, 2 * Math.PI);
    pen.fill();
    if (arcs) pen.stroke();
  }
}
