import { definePlugin } from "railyard/plugin";
import { KIND } from "./protocol.ts";
import { receive } from "./receive.ts";
import { temporalScheduler } from "./scheduler.ts";
import { settingsSchema } from "./settings.ts";

export default definePlugin({
  id: "temporal",
  apiVersion: 1,
  config: settingsSchema,
  setup: (context) => ({
    schedulers: [
      {
        id: KIND,
        open: ({ cluster }) => temporalScheduler(context, cluster),
        receive: (request) => receive(context, request),
      },
    ],
  }),
});
