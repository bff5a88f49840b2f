// The algorithms that Compare shows. Each has a line of its own as well as a colour.

/**
 * @typedef {object} Algorithm
 * @property {string} name
 * @property {string} why
 * @property {string} colour
 * @property {number} width
 * @property {number} [bead] The radius of a dot on each vertex, in widths.
 * @property {boolean} [arcs] For edges that are shortcuts, and follow no road.
 */

/** From the bottom layer to the top. @type {Record<string, Algorithm>} */
export const ALGORITHMS = {
  dijkstra: {
    name: "Dijkstra",
    why: "Knows nothing of where B is, so it spreads in every direction.",
    colour: "#56b4e9",
    width: 1,
  },
  astar: {
    name: "A*",
    why: "Leans towards B, guessing the rest as a straight line at top speed.",
    colour: "#e69f00",
    width: 1.6,
  },
  alt: {
    name: "ALT",
    why: "Guesses far better from stored times to landmarks ◆, and works from both ends.",
    colour: "#00785a",
    width: 1.6,
    bead: 1.1,
  },
  ch: {
    name: "CH",
    why: "Only climbs to more important junctions, leaping whole districts by shortcuts.",
    colour: "#8f1d6f",
    width: 1.3,
    bead: 2.2,
    arcs: true,
  },
};

const BEND = 0.18;

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Algorithm} algorithm
 * @param {ArrayLike<number>} edges In pixels, four numbers for each.
 * @param {number} scale Of the lines' width.
 */
export function drawEdges(pen, { colour, width, bead, arcs }, edges, scale) {
  pen.strokeStyle = pen.fillStyle = colour;
  pen.lineWidth = width * (arcs ? 1 : scale);
  // Many short paths are drawn much faster than one long one.
  for (let i = 0; i < edges.length; i += 4) {
    const [fromX, fromY, x, y] = [edges[i], edges[i + 1], edges[i + 2], edges[i + 3]];
    pen.beginPath();
    pen.moveTo(fromX, fromY);
    if (arcs) pen.quadraticCurveTo((fromX + x) / 2 + (y - fromY) * BEND, (fromY + y) / 2 - (x - fromX) * BEND, x, y);
    else pen.lineTo(x, y);
    pen.stroke();
    if (!bead) continue;
    pen.beginPath();
    pen.arc(x, y, bead * pen.lineWidth, 0, 2 * Math.PI);
    pen.fill();
  }
}
