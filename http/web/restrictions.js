// The timed restrictions and road events in view, as they are at the chosen time or else now.

import { call, latestOnly, queryString, Refusal } from "./api.js";
import { element, find, throttled } from "./dom.js";
import * as format from "./format.js";
import { map, toLatLng } from "./map.js";
import { timeOption, vehicleOptions } from "./query.js";
import { drawEventsAsTraffic } from "./roads.js";
import { state, watch } from "./state.js";
import { timeInUse } from "./time.js";

/**
 * @import {Place, TimedTag} from "./api.js"
 * @typedef {{access: string, limits_speed: boolean, line: Place[], timed_restrictions: TimedTag[]}} RestrictedPlace
 * @typedef {{profile: string, places: RestrictedPlace[], is_cut_short: boolean, limits_met: string[]}} Rules
 * @typedef {{type: string, coordinates?: unknown[], geometries?: Geometry[]}} Geometry
 * @typedef {{id: string, note: string, state: string, closed?: boolean, speed?: number, limits?: Record<string, number>,
 *   schedule?: string, starts?: string, ends?: string, profiles?: string[]}} RoadEvent
 * @typedef {{kind: string, title: string, status: string, binds: boolean, details: string[], lines: Place[][]}} Entry
 */

const MOST_MARKS = 60;
const LEAST_ZOOM_FOR_MARKS = 14;
const FINE = { weight: 3, dashArray: "2 6" };
const BOLD = { weight: 6, dashArray: "6 9" };

/** @type {Record<string, string>} */
const ACCESS = { closed: "Closed", private: "Private", destination: "Deliveries only", open: "Open" };
/** By the value of an access tag. @type {Map<string, string>} */
const EFFECTS = new Map(Object.entries({ no: "Closed", private: "Private", destination: "Deliveries only", delivery: "Deliveries only", yes: "Open" }));

const drawing = L.layerGroup().addTo(map);
// It keeps clear of the hint and the zoom buttons.
const popup = L.popup({ maxWidth: 240, maxHeight: 160, autoPanPaddingTopLeft: [8, 56], autoPanPaddingBottomRight: [52, 8] });
const nextSignal = latestOnly();

/** What the popup tells of. */
let opened = "";

/** @param {Omit<Entry, "kind" | "binds" | "lines">} entry */
const keyOf = ({ title, status, details }) => JSON.stringify([title, status, details]);

/** @param {TimedTag} tag */
const isSpeedTag = ({ key }) => key.startsWith("maxspeed");

/** A tag tells of its own hours, which need not be the chosen time. @param {TimedTag} tag */
function tagWords(tag) {
  const { key, value, hours, condition } = tag;
  const effect = isSpeedTag(tag) ? "Speed limit" : (!/^(oneway|restriction|max)/.test(key) && EFFECTS.get(value)) || "Applies";
  return `${effect} during ${hours}${condition && `, if ${condition}`} (${key} = ${value})`;
}

/** @param {RestrictedPlace} place */
function ruleStatus({ access, limits_speed, timed_restrictions: tags }) {
  if (access !== "open") return ACCESS[access];
  if (limits_speed) return "Speed limit in force";
  return tags.every(isSpeedTag) ? "Usual speed limit" : ACCESS.open;
}

/** A street's parts are one entry, while they have the same tags and the same status. @param {RestrictedPlace[]} places */
function ruleEntries(places) {
  /** @type {Map<string, Entry>} */
  const entries = new Map();
  for (const part of places) {
    const { access, limits_speed, line, timed_restrictions: tags } = part;
    const [status, details] = [ruleStatus(part), tags.map(tagWords)];
    const place = line.length > 1 ? "" : "Turn or gate at ";
    const title = place + (tags[0]?.name || `way ${tags[0]?.way}`);
    const key = keyOf({ title, status, details });
    const entry = entries.get(key) ?? { kind: "rule", title, status, binds: access !== "open" || limits_speed, details, lines: [] };
    entries.set(key, entry);
    entry.lines.push(line);
  }
  return [...entries.values()];
}

/** Each line or ring. A point is a line of one place. @param {Geometry | null} geometry @returns {Place[][]} */
function linesOf(geometry) {
  if (!geometry?.coordinates) return geometry?.geometries?.flatMap(linesOf) ?? [];
  const { type, coordinates } = geometry;
  const lines = { Point: [[coordinates]], LineString: [coordinates], MultiPolygon: coordinates.flat() }[type] ?? coordinates;
  return /** @type {Place[][]} */ (lines);
}

