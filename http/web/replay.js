// The replay's clock, which counts settled vertices. It starts slowly, or the small searches would end unseen.

import { find, prefersStillness } from "./dom.js";
import * as format from "./format.js";

const LENGTH_MS = 7000;

const bar = find("#replay");
const button = find("#play");
const slider = find("#progress", HTMLInputElement);

/** @typedef {{total: number, show: (settled: number) => void}} Film */

/** @type {Film | null} */
let film = null;
let position = 0;
let nextFrame = 0;

/** @param {number} share */
function seek(share) {
  if (!film) return;
  slider.valueAsNumber = position = share;
  const settled = Math.ceil(film.total * share ** 3);
  find("#clock").textContent = slider.ariaValueText = `${format.count(settled)} settled`;
  film.show(settled);
}

function pause() {
  cancelAnimationFrame(nextFrame);
  nextFrame = 0;
  button.textContent = position < 1 ? "Play" : "Replay";
}

function play() {
  const start = performance.now() - (position % 1) * LENGTH_MS;
  const advance = () => {
    seek(Math.min(1, (performance.now() - start) / LENGTH_MS));
    if (position < 1) nextFrame = requestAnimationFrame(advance);
    else pause();
  };
  button.textContent = "Pause";
  advance();
}

button.onclick = () => (nextFrame ? pause() : play());
slider.oninput = () => {
  seek(slider.valueAsNumber);
  pause();
};

/** Plays from the start, or shows the end to those who prefer no motion. @param {Film | null} next */
export function loadReplay(next) {
  film = next;
  bar.hidden = !film;
  position = 1;
  pause();
  if (film && !prefersStillness()) play();
  else seek(1);
}
