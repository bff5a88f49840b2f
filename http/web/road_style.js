// How roads, live speeds and closures look.

import { isDark } from "./theme.js";

/** @import {Road} from "./api.js" */
/** @typedef {{width: number, fill: string, edge?: string, dash?: number[]}} Style */

/** From the bottom layer to the top; widths are for zoom 16. @type {[classes: string[], Style][]} */
const RANKS = [
  [["ferry"], { width: 1.5, fill: "#9dbbd3", dash: [6, 6] }],
  [["track", "cycleway", "footway", "path", "steps"], { width: 1.2, fill: "#c2c6c4" }],
  [["service", "pedestrian"], { width: 2.5, fill: "#fff", edge: "#d3d6d6" }],
  [["unclassified", "residential", "living_street", "other"], { width: 5.5, fill: "#fff", edge: "#c6cacd" }],
  [["tertiary"], { width: 7, fill: "#fff", edge: "#b3b9be" }],
  [["secondary", "primary"], { width: 8, fill: "#fdf6df", edge: "#c4b995" }],
  [["trunk", "motorway"], { width: 10, fill: "#f5dfa8", edge: "#bba46c" }],
];
/** The same ranks' fills and edges in the dark. */
const DARK = [["#4a6f8f"], ["#46505a"], ["#2f3842", "#2b333c"], ["#414c58", "#353f49"], ["#566372", "#46525f"], ["#77704f", "#5f5a44"], ["#a08847", "#7d6c3f"]];
const RANK_OF = new Map(RANKS.flatMap(([classes], rank) => classes.map((name) => [name, rank])));

/** The first that is not slower than a road is its style. @type {(Style & {label: string, most: number})[]} */
export const LIVE_STYLES = [
  { label: "Closed", most: 0, width: 4, fill: "#fff", edge: "#c1121f", dash: [1, 7] },
  { label: "Up to 15 km/h", most: 15, width: 5, fill: "#a83600" },
  { label: "Up to 40 km/h", most: 40, width: 3.5, fill: "#e69f00" },
  { label: "Faster", most: Infinity, width: 2, fill: "#009e8e" },
];

const SIGN_RADIUS = 7;

/** @param {Road} road */
export const isLive = (road) => road.datasource !== "profile" || road.speed === 0;

/** @param {Road} road */
export const rankOf = (road) => RANK_OF.get(road.class) ?? 0;

/** @param {CanvasRenderingContext2D} pen @param {number[][]} lines @param {string} colour @param {number} width */
function stroke(pen, lines, colour, width) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  for (const line of lines) {
    pen.beginPath();
    for (let i = 0; i < line.length; i += 2) pen.lineTo(line[i], line[i + 1]);
    pen.stroke();
  }
}

/** @param {CanvasRenderingContext2D} pen @param {number[][]} lines @param {Style} style */
export function drawLines(pen, lines, { width, fill, edge, dash = [] }, scale = 1) {
  if (edge) stroke(pen, lines, edge, (width + 2) * scale);
  pen.setLineDash(dash);
  stroke(pen, lines, fill, (edge ? width - 1 : width) * scale);
  pen.setLineDash([]);
}

/** Moves a line to its right, so that both directions of a road show. @param {number[]} line @param {number} gap */
function beside(line, gap) {
  return line.map((value, index) => {
    const x = index - (index % 2);
    const [before, after] = [Math.max(0, x - 2), Math.min(line.length - 2, x + 2)];
    const heading = Math.atan2(line[after + 1] - line[before + 1], line[after] - line[before]);
    return value + gap * (index === x ? -Math.sin(heading) : Math.cos(heading));
  });
}

/** @param {CanvasRenderingContext2D} pen @param {Road[]} roads In pixels. @param {number} zoom */
export function drawRoads(pen, roads, zoom) {
  const scale = (zoom < 16 ? 1.7 : 1.5) ** (zoom - 16);
  const layers = RANKS.map(([, style], rank) => ({
    ...style,
    ...(isDark() && { fill: DARK[rank][0], edge: DARK[rank][1] }),
    width: Math.max(style.width * scale, 0.3 + style.width / 10),
    lines: roads.filter((road) => rankOf(road) === rank).map((road) => road.line),
  }));
  // All edges go first, so that junctions are open. A road too narrow for a fill is only its edge.
  const isWide = (/** @type {Style} */ { width }) => width >= 2;
  for (const layer of layers) if (layer.edge) stroke(pen, layer.lines, layer.edge, layer.width + (isWide(layer) ? 1.5 : 0));
  for (const { lines, edge, ...style } of layers) if (!edge || isWide(style)) drawLines(pen, lines, style);
}

/** @param {CanvasRenderingContext2D} pen @param {Road[]} roads In pixels. @param {number} zoom */
export function drawTraffic(pen, roads, zoom) {
  const scale = zoom < 15 ? 0.6 : 1;
  const live = roads.filter(isLive);
  for (const style of LIVE_STYLES.toReversed()) {
    const own = live.filter((road) => LIVE_STYLES.find(({ most }) => road.speed <= most) === style);
    // Far enough out to leave a route's line in view.
    const lines = own.map((road) => beside(road.line, 3 + 2 * scale));
    drawLines(pen, lines, style, scale);
  }
  for (const road of live) if (road.speed === 0) markIfShort(pen, road.line);
}

/** A no-entry sign, for a closure that would be a mere dot. @param {CanvasRenderingContext2D} pen @param {number[]} line */
function markIfShort(pen, line) {
  const [x, y, lastX, lastY] = [...line.slice(0, 2), ...line.slice(-2)];
  if (Math.hypot(lastX - x, lastY - y) > 3 * SIGN_RADIUS) return;
  const [middleX, middleY] = [(x + lastX) / 2, (y + lastY) / 2];
  Object.assign(pen, { fillStyle: LIVE_STYLES[0].edge, strokeStyle: "#fff", lineWidth: 1.5 });
  pen.beginPath();
  pen.arc(middleX, middleY, SIGN_RADIUS, 0, 2 * Math.PI);
  pen.fill();
  pen.stroke();
  stroke(pen, [[middleX - SIGN_RADIUS / 2, middleY, middleX + SIGN_RADIUS / 2, middleY]], "#fff", 2.5);
}
