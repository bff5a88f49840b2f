// Asks the server until it answers, and tells in one place when it does not.

import { find } from "./dom.js";

// The first tries are short, in case a request was lost. The last outlasts the server's own deadline.
const TIMEOUTS_MS = [8000, 20000, 70000];
const PAUSES_MS = [300, 1000, 2000];
// A proxy may keep these to itself for good, and the page does without them.
const OPTIONAL_PATHS = /^(traffic|events)\//;

/** What went wrong last, for each request that is being tried again. @type {Map<object, string>} */
const troubles = new Map();
let failures = 0;

/** Rises with each try that fails. */
export const failureCount = () => failures;

function show() {
  const [trouble] = troubles.values();
  const text = trouble ? `${trouble} What you see may be out of date. Trying again…` : "";
  if (find("#connection").textContent !== text) find("#connection").textContent = text;
  document.body.classList.toggle("is-offline", Boolean(trouble));
}

/** A proxy's errors may be JSON too. @param {number} status @param {Record<string, unknown> | null} reply */
function isWaymarks(status, reply) {
  if (status === 200) return reply?.code === "Ok" || reply?.type === "FeatureCollection";
  if (typeof reply?.code !== "string" || !/^([A-Z][a-z]+)+$/.test(reply.code) || typeof reply.message !== "string") return false;
  return status <= 500 || reply.code === "Timeout";
}

/**
 * The reply's JSON, or else why it is worth another try.
 * @param {string} path @param {RequestInit} request @param {number} timeout In milliseconds.
 */
async function attempt(path, request, timeout) {
  const signal = AbortSignal.any([AbortSignal.timeout(timeout), ...(request.signal ? [request.signal] : [])]);
  const response = await fetch(path, { ...request, signal }).catch(() => null);
  const reply = await response?.json().catch(() => null);
  if (!response || signal.aborted) return "The server does not answer.";
  const { status } = response;
  if (status === 429 || status === 503) return "The server is busy or away.";
  // Nothing that the user does can mend a refusal of `info`.
  if (isWaymarks(status, reply)) return path === "info" && !response.ok ? `The server cannot describe its map. ${reply.message}` : reply;
  if (status >= 500) return "The server does not answer.";
  if (!response.ok && OPTIONAL_PATHS.test(path)) return { code: "InvalidService", message: `It was refused with status ${status}.` };
  return `Something else answers in the server's place, with status ${status}.`;
}

/**
 * Throws once the request's signal is aborted, and else never gives up. All that the page asks may be asked again.
 * @param {string} path @param {RequestInit} request @param {number[]} timeouts For each try, and then the last.
 */
export async function persist(path, request, timeouts = TIMEOUTS_MS) {
  const key = {};
  try {
    for (let tries = 0; ; ++tries) {
      const outcome = await attempt(path, request, timeouts[Math.min(tries, timeouts.length - 1)]);
      request.signal?.throwIfAborted();
      if (typeof outcome !== "string") return outcome;
      ++failures;
      troubles.set(key, outcome);
      show();
      await new Promise((resolve) => setTimeout(resolve, PAUSES_MS[Math.min(tries, PAUSES_MS.length - 1)]));
    }
  } finally {
    troubles.delete(key);
    show();
  }
}
