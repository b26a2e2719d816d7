import { describe, expect, it } from "vitest";
import { connect } from "../../apps/server/src/index.ts";
import { scratch } from "../support/scratch.ts";
import { openRailyard } from "../support/yard.ts";
import { breaksBetween } from "./breaks.ts";
import { frozenSurface, releases } from "./releases.ts";
import { surfaces } from "./surfaces/current.ts";

describe.each(releases)("what %s promised", (release) => {
  it.each(Object.keys(surfaces))("holds for %s", (name) => {
    const frozen = frozenSurface(release, name);
    expect(frozen.entries).not.toEqual({});
    expect(breaksBetween(frozen, surfaces[name]())).toEqual([]);
  });

  it("is a method of the library and of the client", async () => {
    const { health: _health, ...entries } = frozenSurface(release, "openapi").entries;
    const names = Object.keys(entries).filter((name) => entries[name].route);
    for (const api of [await openRailyard(scratch()), connect({ url: "http://localhost" })])
      expect(names.filter((name) => typeof api[name] !== "function")).toEqual([]);
  });
});
