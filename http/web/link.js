// Keeps the state in the URL's fragment, which no server or proxy gets to log.

import { ALGORITHMS } from "./algorithms.js";
import { find } from "./dom.js";
import { blankState, EXCLUSIONS, MEASURES, MODES, parsePlace, state, update, watch } from "./state.js";

/** @import {State} from "./state.js" */

// Browsers limit how often a page may change its URL.
const WRITE_DELAY_MS = 300;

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

/** Takes what it can from a URL, and names the rest. @param {string} url @param {string[]} profiles */
function read(url, profiles) {
  /** @type {{[Key in keyof State]?: (text: string) => State[Key] | null}} */
  const parsers = {
    mode: (text) => oneOf(text, MODES),
    profile: (text) => oneOf(text, profiles),
    points: parsePlaces,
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
  update(found);
  if (ignored.length > 0) find("#link-error").textContent = `Left out of the link, as unusable: ${ignored.slice(0, 9).join(", ")}.`;
}

function write() {
  const { measures, points, avoid, ...others } = state;
  const values = { ...others, points: points.join(";"), ...measures, avoid: avoid.map((ring) => ring.join(";")).join("|") };
  const pairs = Object.entries(values)
    .filter(([, value]) => value && String(value))
    .map(([key, value]) => `${key}=${encodeURIComponent(String(value)).replace(/%2C|%3B/g, decodeURIComponent)}`);
  history.replaceState(null, "", `#${pairs.join("&")}`);
}

/** @param {string[]} profiles The first is the default. */
export function followLink(profiles) {
  let timer = 0;
  watch(/** @type {(keyof State)[]} */ (Object.keys(state)), () => {
    clearTimeout(timer);
    timer = setTimeout(write, WRITE_DELAY_MS);
  });
  watch(["points"], () => find("#link-error").replaceChildren());
  addEventListener("hashchange", ({ newURL }) => read(newURL, profiles));
  read(location.href, profiles);
}
