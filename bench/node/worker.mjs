// Times the npm package and its peers in one process. bench/src/lib.rs describes the protocol.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";

import { create } from "jsondiffpatch";

/** Each job's untimed set-up, which gives a function that counts what it finds in one pair. */
const jobs = {
  async diff() {
    const { normalize } = await import("truedrift");
    return (desired, live) =>
      normalize(desired, live).resources.filter(({ verdict }) => verdict === "drift").length;
  },

  jsondiffpatch() {
    // Pair list items by name where they have one, and do not walk the server's bookkeeping.
    const differ = create({
      objectHash: (item, index) => item.name ?? `#${index}`,
      propertyFilter: (name) => name !== "managedFields" && name !== "status",
    });
    return (desired, live) => Number(Boolean(differ.diff(JSON.parse(desired), JSON.parse(live))));
  },

  "parse-json"() {
    return (desired, live) => Number(JSON.parse(desired).kind === JSON.parse(live).kind);
  },
};

async function prepare(job, folder) {
  const count = await jobs[job]();
  const pairs = readdirSync(join(folder, "desired")).map((name) =>
    ["desired", "live"].map((side) => readFileSync(join(folder, side, name), "utf8")),
  );
  return () => pairs.reduce((found, [desired, live]) => found + count(desired, live), 0);
}

const prepared = new Map();
for await (const request of createInterface({ input: process.stdin })) {
  const [, job, passes, folder] = /^(\S+) (\d+) (.+)$/.exec(request);
  if (!prepared.has(job + folder)) {
    prepared.set(job + folder, await prepare(job, folder));
  }
  const pass = prepared.get(job + folder);
  let found = 0;
  const start = performance.now();
  for (let left = Number(passes); left > 0; left -= 1) {
    found = pass();
  }
  console.log(`${(performance.now() - start) / 1000} ${found}`);
}
