import assert from "node:assert/strict";
import { test } from "node:test";

import { drivePage } from "./page_driver.mjs";
import { inProject, serveMap } from "./support.mjs";

const TRIP = "points=24.944,60.166;24.95,60.176";

test("the map page", async (t) => {
  const { url } = await serveMap(t, { map: inProject("data/helsinki.osm.pbf") });
  const { page, until, untilIdle, untilText, texts, bestRoute, press, open, follow, paint, check } = await drivePage(t);

  await check("draws the roads, and routes between two clicks", async () => {
    await open(`${url}/`);
    await until(() => document.querySelector(".leaflet-tile-loaded") && !document.querySelector(".leaflet-tile:not(.leaflet-tile-loaded)"));
    assert.ok(Math.max(...(await paint(".leaflet-tile"))) > 10_000);
    await page.mouse.click(620, 620);
    await page.mouse.click(790, 200);
    assert.match(await bestRoute(), /^\d+ min.*\d km/);
    assert.match((await texts("#steps li")).join("\n"), /^Head .*Turn .*Arrive at B[^\n]*$/s);

    await page.mouse.click(760, 600);
    const throughVia = await bestRoute();
    assert.match((await texts("#steps li")).join(), /Arrive at via point 1/);
    await page.mouse.down();
    await page.mouse.move(755, 600); // Leaflet takes the first move for the start of the drag.
    await page.mouse.move(640, 480);
    await until((old) => document.querySelector(".route")?.textContent !== old, throughVia);
    await page.mouse.move(600, 440);
    await page.mouse.up();
    assert.notEqual(await bestRoute(), throughVia);
    assert.equal((await texts("#points input")).length, 3);
  });

  await check("compares the algorithms, and replays their searches", async () => {
    await page.click("#modes [value=compare]");
    await untilIdle();
    assert.deepEqual(await texts("#searches strong"), ["Dijkstra", "A*", "ALT", "CH"]);
    const settled = (await texts(".figure:not(:last-child)")).map((text) => parseInt(text.replaceAll(",", "")));
    assert.ok(settled[0] > settled[1] && settled[1] > settled[2] && settled[2] > settled[3], String(settled));
    assert.equal((await texts(".landmark")).length, 16);
    const atEnd = await paint(".search");
    assert.equal(atEnd.filter((dots) => dots > 0).length, 4);

    await page.focus("#progress");
    await press("Home");
    assert.deepEqual(await paint(".search"), [0, 0, 0, 0]);
    await page.click("#play");
    await until(() => document.querySelector("#progress").value > 0.1);
    await page.click("#play");
    assert.deepEqual(await texts("#play"), ["Play"]);
    // Where it paused depends on the machine, and may show only the seeds.
    await page.$eval("#progress", (slider) => Object.assign(slider, { value: 0.5 }).dispatchEvent(new Event("input")));
    const [early] = await paint(".search");
    assert.ok(early > 0 && early < atEnd[0], `${early} of ${atEnd[0]}`);

    await page.click("#searches [value=alt]");
    assert.equal((await texts(".landmark")).length, 0);
  });

  await check("comes back from its URL", async () => {
    await page.select("#profile", "truck");
    await untilIdle();
    await until(() => location.hash.includes("truck"));
    const view = async () => [
      await texts("#profile, #points input, #modes :checked, #searches :checked"),
      await page.$eval("#map .end", (pin) => Math.round(pin.getBoundingClientRect().x / 4)),
    ];
    const before = await view();
    await open(page.url());
    assert.deepEqual(await view(), before);
  });

  await check("keeps what is usable of a malformed URL", async () => {
    await follow(`#${TRIP}&mode=%zz&profile=boat&avoid=1,2;3&view=9,NaN,0&constructor=1&exclude=toll&exclude=ferry`);
    assert.match((await texts("#link-error"))[0], /“mode”, “profile”, “avoid”, “view”, “constructor”, “exclude”/);
    assert.match(await bestRoute(), /km/);
  });

  await check("warns of a point far from the roads, and keeps an end without a start", async () => {
    await follow("#points=24.944,60.16;24.95,60.176");
    assert.match((await texts("#points .error:not(:empty)")).join(), /^Moved \d+ m to a road\.$/);
    await page.click("#clear");
    await page.type("#points > li:last-child input", "24.95, 60.176\n");
    assert.deepEqual(await texts("#points input"), ["", "24.95000, 60.17600"]);
  });

  await check("routes round an area that is drawn", async () => {
    await follow(`#${TRIP}&view=15,24.951,60.171`);
    const before = await bestRoute();
    await page.click("details:has(#draw) summary");
    await page.click("#draw");
    for (const [x, y] of [[645, 335], [740, 335], [740, 425], [645, 425]]) await page.mouse.click(x, y);
    await page.click("#finish");
    assert.notEqual(await bestRoute(), before);
    await page.click("#areas button");
    assert.equal(await bestRoute(), before);
  });

  await check("works by keyboard alone", async () => {
    await follow(`#view=15,24.944,60.166`);
    await until(() => location.hash.includes("profile"));
    await page.focus("#map");
    const panAndPick = async (arrow) => {
      const link = await page.evaluate(() => location.hash);
      await press(arrow);
      await until((old) => location.hash.match(/view=.*/)[0] !== old.match(/view=.*/)[0], link);
      await press("Enter");
    };
    await press("Enter");
    await panAndPick("ArrowUp");
    assert.match(await bestRoute(), /\d m/);
    const [start] = await texts("#points input");
    await press("Tab", "ArrowRight");
    assert.ok(parseFloat((await texts("#points input"))[0]) > parseFloat(start));
    await press("Delete");
    assert.equal(await bestRoute(), undefined);

    await page.focus("details:has(#draw) summary");
    await press("Tab", "Enter", "Enter");
    await panAndPick("ArrowLeft");
    await panAndPick("ArrowUp");
    await press("f");
    assert.deepEqual(await texts("#areas li"), ["Area 1, with 3 corners"]);
  });

  await check("puts an error next to its cause, and draws isochrones", async () => {
    await follow(`#${TRIP}&mode=reach&minutes=1,2&height=-3`);
    assert.match((await texts("#height-error"))[0], /height in metres, such as 3.8/);
    await page.click("#height", { count: 3 });
    await press("3", "Enter");
    await untilIdle();
    assert.deepEqual(await texts(".error:not(:empty)"), []);
    assert.deepEqual(await texts("#contours li"), ["1 min", "2 min"]);
    assert.equal((await texts(".leaflet-contours-pane path")).length, 2);
  });

  await check("ignores a reply that a newer one has overtaken", async () => {
    await follow(`#${TRIP}`);
    const byCar = await bestRoute();
    await page.evaluate(() => {
      const { fetch } = window;
      window.fetch = async (path, request) => {
        if (path !== "route/v1/truck") return fetch(path, request);
        const reply = await (await fetch(path, { ...request, signal: null })).json();
        return new Promise((resolve) => (window.release = () => resolve({ json: () => reply })));
      };
    });
    await page.select("#profile", "truck");
    await until(() => window.release);
    await page.select("#profile", "car");
    await untilIdle();
    await page.evaluate(() => window.release());
    assert.equal(await bestRoute(), byCar);
  });

  const env = { WAYMARK_ADMIN_TOKEN: "secret", WAYMARK_BASE_MAP_URL: "https://tiles.invalid/{z}/{x}/{y}.png" };
  const street = await serveMap(t, { map: inProject("tests/clients/markup_street.osm"), env });

  await check("shows a name like markup as text, and leaves the base map off", async () => {
    await open(`${street.url}/#points=10.002,50;10.018,50`);
    const name = "<img src=x onerror=alert(1)> &amp; Sons";
    for (const selector of [".street", ".route", "#steps li"]) assert.ok((await texts(selector))[0].includes(name), selector);
    assert.equal(await page.$("img"), null);
    assert.ok(await page.$("#base-map:not([hidden]) :not(:checked)"));
  });

  const putTraffic = (body) => fetch(`${street.url}/traffic/v1/car`, { method: "PUT", headers: { Authorization: "Bearer secret" }, body });

  await check("follows live traffic, and keeps the focus", async () => {
    const before = await bestRoute();
    await untilText("#traffic-summary", "none");
    await page.focus("#steps button");
    await putTraffic("1,2,5\n3,2,0\n");
    await untilText("#traffic-summary", "1 speed, 1 road closed");
    assert.notEqual(await bestRoute(), before);
    assert.ok(await page.$("#steps :focus"));
    await until(() =>
      [...document.querySelectorAll(".leaflet-tile")].some((canvas) => {
        const slow = 0xff0036a8; // As its bytes lie in memory.
        return new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer).includes(slow);
      }),
    );
  });

  await check("marks a comparison that the traffic has outdated", async () => {
    await page.click("#modes [value=compare]");
    await untilIdle();
    const trip = async () => (await texts("#verdict"))[0].split("route:")[1];
    const before = await trip();
    await putTraffic("1,2,10\n");
    await until(() => !document.querySelector("#outdated").hidden);
    await page.click("#outdated button");
    await untilIdle();
    assert.notEqual(await trip(), before);
    assert.ok(await page.$("#outdated[hidden]"));
  });
});
