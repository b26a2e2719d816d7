import { defineObserver, definePlugin } from "railyard/plugin";
import { configSchema } from "./config.ts";

const ENDS = ["succeeded", "failed", "cancelled"];

const otlp = defineObserver({
  id: "otlp",
  name: "OpenTelemetry",
  summary: "Sends traces and metrics of runs, steps and calls over OTLP. No prompt, code or output is in them.",
  config: configSchema,
  secrets: ["headers"],
  describe: ({ endpoint }) => new URL(endpoint).host,
  test: async (context) => (await import("./send.ts")).sendTest(context),
  // All share one lane, because a receiver that adds up deltas drops those that come late.
  wants({ type, runId, data }, { traces, metrics }) {
    if (type === "step.ended") return traces ? { subject: `step ${String(data.stepId)} of ${runId}` } : null;
    if (!traces && !metrics) return null;
    if (type === "call.ended") return { subject: String(data.callId) };
    return type === "run.updated" && ENDS.includes(String(data.status)) ? { subject: runId ?? "" } : null;
  },
  send: async (message, context) => (await import("./send.ts")).send(message, context),
});

export const openTelemetryPlugin = definePlugin({
  id: "opentelemetry",
  apiVersion: 1,
  setup: () => ({ observers: [otlp] }),
});
