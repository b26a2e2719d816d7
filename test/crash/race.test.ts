import { describe, expect, it } from "vitest";
import { FULL } from "./journey.ts";
import { testKills } from "./kills.ts";
import { ROUTES } from "./routes.ts";
import { testSchedules } from "./schedules.ts";
import { simulate } from "./simulation.ts";

describe("a race, under SIGKILL", () => {
  testKills(ROUTES.race, FULL ? 20 : 3);
});
describe("a race, in simulation", () => {
  testSchedules(ROUTES.race, { full: 1000, usual: 6 });
});

it.each(["before", "after"])("takes the winner's commit when it is stopped just %s its branch moves", async (when) => {
  const stops = [new RegExp(`^${when} git .* railyard: commit refs/heads/feat/1-add-a-greeting `)];
  expect(await simulate({ route: ROUTES.race, stops, fate: "finishes" })).toHaveLength(2);
});
