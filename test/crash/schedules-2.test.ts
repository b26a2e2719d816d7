import { ROUTES } from "./routes.ts";
import { testSchedules } from "./schedules.ts";

// In three files, so that three workers share them.
testSchedules(ROUTES.implement, { full: 1000, usual: 30 }, 1, 3);
