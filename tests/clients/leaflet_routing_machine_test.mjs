import assert from "node:assert/strict";
import { test } from "node:test";

import { inProject, openPage, serveMap } from "./support.mjs";

test("Leaflet Routing Machine shows a route, and another through a via point", async (t) => {
  const { url, trip } = await serveMap(t);
  const { page, problems } = await openPage(t);
  // A page from a file is of another origin than the server.
  await page.goto(`file://${inProject("tests/clients/leaflet_routing_machine.html")}`);
  const found = await page.evaluate(
    async (serviceUrl, [start, end]) => {
      const control = L.Routing.control({ serviceUrl, showAlternatives: true }).addTo(L.map("map").setView([start[1], start[0]], 14));
      const route = (points) =>
        new Promise((resolve, reject) => {
          control.once("routesfound", ({ routes: [{ summary, coordinates, waypointIndices }] }) =>
            resolve({ metres: summary.totalDistance, corners: coordinates.length, stops: waypointIndices.length }),
          );
          control.once("routingerror", ({ error }) => reject(new Error(error.message)));
          control.setWaypoints(points.map(([lon, lat]) => L.latLng(lat, lon)));
        });
      return [await route([start, end]), await route([start, end, start])];
    },
    `${url}/route/v1`,
    trip,
  );
  assert.ok(found[0].metres > 500 && found[0].corners > 10);
  assert.ok(found[1].metres > found[0].metres);
  assert.deepEqual([found[0].stops, found[1].stops], [2, 3]);
  const itinerary = await page.$eval(".leaflet-routing-alt", (element) => element.textContent);
  assert.match(itinerary, /Head .*You have arrived/s);
  assert.deepEqual(problems, []);
});
