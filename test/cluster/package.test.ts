import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import lock from "../../plugins/temporal/package-lock.json" with { type: "json" };
import { cliIn } from "../support/cli.ts";
import { exec, passes, registryVariables } from "../support/installer.ts";
import { scratch } from "../support/scratch.ts";

const PLUGIN = fileURLToPath(new URL("../../plugins/temporal", import.meta.url));

it("depends on the SDK's peers itself, because `plugin add` installs none", () => {
  const peers = Object.entries(lock.packages)
    .filter(([path]) => path.startsWith("node_modules/@temporalio/"))
    .flatMap(([, { peerDependencies = {} }]) => Object.keys(peerDependencies));
  expect(peers).toContain("protobufjs");
  expect(Object.keys(lock.packages[""].dependencies)).toEqual(expect.arrayContaining([...new Set(peers)]));
});

it("packs, passes publint, and installs from its tarball with all that it loads", async () => {
  const box = scratch({ tools: ["npm"], env: registryVariables() });
  // It has been built already, and other tests are reading that build.
  const packed = exec(PLUGIN, "npm", "pack", "--silent", "--ignore-scripts", "--pack-destination", box.root);
  const tarball = box.file(packed.trim());
  passes("publint", "run", tarball, "--strict");

  const cli = cliIn(box, box.root);
  expect((await cli(["plugin", "add", tarball, "--json"])).json).toMatchObject({
    problem: null,
    schedulers: ["temporal"],
  });
  // Only these import the SDK, and the plugin loads them when it is first used.
  const loads = 'await import("./session.js"); await import("./poller.js"); console.log("loaded")';
  const line = `cd package-*/node_modules/railyard-plugin-temporal/dist; test -s workflow.bundle.js
    node --input-type=module --eval '${loads}'`;
  expect(box.at(box.file("data/plugins")).sh(line)).toBe("loaded");
}, 600_000);
