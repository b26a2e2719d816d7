import { symlinkSync } from "node:fs";
import { expect, it } from "vitest";
import { scratch, writeFiles } from "../../../../test/support/scratch.ts";
import { accessAt, layoutOf } from "./layout.ts";
import { seatbeltProfile } from "./seatbelt.ts";

function layout(box, rules) {
  const none = { hidden: [], readable: [], writable: [], sealed: [], sockets: [], standIns: [] };
  const confinement = { tool: { name: "Seatbelt", path: "" }, network: true, ...none, ...rules };
  return layoutOf(confinement, box.env, { dataFolder: box.env.RAILYARD_HOME, env: {} });
}

it("seals settings and programs within what is writable, and follows no planted link to a secret", () => {
  const box = scratch();
  writeFiles(box.root, { "data/token": "", "home/.agent/settings.json": "" });
  symlinkSync(box.file("data/token"), box.file("home/.agent/hooks"));
  const { rules } = layout(box, { writable: [box.root], sealed: ["~/.agent/settings.json", "~/.agent/hooks"] });
  const paths = ["home/.agent/session", "home/.agent/settings.json", "bin/git", "data/token"];
  expect(paths.map((path) => accessAt(rules, box.file(path)))).toEqual(["write", "sealed", "sealed", "hidden"]);
});

it("writes Seatbelt's clauses with the longer path last, and quotes it", () => {
  const box = scratch();
  const profile = seatbeltProfile(layout(box, { writable: [box.file('data/a "b"')] }));
  const hides = profile.indexOf(`(deny file-read-data file-write* (subpath "${box.file("data")}"))`);
  const opens = profile.indexOf(`(allow file-read-data file-write* (subpath "${box.file('data/a \\"b\\"')}"))`);
  expect([hides > 0, opens > hides]).toEqual([true, true]);
});
