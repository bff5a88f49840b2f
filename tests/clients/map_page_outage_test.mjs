// The page while its server stops, hangs and changes: directly, and behind nginx with the shipped configuration.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { drivePage } from "./page_driver.mjs";
import { buildMap, inProject, scratchFolder, serve } from "./support.mjs";

const TRIP = "points=9.999,50;10.023,50";
const FAILED_REQUEST = /Failed to load resource/;
const env = { WAYMARK_ADMIN_TOKEN: "secret", WAYMARK_SAVE_TRAFFIC: "false" };

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

// What a proxy may say in the server's place: the status, the body, and words of the page's banner.
const FAULTS = [
  [503, "", "busy"],
  [429, "<h1>Slow down</h1>", "busy"],
  [502, '{"error":"bad gateway"}', "does not answer"],
  [504, '{"message":"Endpoint request timed out"}', "does not answer"],
  [404, "<h1>Not found</h1>", "Something else answers"],
  [400, '{"code":"InvalidService","message":"No such host."}', "cannot describe its map"],
];

// It answers with a fault for as long as a file in `folder` has its status for a name.
async function proxyTo(t, replicaPort) {
  const [folder, port] = [scratchFolder(t), await freePort()];
  const faults = FAULTS.map(([status, body]) => `if (-f ${folder}/${status}) { return ${status} '${body}'; }`);
  const site = readFileSync(inProject("scripts/deploy/nginx.conf"), "utf8")
    .replace("listen 8080", `listen 127.0.0.1:${port}`)
    .replaceAll("/var/log/nginx", folder)
    .replace(/192\.0\.2\.\d:5000/g, `127.0.0.1:${replicaPort}`)
    .replace("location / {", `$& ${faults.join(" ")}`);
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path temp;`).join("");
  writeFileSync(join(folder, "nginx.conf"), `daemon off; master_process off; pid nginx.pid; events {} http { access_log off; ${temporary} ${site} }`);
  const PATH = `${process.env.PATH}:/usr/sbin:${inProject("build/nginx/usr/sbin")}`;
  const nginx = spawn("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], { env: { PATH }, stdio: "inherit" });
  t.after(() => nginx.kill("SIGKILL"));
  while (!existsSync(join(folder, "nginx.pid"))) {
    assert.equal(nginx.exitCode, null);
    await sleep(10);
  }
  return { url: `http://127.0.0.1:${port}`, folder };
}

test("the map page through outages", async (t) => {
  const town = buildMap(t, inProject("tests/clients/three_ways.osm"), ["--profile", "car", "--profile", "truck"]);
  let server = await serve(t, town, { env });
  const { port } = server;
  const proxy = await proxyTo(t, port);
  const { page, until, untilIdle, untilText, texts, bestRoute, open, clickOn, boxOf, paint, check } = await drivePage(t);
  const untilBack = async () => (await until(() => document.querySelector("#connection").textContent === ""), untilIdle());
  const untilFaded = (selector) => until((at) => getComputedStyle(document.querySelector(at)).opacity < 0.5, selector);
  const close = (way) => fetch(`${server.url}/traffic/v1/car`, { method: "PUT", headers: { Authorization: "Bearer secret" }, body: `way,speed\n${way},0` });

  for (const [way, url] of Object.entries({ directly: server.url, "behind nginx": proxy.url })) {
    await check(`says that the server has stopped, fades old results, and recovers, ${way}`, async () => {
      await open(`${url}/#${TRIP}`);
      await server.stop();
      await untilText("#connection", "does not answer");
      assert.ok((await boxOf("#connection")).height > 0);
      await clickOn([10.011, 49.9955]);
      await Promise.all([".leaflet-overlay-pane", ".result"].map(untilFaded));
      server = await serve(t, town, { env, port });
      await untilBack();
      assert.match(await bestRoute(), /Südring/);
    }, FAILED_REQUEST);

    await check(`says that the server hangs, and follows the traffic afterwards, ${way}`, async () => {
      await open(`${url}/#${TRIP}`);
      server.signal("SIGSTOP");
      await untilText("#connection", "does not answer");
      server.signal("SIGCONT");
      await untilBack();
      await close(2);
      await untilText(".route", "Südring");
      await close(4);
    }, FAILED_REQUEST);
  }

  await check("draws an event's closure behind nginx, which keeps the list of events to itself", async () => {
    const send = (method, path, body) => fetch(server.url + path, { method, headers: { Authorization: "Bearer secret" }, body });
    await send("DELETE", "/traffic/v1/car");
    await send("PUT", "/events/v1/works", JSON.stringify({ ways: [2], closed: true }));
    await open(`${proxy.url}/#${TRIP}`);
    await untilText("#restrictions-summary", "events unknown");
    for (let tries = 0; Math.max(...(await paint(".leaflet-traffic-pane canvas"))) <= 0; ++tries, await sleep(50)) assert.ok(tries < 200);
    await send("DELETE", "/events/v1/works");
    await close(4);
  }, FAILED_REQUEST);

  await check("takes a proxy's own replies for an outage, and asks again", async () => {
    await open(`${proxy.url}/#${TRIP}`);
    for (const [index, [status, , words]] of FAULTS.entries()) {
      const file = join(proxy.folder, String(status));
      const [profile, street] = index % 2 === 0 ? ["truck", "Südring"] : ["car", "Marktstraße"];
      writeFileSync(file, "");
      await page.select("#profile", profile);
      await untilText("#connection", words);
      // The polls must outlive it, for they alone tell of the last fault.
      if (status === 502) await page.waitForResponse((response) => response.url().endsWith("/info"));
      rmSync(file);
      await untilBack();
      await untilText(".route", street);
      assert.deepEqual(await texts(".error:not(:empty, #map-error)"), []);
    }
  }, FAILED_REQUEST);

  await check("takes up the profiles and the example of another dataset", async () => {
    const helsinki = buildMap(t, inProject("data/helsinki.osm.pbf"), ["--profile", "bike"]);
    await open(`${proxy.url}/#${TRIP}&profile=truck`);
    await server.stop();
    server = await serve(t, helsinki, { env, port });
    await untilText("#notice", "no “truck”");
    assert.deepEqual(await texts("#profile option"), ["bike"]);
    await page.click("#example");
    assert.match((await texts("#points input"))[0], /^24\.9/);
    await untilText("#routes", "Best");
  }, FAILED_REQUEST);
});
