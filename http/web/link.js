// Keeps the state in the URL's fragment, which no server or proxy gets to log.

import { ALGORITHMS } from "./algorithms.js";
import { find, throttled } from "./dom.js";
import { framePointsUnlessSeen, isSwapped } from "./map.js";
import { MEASURES } from "./query.js";
import { blankState, EXCLUSIONS, MODES, parsePlace, state, update, watch } from "./state.js";

/**
 * @import {Place} from "./api.js"
 * @import {State} from "./state.js"
 */

// Browsers limit how often a page may change its URL.
const WRITE_INTERVAL_MS = 350;
// The changes of one drag follow each other sooner than this, and are one step back.
const PAUSE_MS = 600;

/** @template T @param {(T | null)[]} items */
const allOrNull = (items) => (items.includes(null) ? null : /** @type {T[]} */ (items));
/** @param {string} word @param {string[]} words */
const oneOf = (word, words) => (words.includes(word) ? word : null);
/** @param {string} text @param {string[]} words */
const someOf = (text, words) => allOrNull(text.split(",").map((word) => oneOf(word, words)));
/** @param {string} text */
const parsePlaces = (text) => allOrNull(text.split(";").map(parsePlace));
/** @param {string} text */
const parseFlag = (text) => (oneOf(text, ["true", "false"]) ? text === "true" : null);

/** @param {string} text */
function parsePoints(text) {
  const slots = text.includes(";") ? text.split(";") : [text, ""];
  const points = slots.map(parsePlace);
  const isEnd = (/** @type {number} */ index) => index === 0 || index === slots.length - 1;
  return points.every((place, index) => place || (slots[index] === "" && isEnd(index))) ? points : null;
}

/** @param {string} text */
const parseTime = (text) => (/^2[01]\d\d-\d\d-\d\dT\d\d:\d\d$/.test(text) && new Date(`${text}Z`).toJSON()?.startsWith(text) ? text : null);

/** @param {string} text */
function parseRing(text) {
  const ring = parsePlaces(text);
  return ring && ring.length >= 3 ? ring : null;
}

/** @param {string} text @returns {State["view"]} */
function parseView(text) {
  const [, zoom, centre = ""] = text.match(/^(\d\d?(?:\.\d+)?),(.*)$/) ?? [];
  const place = parsePlace(centre);
  return place && [Number(zoom), ...place];
}

/** Takes what it can from a URL, and names the rest. @param {string} url */
function read(url) {
  const profiles = [...state.info.profiles, ...state.info.presets];
  /** @type {{[Key in keyof State]?: (text: string) => State[Key] | null}} */
  const parsers = {
    mode: (text) => oneOf(text, MODES),
    profile: (text) => oneOf(text, profiles),
    points: parsePoints,
    time: parseTime,
    hazmat: parseFlag,
    exclude: (text) => someOf(text, Object.keys(EXCLUSIONS)),
    avoid: (text) => allOrNull(text.split("|").map(parseRing)),
    choice: (text) => (/^\d$/.test(text) ? Number(text) : null),
    hide: (text) => someOf(text, Object.keys(ALGORITHMS)),
    minutes: (text) => text,
    reverse: parseFlag,
    view: parseView,
  };
  const found = { ...blankState(), profile: profiles[0] };
  const ignored = [];
  const seen = new Set();
  for (const [key, text] of new URLSearchParams(new URL(url).hash.slice(1))) {
    if (text === "") continue;
    const value = Object.hasOwn(parsers, key) ? parsers[/** @type {keyof State} */ (key)]?.(text) : null;
    const isFirst = !seen.has(key);
    seen.add(key);
    if (isFirst && Object.hasOwn(MEASURES, key)) found.measures[key] = text;
    else if (isFirst && value !== null) Object.assign(found, { [key]: value });
    else ignored.push(`“${key.slice(0, 20)}”`);
  }
  const hasSwapped = found.points.some((place) => place && isSwapped(place));
  if (hasSwapped) {
    /** @param {Place} place @returns {Place} */
    const mended = (place) => (isSwapped(place) ? [place[1], place[0]] : place);
    found.points = found.points.map((place) => place && mended(place));
    found.avoid = found.avoid.map((ring) => ring.map(mended));
    found.view = null;
  }
  update(found);
  const remarks = [
    hasSwapped && "The link fits the map only with the latitude first, so it was read that way.",
    ignored.length > 0 && `Left out of the link, as unusable: ${ignored.slice(0, 9).join(", ")}.`,
  ];
  find("#link-error").textContent = remarks.filter(Boolean).join(" ");
}

function fragment() {
  const { measures, points, avoid } = state;
  const lists = { points: points.some(Boolean) && points.join(";"), avoid: avoid.map((ring) => ring.join(";")).join("|") };
  const pairs = Object.entries({ ...state, info: null, measures: null, ...lists, ...measures })
    .filter(([, value]) => value && String(value))
    .map(([key, value]) => `${key}=${encodeURIComponent(String(value)).replace(/%2C|%3B|%3A/g, decodeURIComponent)}`);
  return `#${pairs.join("&")}`;
}

/** Each thing that the user does is an entry of the history, but for moving the map. */
export function followLink() {
  const keys = /** @type {(keyof State)[]} */ (Object.keys(blankState()));
  const gist = () => ({ ...state, info: null, view: null, choice: null, points: [state.points.length, ...state.points.map(Boolean)] });
  const write = throttled(() => {
    history.replaceState(null, "", (written = fragment()));
  }, WRITE_INTERVAL_MS);
  let written = "";
  let before = { link: "", shape: "", at: 0 };
  let isReading = false;
  const withoutView = (/** @type {string} */ link) => link.replace(/&(view|choice)=[^&]*/g, "");

  watch(keys, () => {
    const link = fragment();
    const isChange = !isReading && withoutView(link) !== withoutView(before.link);
    const shape = JSON.stringify({ ...gist(), time: state.time !== "" });
    if (isChange && (shape !== before.shape || performance.now() > before.at + PAUSE_MS)) {
      if (written !== before.link) history.replaceState(null, "", before.link);
      history.pushState(null, "", (written = link));
    }
    before = { link, shape, at: isChange ? performance.now() : before.at };
    if (written !== link) write();
  });
  watch(["points"], () => find("#link-error").replaceChildren());

  /** @param {string} url */
  const follow = (url) => {
    write.cancel();
    isReading = true;
    written = "";
    read(url);
    isReading = false;
  };
  addEventListener("hashchange", ({ newURL }) => follow(newURL));
  follow(location.href);
  framePointsUnlessSeen();
}
