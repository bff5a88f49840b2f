// What the page shows of time, streets and traffic, and the ways in which it could mislead.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";

import { drivePage } from "./page_driver.mjs";
import { inProject, scratchFolder, serveMap } from "./support.mjs";

const TRIP = "points=9.999,50;10.023,50";
const [START, END] = ["#points > li:first-child input", "#points > li:last-child input"];

// A grid of streets, large enough to count as a network, and two scraps that join none of them: a square
// for walkers in its midst, and a road of the same name far to its west.
function gridCity() {
  const SIDE = 25;
  const range = Array.from({ length: SIDE }, (_, i) => i);
  const node = (x, y) => `<node id="${1 + x + 100 * y}" lon="${10 + x * 0.003}" lat="${50 + y * 0.002}"/>`;
  const way = (id, nodes, tags) => {
    const refs = nodes.map((ref) => `<nd ref="${ref}"/>`);
    const pairs = Object.entries({ highway: "primary", ...tags }).map(([key, value]) => `<tag k="${key}" v="${value}"/>`);
    return `<way id="${id}">${refs.join("")}${pairs.join("")}</way>`;
  };
  const rows = {
    0: { name: "Hauptstraße" },
    12: { name: "Nachtallee", "maxspeed:conditional": "30 @ (22:00-06:00)" },
    24: { name: "Hauptstraße" },
  };
  const parts = [
    ...range.flatMap((y) => range.map((x) => node(x, y))),
    ...range.map((i) => `<node id="${9000 + i}" lon="${9.94 + i / 1e4}" lat="50.02"/>`),
    '<node id="9100" lon="10.037" lat="50.011"/><node id="9101" lon="10.038" lat="50.011"/>',
    ...range.map((y) => way(1 + y, range.map((x) => 1 + x + 100 * y), rows[y])),
    ...range.map((x) => way(100 + x, range.map((y) => 1 + x + 100 * y))),
    ...range.slice(1).map((i) => way(200 + i, [8999 + i, 9000 + i], { name: "Kirchplatz", highway: i % 2 ? "primary" : "secondary" })),
    way(300, [9100, 9101], { name: "Kirchplatz", highway: "pedestrian" }),
  ];
  return `<osm version="0.6">${parts.join("")}</osm>`;
}

