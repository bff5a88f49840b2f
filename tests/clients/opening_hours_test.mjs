import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import OpeningHours from "opening_hours";

import { serveMap } from "./support.mjs";

process.env.TZ = "UTC";
const PLACE = { lat: "49.4", lon: "8.7", address: { country_code: "de", state: "Baden-Württemberg" } };
const WEEKDAYS = ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"];
const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

let state = 1;
const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
const oneOf = (choices) => choices[below(choices.length)];
const twoDigits = (number) => String(number).padStart(2, "0");

function randomSchedule() {
  const time = () => `${twoDigits(below(24))}:${oneOf(["00", "30"])}`;
  const day = (month = below(12)) => `${MONTHS[month % 12]} ${twoDigits(1 + below(28))}`;
  // The reference takes a range such as "Feb 13-Feb 12" for no day at all.
  const days = (month = below(12)) => `${day(month)}-${day(month + 1 + below(11))}`;
  const dates = () => oneOf(["", "", "", `${oneOf(MONTHS)}-${oneOf(MONTHS)}`, days(), `2030 ${day()}-2031 ${day()}`, "2030"]);
  const weekdays = () => oneOf(["", `${oneOf(WEEKDAYS)}-${oneOf(WEEKDAYS)}`, `${oneOf(WEEKDAYS)},${oneOf(WEEKDAYS)}`, "Su,PH"]);
  const spans = () => oneOf([`${time()}-${time()}`, `${time()}-24:00`, `${time()}-${time()},${time()}-${time()}`]);
  const rule = () => [dates(), weekdays(), spans()].filter(Boolean).join(" ");
  return rule() + oneOf(["", "", `; ${rule()}`, `, ${oneOf(WEEKDAYS)} ${spans()}`, "; PH off", `; ${oneOf(WEEKDAYS)} off`]);
}

// We differ from the syntax on purpose: a second rule for the same days adds to the first, as it does after a comma.
const asMeant = (hours) => hours.replace(/^(.+) (\d\d:\S+); \1 (?=\d\d:)/, "$1 $2, $1 ");

// A row of short roads, each closed by its schedule and with a longer way round. Way 2i + 1 has schedule i.
function ladder(schedules) {
  const node = (id, lon, lat) => `<node id="${id}" lon="${lon / 1000}" lat="${lat}"/>`;
  const way = (id, nodes, more = "") =>
    `<way id="${id}">${nodes.map((ref) => `<nd ref="${ref}"/>`).join("")}<tag k="highway" v="primary"/>${more}</way>`;
  const nodes = [...schedules, ""].map((_, i) => node(2 * i + 1, i, 0) + node(2 * i + 2, i + 0.5, 0.005));
  const ways = schedules.map(
    (hours, i) =>
      way(2 * i + 1, [2 * i + 1, 2 * i + 3], `<tag k="access:conditional" v="no @ (${hours})"/>`) +
      way(2 * i + 2, [2 * i + 1, 2 * i + 2, 2 * i + 3]),
  );
  return `<osm version="0.6">${nodes.join("")}${ways.join("")}</osm>`;
}

test("a road is closed just when opening_hours says that its schedule holds", async (t) => {
  const schedules = [
    "Mo-Fr 16:00-11:00;Sa 00:00-11:00",
    "22:00-24:00, 0:00-06:00",
    "2030 Apr 25 - 2030 Sep 26",
    "Nov-Apr",
    ...Array.from({ length: 300 }, randomSchedule),
  ];
  const [first, last] = [new Date("2029-12-01Z"), new Date("2032-01-01Z")];
  const holidays = [];
  const onHolidays = new OpeningHours("PH", PLACE);
  for (const day = new Date(first); day < last; day.setUTCDate(day.getUTCDate() + 1)) {
    if (onHolidays.getState(day)) holidays.push(day.toISOString().slice(0, 10));
  }
  const folder = mkdtempSync(join(tmpdir(), "waymark-hours-"));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "map.osm"), ladder(schedules));
  writeFileSync(join(folder, "holidays.txt"), holidays.join("\n"));
  const { url } = await serveMap(t, { map: join(folder, "map.osm"), flags: ["--holidays", join(folder, "holidays.txt")] });

  const references = schedules.map((hours) => new OpeningHours(asMeant(hours), PLACE));
  const differences = new Map();
  for (let i = 0; i < 400; i++) {
    const day = i % 4 === 0 ? new Date(oneOf(holidays)) : new Date(+first + (2 + below(700)) * 86_400_000);
    const time = new Date(+day + below(2 * 96) * 900_000);
    const options = `annotations=ways&clock=frozen&depart_at=${time.toISOString().slice(0, 16)}`;
    const reply = await (await fetch(`${url}/route/v1/car/0,0;${schedules.length / 1000},0?${options}`)).json();
    const ways = new Set(reply.routes[0].legs[0].annotation.ways);
    references.forEach((reference, k) => {
      if (reference.getState(time) === ways.has(2 * k + 1)) differences.set(schedules[k], time.toUTCString());
    });
  }
  assert.deepEqual([...differences], []);
});
