// Prints zh.tsv. Run it in a folder where `npm install cldr-bcp47 cldr-dates-full` has been run.

import { readFileSync } from "node:fs";

const read = (path) => JSON.parse(readFileSync(`node_modules/${path}.json`, "utf8"));
const zones = read("cldr-bcp47/bcp47/timezone").keyword.u.tz;
const cities = read("cldr-dates-full/main/zh/timeZoneNames").main.zh.dates.timeZoneNames.zone;

// CLDR has no city for UTC, and Chinese readers know their own zone as Beijing's.
const OWN_NAMES = { "Asia/Shanghai": "北京、上海", "Etc/UTC": "协调世界时" };

for (const zone of Object.values(zones)) {
  const ids = zone._alias?.split(" ");
  if (!ids || ids[0] === "Etc/Unknown") continue;
  const city = ids[0].split("/").reduce((area, part) => area?.[part], cities)?.exemplarCity;
  const name = OWN_NAMES[ids[0]] ?? city;
  const current = ids.includes("UTC") ? "UTC" : (zone._iana ?? ids[0]);
  if (name) console.log([name, ...new Set([current, ...ids])].join("\t"));
}
