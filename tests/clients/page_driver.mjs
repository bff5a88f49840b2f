import assert from "node:assert/strict";

import { openPage } from "./support.mjs";

// The map page in a browser, and the ways in which the tests use and read it.
export async function drivePage(t) {
  const { page, problems } = await openPage(t);
  await page.setViewport({ width: 1000, height: 760 });
  await page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "reduce" }]);

  const until = (condition, ...values) => page.waitForFunction(condition, { polling: 50 }, ...values);
  const untilIdle = () => until(() => document.querySelector("#panel").ariaBusy === "false");
  const untilText = (selector, text) => until((at, part) => document.querySelector(at)?.textContent.includes(part), selector, text);
  const texts = (selector) => page.$$eval(selector, (nodes) => nodes.map((node) => node.value || node.textContent));
  const bestRoute = async () => (await untilIdle(), (await texts(".route"))[0]);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const open = async (link) => {
    await page.goto("about:blank");
    await page.goto(link);
    await untilIdle();
  };
  const follow = async (fragment) => {
    await page.evaluate((hash) => new Promise((resolve) => Object.assign(window, { onhashchange: () => resolve(), location: hash })), fragment);
    await untilIdle();
  };
  // For each canvas, how many of its dots are painted.
  const paint = (selector) =>
    page.$$eval(selector, (canvases) =>
      canvases.map((canvas) => {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        return new Uint32Array(data.buffer).reduce((sum, dot) => sum + (dot !== 0), 0);
      }),
    );
  const retype = async (selector, text) => {
    await page.click(selector, { count: 3 });
    await page.keyboard.press("Backspace");
    await page.keyboard.type(text);
  };
  // Where a place is on the screen.
  const spotOf = (place) =>
    page.evaluate(async (at) => {
      const { map, toLatLng } = await import("./web/map.js");
      const { x, y } = map.latLngToContainerPoint(toLatLng(at));
      const corner = map.getContainer().getBoundingClientRect();
      return [corner.x + x, corner.y + y];
    }, place);
  const clickOn = async (place) => page.mouse.click(...(await spotOf(place)));
  const boxOf = (selector) => page.$eval(selector, (node) => node.getBoundingClientRect().toJSON());
  // The browser itself reports a failed request in its console.
  const check = (name, body, expected = /^$/) =>
    t.test(name, async () => {
      problems.length = 0;
      await body();
      assert.deepEqual(problems.filter((problem) => !expected.test(problem)), []);
    });

  return { page, until, untilIdle, untilText, texts, bestRoute, press, open, follow, paint, retype, spotOf, clickOn, boxOf, check };
}
