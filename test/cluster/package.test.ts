import { expect, it } from "vitest";
import lock from "../../plugins/temporal/package-lock.json" with { type: "json" };

it("depends on the SDK's peers itself, because `plugin add` installs none", () => {
  const peers = Object.entries(lock.packages)
    .filter(([path]) => path.startsWith("node_modules/@temporalio/"))
    .flatMap(([, { peerDependencies = {} }]) => Object.keys(peerDependencies));
  expect(peers).toContain("protobufjs");
  expect(Object.keys(lock.packages[""].dependencies)).toEqual(expect.arrayContaining([...new Set(peers)]));
});
