import { describe } from "vitest";
import { FULL } from "./journey.ts";
import { testKills } from "./kills.ts";
import { ROUTES } from "./routes.ts";
import { testSchedules } from "./schedules.ts";

describe("a race, under SIGKILL", () => {
  testKills(ROUTES.race, FULL ? 20 : 3);
});
describe("a race, in simulation", () => {
  testSchedules(ROUTES.race, { full: 1000, usual: 6 });
});