/** @param {{geometry: Geometry | null, properties: RoadEvent}} feature @param {Rules | null} rules @returns {Entry} */
function eventEntry({ geometry, properties }, rules) {
  const { id, note, state: phase, closed, speed, limits = {}, schedule, starts, ends, profiles } = properties;
  const local = (/** @type {string} */ time) =>
    new Date(time).toLocaleString("en-GB", { timeZone: state.info.timezones[0], dateStyle: "medium", timeStyle: "short" });
  const sizes = Object.entries(limits).map(([name, most]) => `${name.replace("_", " ")} up to ${most} ${/weight|load/.test(name) ? "t" : "m"}`);
  const effect = [closed && "closed", speed && `${speed} km/h`, ...sizes].filter(Boolean).join(", ");
  const details = [effect, schedule, starts && `from ${local(starts)}`, ends && `until ${local(ends)}`, profiles && `for ${profiles.join(", ")}`];
  const isForOthers = (profiles !== undefined && !profiles.includes(rules?.profile ?? state.profile)) || Boolean(rules?.limits_met.includes(id));
  const binds = phase === "active" && !isForOthers;
  const status = binds ? "In force" : phase === "active" ? "In force only for other vehicles" : "Not in force";
  return { kind: "event", title: note || id, status, binds, details: details.flatMap((part) => part || []), lines: linesOf(geometry) };
}

/** @param {Entry} entry */
function describe({ title, status, details }) {
  const when = timeInUse() ? `at ${state.time.slice(11)}` : "now";
  return [element("strong", {}, title), element("span", {}, `${status} ${when}`), ...details.map((text) => element("small", {}, text))];
}

/** Draws it, and gives its row. @param {Entry} entry @param {number} index */
function present(entry, index) {
  const look = `${entry.kind} ${entry.binds ? "binds" : "rests"}`;
  const lines = entry.lines.map((line) => line.map(toLatLng));
  L.polyline(lines, { pane: "rules", className: look, ...(entry.kind === "event" && entry.binds ? BOLD : FINE), interactive: false }).addTo(drawing);
  const seen = lines.flat().filter((position) => map.getBounds().contains(position));
  const middle = seen[Math.floor(seen.length / 2)] ?? lines[0][0];
  const content = () => element("div", { className: "entry" }, ...describe(entry));
  const open = () => {
    opened = keyOf(entry);
    popup.setLatLng(middle).setContent(content()).openOn(map);
  };
  const hasNoLine = lines.every((line) => line.length === 1);
  if (index < MOST_MARKS && (entry.kind === "event" || hasNoLine || map.getZoom() >= LEAST_ZOOM_FOR_MARKS)) {
    const html = element("span", { className: look }, entry.kind === "event" ? "!" : "◷");
    const icon = L.divIcon({ className: "mark", iconSize: [18, 18], html });
    L.marker(middle, { icon, title: entry.title, keyboard: false, zIndexOffset: -1000 }).on("click", open).addTo(drawing);
  } else {
    // Without a sign, the line answers the pointer, also between its dashes. A click there still places a point.
    // eslint-disable-next-line no-restricted-syntax -- The content is an element, in which a map's text is text.
    L.polyline(lines, { pane: "rules", className: "target", weight: 7, opacity: 0 }).bindTooltip(content, { sticky: true }).addTo(drawing);
  }
  return index < MOST_MARKS ? element("li", {}, element("button", { className: `entry ${look}`, onclick: open }, ...describe(entry))) : [];
}

/** Null if the server refuses. @template Reply @param {string} path @param {() => Record<string, unknown>} options @param {AbortSignal} signal */
async function inView(path, options, signal) {
  try {
    return /** @type {Reply} */ (await call(`${path}?${queryString({ bbox: map.getBounds().toBBoxString(), ...options() })}`, { signal }));
  } catch (error) {
    if (!signal.aborted && !(error instanceof Refusal)) throw error;
    return null;
  }
}

export const showRestrictions = throttled(async () => {
  const signal = nextSignal();
  const time = (/** @type {string} */ name) => (timeInUse() ? timeOption(name) : {});
  /** @type {[Rules | null, {features: Parameters<typeof eventEntry>[0][]} | null]} */
  const [rules, events] = await Promise.all([
    inView(`web/restrictions/v1/${encodeURIComponent(state.profile)}`, () => ({ ...vehicleOptions(), ...time("depart_at") }), signal),
    inView("events/v1", () => time("at"), signal),
  ]);
  if (signal.aborted) return;
  drawEventsAsTraffic(events === null);
  const unended = events?.features.filter(({ properties }) => properties.state !== "ended") ?? [];
  const planned = unended.map((feature) => eventEntry(feature, rules));
  // No comparison obeys them.
  const showsRules = state.mode !== "compare";
  const timed = ruleEntries((showsRules && rules?.places) || []);
  const entries = [...planned, ...timed].sort((a, b) => Number(b.binds) - Number(a.binds));
  drawing.clearLayers();
  if (!entries.some((entry) => keyOf(entry) === opened)) map.closePopup();
  find("#restrictions").replaceChildren(...entries.flatMap(present));
  const counts = [
    showsRules && (rules ? format.plural(timed.length, "restriction") : "restrictions unknown"),
    events ? format.plural(planned.length, "event") : "events unknown",
  ];
  find("#restrictions-summary").textContent = counts.filter(Boolean).join(", ");
  find("#restrictions-note").textContent = rules?.is_cut_short || entries.length > MOST_MARKS ? "Zoom in to see them all." : "";
}, 200);

export function setUpRestrictions() {
  watch(["view", "mode", "profile", "measures", "hazmat", "time"], showRestrictions);
  watch(["mode", "time"], () => map.closePopup());
  showRestrictions();
}
