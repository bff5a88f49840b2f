// Writes a tile's street names along straight stretches, the main roads first, where they cover no other.

import { rankOf } from "./road_style.js";
import { isDark } from "./theme.js";

/** @import {Road} from "./api.js" */

const MOST_BEND = Math.cos(0.2);
const CELL = 14;
const PADDING = 6;

/** The longest stretch that is about straight, across junctions. @param {Road[]} street */
function longestStretch(street) {
  /** @type {Map<string, L.Point[]>} */
  const neighbours = new Map();
  const edges = street.flatMap(({ line }) =>
    Array.from({ length: line.length / 2 - 1 }, (_, i) => [i, i + 1].map((at) => L.point(line[2 * at], line[2 * at + 1]))),
  );
  const bothWays = edges.flatMap((edge) => [edge, edge.toReversed()]);
  for (const [from, to] of bothWays) neighbours.set(String(from), [...(neighbours.get(String(from)) ?? []), to]);

  let best = { from: L.point(0, 0), to: L.point(0, 0), length: 0 };
  for (const [from, second] of bothWays) {
    const heading = second.subtract(from).divideBy(from.distanceTo(second));
    /** @type {L.Point | undefined} */
    let next = second;
    while (next) {
      /** @type {L.Point} */
      const to = next;
      if (from.distanceTo(to) > best.length) best = { from, to, length: from.distanceTo(to) };
      next = neighbours
        .get(String(to))
        ?.find((point) => (point.x - to.x) * heading.x + (point.y - to.y) * heading.y > MOST_BEND * point.distanceTo(to));
    }
  }
  return best;
}

/** @param {CanvasRenderingContext2D} pen @param {Road[]} roads In pixels. @param {number} size Of the tile. */
export function drawNames(pen, roads, size) {
  /** @type {Map<string, Road[]>} */
  const streets = new Map();
  for (const road of roads.filter(({ name }) => name).sort((a, b) => rankOf(b) - rankOf(a))) {
    streets.set(road.name, [...(streets.get(road.name) ?? []), road]);
  }
  const [fillStyle, strokeStyle] = isDark() ? ["#c3ccd5", "#1a2027"] : ["#56616c", "#fff"];
  pen.font = `12px ${getComputedStyle(document.body).fontFamily}`;
  Object.assign(pen, { textAlign: "center", textBaseline: "middle", fillStyle, strokeStyle, lineWidth: 3 });

  const taken = new Set();
  for (const [name, street] of streets) {
    const width = pen.measureText(name).width + 2 * PADDING;
    const { from, to, length } = longestStretch(street);
    if (length < width) continue;
    const middle = from.add(to).divideBy(2);
    const step = to.subtract(from).multiplyBy(width / length / 16);
    const samples = Array.from({ length: 17 }, (_, i) => middle.add(step.multiplyBy(i - 8)));
    const cells = samples.map((point) => point.divideBy(CELL).floor());
    const isInside = samples.every(({ x, y }) => Math.min(x, y, size - x, size - y) > PADDING);
    if (!isInside || cells.some((cell) => taken.has(String(cell)))) continue;
    for (const cell of cells) for (const x of [-1, 0, 1]) for (const y of [-1, 0, 1]) taken.add(String(cell.add([x, y])));
    pen.save();
    pen.translate(middle.x, middle.y);
    pen.rotate(Math.atan(step.y / step.x));
    pen.strokeText(name, 0, 0);
    pen.fillText(name, 0, 0);
    pen.restore();
  }
}
