import { FULL } from "./journey.ts";
import { testKills } from "./kills.ts";
import { ROUTES } from "./routes.ts";

testKills(ROUTES.implement, FULL ? 50 : 5);
