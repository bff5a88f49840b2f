import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

import puppeteer from "puppeteer-core";

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

const program = inProject("build/waymark");

export function scratchFolder(test) {
  const folder = mkdtempSync(join(tmpdir(), "waymark-test-"));
  test.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

export function buildMap(test, map, flags) {
  const dataset = join(scratchFolder(test), "dataset");
  execFileSync(program, ["build", map, "-o", dataset, ...flags], { stdio: "ignore" });
  return dataset;
}

// Until the test ends, or `stop` is called.
export async function serve(test, dataset, { env = {}, port = 0 } = {}) {
  const server = spawn(program, ["serve", dataset, "--host", "127.0.0.1", "--port", port, "--log-requests", "false"], {
    env: { ...process.env, ...env },
  });
  const ended = once(server, "exit");
  const stop = () => (server.kill("SIGKILL"), ended);
  test.after(stop);
  for await (const line of createInterface(server.stderr)) {
    const url = line.match(/http:\/\/\S+/);
    if (url) return { url: url[0], port: new URL(url[0]).port, stop, signal: (name) => server.kill(name) };
  }
  throw new Error("the server did not start");
}

// Serves the sample, or the map that WAYMARK_TEST_MAP names, until the test ends. Returns its URL and a long trip.
export async function serveMap(test, { map = process.env.WAYMARK_TEST_MAP ?? inProject("data/helsinki.osm.pbf"), env = {}, flags = [] } = {}) {
  const dataset = buildMap(test, map, ["--profile", "car", "--profile", "truck", ...flags]);
  const trip = JSON.parse(execFileSync(program, ["info", dataset, "--json"])).profiles[0].example_trip;
  return { ...(await serve(test, dataset, { env })), trip };
}

// A page in headless Chromium, which can reach loopback alone. `problems` gathers its errors and other requests.
export async function openPage(test) {
  const browser = await puppeteer.launch({
    executablePath: "/usr/bin/chromium",
    pipe: true,
    args: ["--no-sandbox", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
  test.after(() => browser.close());
  const page = await browser.newPage();
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("request", (request) => /^(http:\/\/127\.0\.0\.1:|file:|data:)/.test(request.url()) || problems.push(request.url()));
  return { page, problems };
}
