// `npm run freeze`. It runs as a test, for the scratch machine.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { unzipSync } from "fflate";
import { expect, it } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { runStatuses } from "../../packages/core/src/index.ts";
import { scratch } from "../support/scratch.ts";
import { pack, withDatabase } from "./archive.ts";
import { breaksBetween } from "./breaks.ts";
import { fill } from "./fill.ts";
import { WITH_NPM } from "./first-plugin.ts";
import { frozenFile } from "./releases.ts";
import { snapshotOf } from "./snapshot.ts";
import { surfaces } from "./surfaces/current.ts";
import { typeSurface } from "./surfaces/types.ts";

const checkout = resolve(fileURLToPath(new URL("../..", import.meta.url)));
const REPOSITORIES = ["shop", "site", "remotes/acme/shop.git"];

async function dataFolder() {
  const box = scratch(WITH_NPM);
  box.at(box.root).write({ "contents.json": JSON.stringify(await fill(box), null, 1) });
  const stored = withDatabase(box.root, (query) => query("SELECT DISTINCT status FROM data.runs"));
  expect(new Set(stored.map(({ status }) => status))).toEqual(new Set(runStatuses));

  // It only holds room on the disk, and each start makes it.
  rmSync(box.file("data/railyard.db-reserve"));
  // A pack is smaller than its objects, and one file.
  for (const name of REPOSITORIES) box.at(box.file(name)).git("repack", "-Adq");
  const archive = pack(box.root, ["data", "shop", "site", "remotes", "first.json", "contents.json"]);
  const texts = [
    ...Object.entries(unzipSync(archive)).map(([name, bytes]) => [name, Buffer.from(bytes).toString("latin1")]),
    ...REPOSITORIES.map((name) => [name, box.at(box.file(name)).git("cat-file", "--batch-all-objects", "--batch")]),
  ];
  const places = [box.root, tmpdir(), homedir(), checkout, dirname(process.execPath)];
  const begins = (text, place) =>
    text
      .split(`${place}/`)
      .slice(0, -1)
      .some((before) => !/[\w@]$/.test(before));
  expect(texts.flatMap(([name, text]) => places.filter((one) => begins(text, one)).map((one) => [name, one]))).toEqual(
    [],
  );
  return archive;
}

it(`freezes ${manifest.version}`, async () => {
  const files = { "data-folder.zip": await dataFolder() };
  for (const [name, read] of Object.entries({ ...surfaces, types: () => typeSurface(checkout) })) {
    const surface = read();
    files[`${name}.json`] = snapshotOf(surface);
    // Condensing has lost nothing.
    const written = JSON.parse(files[`${name}.json`]);
    expect([...breaksBetween(written, surface), ...breaksBetween(surface, written)]).toEqual([]);
  }
  mkdirSync(frozenFile(manifest.version), { recursive: true });
  for (const [name, content] of Object.entries(files)) writeFileSync(frozenFile(manifest.version, name), content);
});
