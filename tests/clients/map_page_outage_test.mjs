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

// It answers 503 for as long as the file `busy` exists.
async function proxyTo(t, replicaPort) {
  const [folder, port] = [scratchFolder(t), await freePort()];
  const busy = join(folder, "busy");
  const site = readFileSync(inProject("scripts/deploy/nginx.conf"), "utf8")
    .replace("listen 8080", `listen 127.0.0.1:${port}`)
    .replaceAll("/var/log/nginx", folder)
    .replace(/192\.0\.2\.\d:5000/g, `127.0.0.1:${replicaPort}`)
    .replace("location / {", `$& if (-f ${busy}) { return 503; }`);
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path temp;`).join("");
  writeFileSync(join(folder, "nginx.conf"), `daemon off; master_process off; pid nginx.pid; events {} http { access_log off; ${temporary} ${site} }`);
  const PATH = `${process.env.PATH}:/usr/sbin:${inProject("build/nginx/usr/sbin")}`;
  const nginx = spawn("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], { env: { PATH }, stdio: "inherit" });
  t.after(() => nginx.kill("SIGKILL"));
  while (!existsSync(join(folder, "nginx.pid"))) {
    assert.equal(nginx.exitCode, null);
    await sleep(10);
  }
  return { url: `http://127.0.0.1:${port}`, busy };
}

test("the map page through outages", async (t) => {
  const town = buildMap(t, inProject("tests/clients/three_ways.osm"), ["--profile", "car", "--profile", "truck"]);
  let server = await serve(t, town, { env });
  const { port } = server;
  const proxy = await proxyTo(t, port);
  const { page, until, untilIdle, untilText, texts, bestRoute, open, clickOn, boxOf, check } = await drivePage(t);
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

  await check("asks again after a 503", async () => {
    await open(`${proxy.url}/#${TRIP}`);
    writeFileSync(proxy.busy, "");
    await page.select("#profile", "truck");
    await untilText("#connection", "busy");
    rmSync(proxy.busy);
    await untilBack();
    assert.match(await bestRoute(), /Südring/);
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
