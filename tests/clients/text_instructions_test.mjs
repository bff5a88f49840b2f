import assert from "node:assert/strict";
import { test } from "node:test";

import instructions from "osrm-text-instructions";

import { serveMap } from "./support.mjs";

test("osrm-text-instructions words every step of 1,000 routes", async (t) => {
  const { url, trip } = await serveMap(t);
  const compiler = instructions("v5");
  let state = 1;
  const share = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const place = () => [0, 1].map((axis) => trip[0][axis] + (trip[1][axis] - trip[0][axis]) * (1.4 * share() - 0.2));

  const types = new Set();
  let routes = 0;
  for (let attempt = 0; routes < 1000 && attempt < 3000; attempt++) {
    const points = Array.from({ length: 2 + (attempt % 2) }, place).join(";");
    const reply = await (await fetch(`${url}/route/v1/car/${points}?steps=true&alternatives=true`)).json();
    if (reply.code === "NoRoute") continue;
    routes++;
    for (const { legs } of reply.routes) {
      legs.forEach((leg, legIndex) => {
        for (const step of leg.steps) {
          types.add(step.maneuver.type);
          for (const language of ["en", "de"]) {
            const text = compiler.compile(language, step, { legIndex, legCount: legs.length });
            assert.match(text, /^[^{}]{5,}$/, JSON.stringify(step));
            assert.doesNotMatch(text, /undefined|null|NaN/, JSON.stringify(step));
          }
        }
      });
    }
  }
  assert.equal(routes, 1000);
  for (const type of ["depart", "turn", "new name", "end of road", "continue", "arrive"]) assert.ok(types.has(type), type);
});
