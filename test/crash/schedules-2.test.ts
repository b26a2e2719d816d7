import { testSchedules } from "./schedules.ts";

// In three files, so that three workers share them.
testSchedules(1, 3);