test("the map page in a small town", async (t) => {
  const flags = ["--profile", "foot", "--timezone", "Europe/Berlin"];
  const folder = scratchFolder(t);
  const env = { WAYMARK_ADMIN_TOKEN: "secret", WAYMARK_CONFIG: join(folder, "waymark.toml") };
  writeFileSync(env.WAYMARK_CONFIG, '[presets.lorry]\nprofile = "truck"\n');
  const { url } = await serveMap(t, { map: inProject("tests/clients/three_ways.osm"), env, flags });
  const { page, until, untilIdle, untilText, texts, bestRoute, press, open, follow, paint, retype, spotOf, clickOn, boxOf, check } = await drivePage(t);
  const put = (path, body) => fetch(url + path, { method: "PUT", headers: { Authorization: "Bearer secret" }, body });
  const chosenRoute = async () => (await untilIdle(), (await texts(".route[aria-pressed=true]"))[0]);
  const slideTo = (minute) => page.$eval("#minute", (slider, value) => Object.assign(slider, { value }).dispatchEvent(new Event("input")), minute);
  const unfold = (selector) => page.$eval(selector, (node) => (node.closest("details").open = true));

  await check("moves the route and the isochrones with the time", async () => {
    await open(`${url}/#${TRIP}`);
    assert.match(await bestRoute(), /Marktstraße.*Passes a timed restriction/);
    await page.click("#has-time");
    await slideTo(9 * 60);
    await untilText(".route", "there at 09:0");
    assert.match(await bestRoute(), /Südring/);
    await page.focus("#day");
    await press("Backspace");
    await slideTo(11 * 60);
    await untilText(".route", "Marktstraße");

    await open(`${url}/#${TRIP}&mode=reach&minutes=1.5&time=2030-05-07T11:00`);
    const outline = await page.$eval("path.contour", (path) => path.getAttribute("d"));
    await slideTo(9 * 60);
    await until((old) => document.querySelector("path.contour").getAttribute("d") !== old, outline);
  });

  await check("shows timed restrictions and events, with their hours, at the chosen time", async () => {
    await put("/events/v1/works", JSON.stringify({ ways: [4], speed: 10, schedule: "11:00-12:00", note: "<b>Water main</b>" }));
    await open(`${url}/#${TRIP}&time=2030-05-07T09:00`);
    await untilText("#restrictions-summary", "1 restriction, 1 event");
    assert.deepEqual(await texts("#restrictions li"), [
      "MarktstraßeClosed at 09:00Closed during 08:00-10:00 (motor_vehicle = no)",
      "<b>Water main</b>Not in force at 09:0010 km/h11:00-12:00",
    ]);
    await slideTo(11 * 60);
    await untilText("#restrictions li", "In force at 11:00");
    await page.click(".mark .event");
    await untilText(".leaflet-popup", "Water main");
    assert.equal((await texts("#points input")).length, 2);
    await follow(`#${TRIP}&view=13,10.011,50`);
    await until(() => document.querySelector("path.target"));
    await page.mouse.move(...(await spotOf([10.0065, 50.0015])));
    await untilText(".leaflet-tooltip", "Marktstraße");
    await clickOn([10.0065, 50.0015]);
    assert.equal((await texts("#points input")).length, 3);
  });

  await check("shows a comparison's events as they are now, and closes the popup of one that is gone", async () => {
    await put("/events/v1/works", JSON.stringify({ ways: [4], closed: true, starts: "2090-01-01T00:00Z" }));
    await open(`${url}/#${TRIP}&time=2090-05-07T09:00`);
    await untilText("#restrictions .event.binds", "In force at 09:00");
    await page.click("#modes [value=compare]");
    await untilText("#restrictions .event.rests", "Not in force now");
    assert.deepEqual(await texts("#restrictions-summary"), ["1 event"]);
    await page.click(".mark .event");
    await untilText(".leaflet-popup", "works");
    await put("/events/v1", "[]");
    await until(() => !document.querySelector(".leaflet-popup"));
  });

  await check("lets a limit bind only the vehicles that are past it, and keeps its popup on a phone's map", async () => {
    await put("/events/v1/works", JSON.stringify({ ways: [4], limits: { height: 3.2 }, note: "Scaffolding over both lanes, until the bridge is painted" }));
    await open(`${url}/#${TRIP}`);
    await untilText("#restrictions .event.rests", "only for other vehicles");
    await follow(`#${TRIP}&height=3.5`);
    await untilText("#restrictions .event.binds", "In force now");
    await open(`${url}/#${TRIP}&profile=truck&height=3`);
    await until(() => document.querySelector(".leaflet-traffic-pane .leaflet-tile-loaded") && !document.querySelector(".leaflet-tile:not(.leaflet-tile-loaded)"));
    assert.equal(Math.max(...(await paint(".leaflet-traffic-pane canvas"))), 0);
    await page.setViewport({ width: 380, height: 740 });
    await open(`${url}/#view=14,10.024,50`);
    await until(() => document.querySelector(".mark .event"));
    await page.$eval("#restrictions .event", (row) => row.click());
    await until(() => {
      const { left, right, top } = document.querySelector(".leaflet-popup").getBoundingClientRect();
      return left >= 0 && right <= innerWidth && top >= 0;
    });
    await page.setViewport({ width: 1000, height: 760 });
    await put("/events/v1", "[]");
  });

  await check("says in its own words that the clocks skip a time", async () => {
    await open(`${url}/#${TRIP}&time=2030-03-31T02:30`);
    await untilText("#time-error", "Choose another");
  }, /status of 400/);

  await check("lets an event for trucks bind their presets, and no car", async () => {
    await put("/events/v1/works", JSON.stringify({ ways: [4], closed: true, profiles: ["truck"] }));
    await open(`${url}/#${TRIP}`);
    await untilText("#restrictions .event.rests", "only for other vehicles");
    await page.select("#profile", "lorry");
    await untilText("#restrictions .event.binds", "In force now");
    await put("/events/v1", "[]");
  });

  await check("has lanes in the steps, and finds streets by name", async () => {
    await open(`${url}/`);
    await page.type(START, "westt\n");
    await until((field) => document.querySelector(field).value.startsWith("10.0"), START);
    await page.type(END, "SUD");
    await untilText(".choices li", "Südring");
    await press("ArrowDown", "Enter");
    await until(() => document.querySelector(".lanes"));
    assert.deepEqual(await page.$$eval(".lanes i", (lanes) => lanes.map((lane) => lane.className)), ["", "valid"]);
    const arrows = await page.$$eval(".lanes i:first-child path", (paths) => paths.map((path) => path.getBBox().width));
    assert.ok(arrows[0] > arrows[1], "The arrow to the left comes before the narrower one ahead.");
    assert.deepEqual(await texts(".street"), ["Westtor", "Südring"]);
  });

  await check("has a dark theme, for the roads too", async () => {
    const paper = () => page.$eval("#panel", (panel) => getComputedStyle(panel).backgroundColor);
    await until(() => !document.querySelector(".leaflet-tile:not(.leaflet-tile-loaded)"));
    const light = await paper();
    const roads = await page.$$eval(".leaflet-roads-pane canvas", (all) => all.map((canvas) => canvas.toDataURL()).join());
    await page.click("#theme");
    await until((old) => [...document.querySelectorAll(".leaflet-roads-pane canvas")].map((canvas) => canvas.toDataURL()).join() !== old, roads);
    await open(`${url}/`);
    assert.notEqual(await paper(), light);
    await page.click("#theme");
  });

  await check("takes sizes with their units, and keeps a truck's limits from a walker", async () => {
    await open(`${url}/#${TRIP}&profile=truck`);
    await unfold("#weight");
    await retype("#height", "3.8 m\n");
    await retype("#weight", "7,000 kg\n");
    assert.match(await bestRoute(), /Marktstraße/);
    assert.deepEqual(await texts("#vehicle-summary"), ["3.8 m, 7 t"]);
    await retype("#weight", "18\n");
    assert.match(await bestRoute(), /Südring/);
    await page.click("#exclusions [value=tunnel]");
    await page.select("#profile", "foot");
    assert.match(await bestRoute(), /Marktstraße/);
    assert.deepEqual(await texts("#weight, #exclusions :checked"), [""]);
    await page.select("#profile", "truck");
    assert.deepEqual(await texts("#weight, #exclusions :checked"), ["18", "tunnel"]);
  });

  await check("keeps the chosen alternative through a change, or says that it is gone", async () => {
    await open(`${url}/#${TRIP}&choice=1`);
    assert.match(await chosenRoute(), /Alternative.*Südring/);
    await put("/traffic/v1/car", "way,speed\n2,0");
    await untilText(".route", "Südring");
    assert.match(await chosenRoute(), /Best.*Südring/);
    await put("/traffic/v1/car", "from,to,speed");
    await untilText(".route", "Marktstraße");
    assert.match(await chosenRoute(), /Alternative.*Südring/);
    await put("/traffic/v1/car", "way,speed\n2,0");
    await untilText(".route", "Südring");
    await page.click(".route:nth-child(2)");
    await page.setViewport({ width: 380, height: 740 });
    await page.$eval("#steps li:last-child", (step) => step.scrollIntoView());
    await put("/traffic/v1/car", "way,speed\n4,0");
    await untilText("#notice", "no longer among the routes");
    assert.ok((await boxOf("#notice")).top >= (await boxOf("#contents")).top - 1);
    await page.setViewport({ width: 1000, height: 760 });
    assert.match(await chosenRoute(), /Best.*Marktstraße/);
    await untilText("#traffic-summary", "1 road closed");
  });

  await check("draws live speeds above the route, a short closure as a sign, and only closures for another day", async () => {
    await put("/traffic/v1/car", "8,9,0\n");
    await open(`${url}/#view=14,10.011,50`);
    await until(() => document.querySelector(".leaflet-traffic-pane canvas[width='1024']"));
    assert.ok(Math.max(...(await paint(".leaflet-traffic-pane canvas"))) > 600);
    const height = (pane) => page.$eval(pane, (node) => Number(getComputedStyle(node).zIndex));
    assert.ok((await height(".leaflet-traffic-pane")) > (await height(".leaflet-overlay-pane")));
    const painted = async () => (await paint(".leaflet-traffic-pane canvas")).reduce((sum, dots) => sum + dots);
    const untilPainted = async (fits) => {
      for (let tries = 0; !fits(await painted()); ++tries, await setTimeout(50)) assert.ok(tries < 200, `${await painted()} dots are painted, and the closure has ${closure}.`);
    };
    await until(() => !document.querySelector(".leaflet-tile:not(.leaflet-tile-loaded)"));
    const closure = await painted();
    await put("/traffic/v1/car", "from,to,speed\n8,9,0\n2,5,5\n");
    await untilPainted((dots) => dots > 1.5 * closure);
    await follow("#view=14,10.011,50&time=2090-05-07T09:00");
    await untilPainted((dots) => Math.abs(dots - closure) < 0.2 * closure);
    assert.ok(await page.$eval(".not-now", (note) => note.checkVisibility()));
    await put("/traffic/v1/car", "from,to,speed");
  });

  await check("takes a click on a shared stretch for a via point, and close corners for corners", async () => {
    await open(`${url}/#points=9.998,50;10.024,50`);
    await clickOn([10.0012, 50]);
    assert.equal((await texts("#points input")).length, 3);

    await open(`${url}/#${TRIP}`);
    await unfold("#draw");
    await page.click("#draw");
    const [x, y] = await spotOf([10.011, 49.996]);
    for (const [right, down] of [[0, 0], [9, 0], [9, 9], [4, 12], [0, 6]]) await page.mouse.click(x + right, y + down);
    await page.click("#finish");
    assert.deepEqual(await texts("#areas li"), ["Area 1, with 5 corners"]);
  });

  await check("lets no other point take the place of a removed start", async () => {
    await open(`${url}/#${TRIP}`);
    await page.click("#points button");
    assert.deepEqual(await texts("#points input"), ["", "10.02300, 50.00000"]);
    assert.deepEqual(await texts("#map .pin"), ["B"]);
    await page.click("#modes [value=reach]");
    await untilIdle();
    assert.deepEqual(await texts("#map .pin, path.contour"), []);
  });

  await check("takes typed points in order, turns latitude first round, and keeps an error until it is mended", async () => {
    await open(`${url}/`);
    await page.type(START, "9.999, 50\n");
    await page.keyboard.press("Tab");
    await page.keyboard.type("50, 10.023\n");
    assert.deepEqual(await texts("#points input"), ["9.99900, 50.00000", "10.02300, 50.00000"]);
    assert.match((await texts("#point-1-error"))[0], /latitude first/);
    await retype(START, "Nowhere\n");
    await untilText("#point-0-error", "No street has that name");
    const before = await bestRoute();
    await put("/traffic/v1/car", "way,speed\n2,5");
    await until((old) => document.querySelector(".route").textContent !== old, before);
    assert.deepEqual(await texts(START), ["Nowhere"]);
    assert.match((await texts("#point-0-error"))[0], /No street/);
    await put("/traffic/v1/car", "from,to,speed");
  });

  await check("turns a link's latitude first round, and shows its points", async () => {
    await open(`${url}/#points=50,9.999;50,10.023&view=14,50,10.011&avoid=50.01,10;50.01,10.01;50.02,10`);
    assert.match(await bestRoute(), /Best/);
    assert.deepEqual(await texts("#points input"), ["9.99900, 50.00000", "10.02300, 50.00000"]);
    assert.match((await texts("#link-error"))[0], /latitude first/);
    const [map, start] = [await boxOf("#map"), await boxOf("#map .start")];
    assert.ok(start.left > map.left && start.right < map.right);
  });

  await check("goes back step by step, and undoes Clear", async () => {
    await open(`${url}/`);
    await page.click("#example");
    const trip = await texts("#points input");
    await page.click("#clear");
    await page.click("#clear");
    assert.deepEqual(await texts("#points input"), trip);
    await page.click("#clear");
    await page.evaluate(() => history.back());
    await until((field, place) => document.querySelector(field).value === place, START, trip[0]);
  });

  await check("draws each contour the same alone, names it exactly, and frames a walker's", async () => {
    const contour = async (minutes) => {
      const reply = page.waitForResponse((response) => response.url().includes("isochrone"));
      await open(`${url}/#points=10.002,50&mode=reach&profile=foot&view=11,10.002,50&minutes=${minutes}`);
      return (await (await reply).json()).features[0].geometry;
    };
    assert.deepEqual(await contour("5"), await contour("5 min,12.5,20"));
    assert.deepEqual(await texts("#contours li"), ["5 min", "12.5 min", "20 min"]);
    const isFramed = async () => (await untilIdle(), (await boxOf("path.contour:last-child")).width > (await boxOf("#map")).width / 2);
    assert.ok(await isFramed());
    await page.click("#clear");
    await page.evaluate(async () => void (await import("./web/map.js")).map.setZoom(11));
    await clickOn([10.002, 50]);
    assert.ok(await isFramed());
    await retype("#minutes", "300\n");
    await untilText("#minutes-error", "up to 240 minutes");
  }, /status of 400/);

  await check("opens on the town, and not on its outlying roads", async () => {
    const corners = Array.from({ length: 400 }, (_, i) => `<node id="${i + 1}" lon="${i < 392 ? 10 + i / 1e4 : 8 + i / 1e4}" lat="${50 + (i % 20) / 1e3}"/>`);
    const ways = Array.from({ length: 200 }, (_, i) => `<way id="${i + 1}"><nd ref="${2 * i + 1}"/><nd ref="${2 * i + 2}"/><tag k="highway" v="primary"/></way>`);
    const map = join(folder, "scattered.osm");
    writeFileSync(map, `<osm version="0.6">${corners.join("")}${ways.join("")}</osm>`);
    await open(`${(await serveMap(t, { map })).url}/`);
    assert.ok((await spotOf([10.039, 50]))[0] - (await spotOf([10, 50]))[0] > 400);
  });

  await check("shows a timed gate from afar", async () => {
    const tags = '<tag k="barrier" v="gate"/><tag k="access" v="yes"/><tag k="access:conditional" v="no @ (22:00-06:00)"/>';
    const nodes = [0, 1, 2].map((i) => `<node id="${i + 1}" lon="${10 + i / 100}" lat="50">${i === 1 ? tags : ""}</node>`);
    const map = join(folder, "gate.osm");
    writeFileSync(map, `<osm version="0.6">${nodes.join("")}<way id="1"><nd ref="1"/><nd ref="2"/><nd ref="3"/><tag k="highway" v="primary"/></way></osm>`);
    await open(`${(await serveMap(t, { map, flags })).url}/#view=12,10.01,50&time=2030-05-07T23:00`);
    await until(() => document.querySelector(".mark .rule"));
    await clickOn([10.01, 50]);
    await untilText(".leaflet-popup", "Closed at 23:00");
  });

  writeFileSync(join(folder, "grid.osm"), gridCity());
  const city = await serveMap(t, { map: join(folder, "grid.osm"), flags });

  await check("leaves a scrap of road out of the view and the search, and frames the streets found", async () => {
    await open(`${city.url}/`);
    assert.ok((await spotOf([9.99, 50]))[0] < (await boxOf("#map")).left);
    await page.type(START, "Hauptstraße 12");
    await until(() => document.querySelector(".choices li"));
    assert.match((await texts(".choices li")).toSorted().join(), /^(?=.*km north)(?=.*km south)Hauptstraße/);
    await page.click("#clear");
    assert.deepEqual(await texts("#points input, .choices li"), ["", ""]);

    await page.type(START, "H 37\n");
    await untilText("#point-0-error", "No street");
    await retype(START, "Kirchplatz\n");
    await until((field) => document.querySelector(field).value.startsWith("10.0"), START);
    await page.type(END, "Nachtallee\n");
    await untilText("#routes", "Best");
    assert.ok((await boxOf("#map .start")).y - (await boxOf("#map .end")).y > 300);
  });

  await check("shows when a timed speed limit binds", async () => {
    await open(`${city.url}/#time=2030-05-07T23:00`);
    await untilText("#restrictions .binds", "Speed limit in force at 23:00");
    await slideTo(12 * 60);
    await untilText("#restrictions .rests", "Usual speed limit at 12:00");
  });

  await check("shows both points of a desktop's link on a phone that lies on its side", async () => {
    await page.setViewport({ width: 844, height: 390 });
    await open(`${url}/#${TRIP}&view=16,10.011,50`);
    assert.ok((await boxOf("#map .start")).left > (await boxOf("#map")).left && (await boxOf("#map .end")).right < 844);
  });

  await check("shows both points of a desktop's link on a phone, with nothing over them", async () => {
    await page.setViewport({ width: 380, height: 740, isMobile: true, hasTouch: true });
    await open(`${url}/#${TRIP}&mode=compare&view=16,10.011,50`);
    await page.focus("#map");
    const map = await boxOf("#map");
    for (const pin of ["#map .start", "#map .end"]) {
      const { x, y, width, height } = await boxOf(pin);
      assert.ok(x > map.left && x + width < map.right && y > map.top && y + height < map.bottom);
    }
    assert.equal((await boxOf("#prompt")).height, 0);
    assert.ok((await boxOf("#replay")).top > map.bottom - 12);
  });
});
