// A step in English, with its arrow and its lanes.

import { element, icon } from "./dom.js";
import * as format from "./format.js";

/** @import {Step} from "./api.js" */

const FROM_THE_LEFT = ["uturn", "sharp left", "left", "slight left", "straight", "slight right", "right", "sharp right"];

/** @type {Record<string, string>} */
const ARROWS = {
  straight: "M12 20V5M7 10l5-5 5 5",
  "slight right": "M9 20v-7l8-8M11 5h6v6",
  right: "M6 20V10h13M15 6l4 4-4 4",
  "sharp right": "M7 20V5l11 11M18 10v6h-6",
  "slight left": "M15 20v-7L7 5M13 5H7v6",
  left: "M18 20V10H5M9 6l-4 4 4 4",
  "sharp left": "M17 20V5L6 16M6 10v6h6",
  uturn: "M17 20V9a4.5 4.5 0 0 0-9 0v8M4 13l4 4 4-4",
  roundabout: "M19 12a7 7 0 1 1-3-5.7M17 2v5h-5",
  arrive: "M7 21V4h11l-3 4 3 4H7",
};

/** @param {Step} step */
export function arrowOf({ maneuver: { type, modifier = "straight" } }) {
  if (type === "depart") return ARROWS.straight;
  return ARROWS[type === "rotary" || type === "roundabout turn" ? "roundabout" : type] ?? ARROWS[modifier];
}

/** @param {Step} step */
function action({ maneuver: { type, modifier = "straight", exit, bearing_after }, rotary_name, mode }) {
  const side = modifier.split(" ").at(-1);
  const turn = modifier === "uturn" ? "Make a U-turn" : modifier === "straight" ? "Go straight" : `Turn ${modifier}`;
  const isSideways = side === "left" || side === "right";
  switch (type) {
    case "depart":
      return `Head ${format.compass(bearing_after)}`;
    case "new name":
      return isSideways ? `Continue ${modifier}` : "Continue";
    case "fork":
      return `Keep ${side}`;
    case "merge":
      return isSideways ? `Merge ${side}` : "Merge";
    case "on ramp":
    case "off ramp":
      return `Take the ${type === "on ramp" ? "slip road" : "exit"}${isSideways ? ` on the ${side}` : ""}`;
    case "end of road":
      return `At the end of the road, ${turn.replace(/^./, (initial) => initial.toLowerCase())}`;
    case "roundabout":
    case "roundabout turn":
    case "rotary":
      return exit ? `At ${rotary_name ?? "the roundabout"}, take exit ${exit}` : `Enter ${rotary_name ?? "the roundabout"}`;
    case "exit roundabout":
    case "exit rotary":
      return "Leave the roundabout";
    case "notification":
      return mode === "ferry" ? "Take the ferry" : mode === "pushing bike" ? "Push your bike" : `Continue ${mode}`;
    default:
      return turn;
  }
}

/** @param {Step} step @param {string} goal What the step's leg ends at. */
export function wordsOf(step, goal) {
  const { type, modifier } = step.maneuver;
  if (type === "arrive") return `Arrive at ${goal}${modifier === "left" || modifier === "right" ? `, on the ${modifier}` : ""}`;
  const ref = step.ref?.replace(/;\s*/g, ", ");
  const road = step.name && ref ? `${step.name} (${ref})` : step.name || ref;
  const onto = type === "depart" ? "on" : type === "continue" ? "to stay on" : "onto";
  return [action(step), road && `${onto} ${road}`, step.destinations && `towards ${step.destinations}`].filter(Boolean).join(" ");
}

/** Those before the step's turn, from the left. @param {Step} step */
export function lanesOf({ intersections: [{ lanes = [] }] }) {
  if (lanes.length === 0) return "";
  const usable = lanes.flatMap(({ valid }, index) => (valid ? index + 1 : []));
  const ariaLabel = `Of ${lanes.length} lanes, use number ${usable.join(" or ")} from the left`;
  const boxes = lanes.map(({ indications, valid }) => {
    const arrows = indications.toSorted((a, b) => FROM_THE_LEFT.indexOf(a) - FROM_THE_LEFT.indexOf(b));
    return element("i", { className: valid ? "valid" : "" }, ...arrows.map((arrow) => icon(ARROWS[arrow] ?? ARROWS.straight)));
  });
  return element("b", { className: "lanes", role: "img", ariaLabel, title: ariaLabel }, ...boxes);
}
