// Builds elements. Strings only ever become text nodes, so nothing from a map or a link can be markup.

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {new () => T} [type]
 */
export function find(selector, type) {
  const found = document.querySelector(selector);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`The page lacks ${selector}.`);
  return /** @type {T} */ (found);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<Omit<HTMLElementTagNameMap[Tag], "innerHTML" | "outerHTML">>} [properties]
 * @param {(Node | string)[]} children
 */
export function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/** @param {string} path In a square of 24 units. */
export function icon(path) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", path);
  return svg;
}

/** @param {string} label @param {() => void} onclick */
export function removeButton(label, onclick) {
  return element("button", { className: "icon", ariaLabel: label, title: label, onclick }, icon("m7 7 10 10M17 7 7 17"));
}

/** Sizes and clears a canvas, with two dots or more to a pixel.
 * @param {HTMLCanvasElement} canvas @param {number} width @param {number} height */
export function freshPen(canvas, width, height, density = Math.max(2, devicePixelRatio)) {
  canvas.width = width * density;
  canvas.height = height * density;
  canvas.style.width = `${width}px`;
  canvas.style.height = `${height}px`;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(density, density);
  pen.lineCap = pen.lineJoin = "round";
  return pen;
}

/** A sample of a line for a key, drawn by the code that draws the map.
 * @param {(pen: CanvasRenderingContext2D, line: number[]) => void} draw */
export function swatch(draw) {
  const canvas = element("canvas", { className: "swatch" });
  draw(freshPen(canvas, 36, 16), [4, 9, 31, 9]);
  return canvas;
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export const isPhone = () => matchMedia("(max-width: 720px)").matches;

/**
 * Skips calls that follow each other quickly, but never the last.
 * @template {unknown[]} Arguments
 * @param {(...values: Arguments) => unknown} act
 */
export function throttled(act, intervalMs = 80) {
  let last = -Infinity;
  let timer = 0;
  /** @param {Arguments} values */
  const call = (...values) => {
    clearTimeout(timer);
    const run = () => {
      last = performance.now();
      act(...values);
    };
    const wait = last + intervalMs - performance.now();
    if (wait > 0) timer = setTimeout(run, wait);
    else run();
  };
  return Object.assign(call, { cancel: () => clearTimeout(timer) });
}
