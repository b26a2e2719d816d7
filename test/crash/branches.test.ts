import { describe } from "vitest";
import { FULL } from "./journey.ts";
import { testKills } from "./kills.ts";
import { ROUTES } from "./routes.ts";
import { testSchedules } from "./schedules.ts";

describe("a loop with parallel branches, under SIGKILL", () => {
  testKills(ROUTES.branches, FULL ? 20 : 3);
});
describe("a loop with parallel branches, in simulation", () => {
  testSchedules(ROUTES.branches, { full: 1000, usual: 6 });
});
