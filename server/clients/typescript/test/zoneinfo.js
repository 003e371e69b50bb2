// Zone rules for the server that differ from this machine's, whichever version it has.

import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";

/** Writes a folder for `--zoneinfo`, in which each zone is always so many hours east of UTC. */
export async function writeZoneinfo(folder, hoursByZone) {
  // The server wants a folder that has UTC, and is newer than its built-in rules.
  for (const [zone, hours] of Object.entries({ UTC: 0, ...hoursByZone })) {
    const file = join(folder, zone);
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, fixedOffsetFile(hours));
  }
  await writeFile(join(folder, "tzdata.zi"), "# version 2099a\n");
}

/** A TZif file of version 1, with no transitions. */
function fixedOffsetFile(hours) {
  const file = Buffer.alloc(54);
  file.write("TZif");
  file.writeUInt32BE(1, 36); // The number of offsets.
  file.writeUInt32BE(4, 40); // The bytes of their names.
  file.writeInt32BE(hours * 3600, 44);
  file.write("FIX", 50);
  return file;
}
