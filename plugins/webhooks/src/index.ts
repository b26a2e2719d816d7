import { defineObserver, definePlugin } from "railyard/plugin";
import { configSchema } from "./config.ts";
import { topicOf } from "./topics.ts";

const webhook = defineObserver({
  id: "webhook",
  name: "Webhook",
  summary: "Posts news of runs, deliveries and budgets, as signed JSON or for Slack.",
  config: configSchema,
  secrets: ["url", "secret"],
  describe: ({ url }) => new URL(url).host,
  validate: async ({ config }) => (await import("./address.ts")).refusePrivate(config),
  test: async (context) => (await import("./send.ts")).sendTest(context),
  wants(event, { events }) {
    const topic = topicOf(event);
    if (!topic || !events.some((one) => topic === one || topic.startsWith(`${one}.`))) return null;
    const about = event.runId ?? event.data.deliveryId ?? event.data.period;
    // One that a receiver keeps failing at holds up only later news of the same thing.
    return { subject: `${topic} ${String(about)}`, lane: String(about) };
  },
  send: async (message, context) => (await import("./send.ts")).send(message, context),
});

export const webhooksPlugin = definePlugin({ id: "webhooks", apiVersion: 1, setup: () => ({ observers: [webhook] }) });
