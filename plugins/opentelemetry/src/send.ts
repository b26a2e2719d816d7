import { randomUUID } from "node:crypto";
import { callService, type ConnectionContext, type OutgoingMessage } from "railyard/plugin";
import { z } from "zod";
import type { Config } from "./config.ts";
import { encodeAttributes, encodeMetrics, encodeSpan, nanoseconds, type Point, type Span } from "./otlp.ts";
import { signalsOf } from "./signals.ts";

const partialSchema = z.object({
  partialSuccess: z.object({
    rejectedSpans: z.coerce.number().default(0),
    rejectedDataPoints: z.coerce.number().default(0),
    errorMessage: z.string().default("it gave no reason"),
  }),
});

const decoded = (text: string) =>
  text.replace(/%([0-7][\da-f])/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));

const headersIn = (text = "") =>
  Object.fromEntries(
    [...text.matchAll(/([\w-]+)\s*=([^,]*)/g)].map(([, name = "", value = ""]) => [name, decoded(value.trim())]),
  );

async function post(signal: "traces" | "metrics", json: unknown, context: ConnectionContext<Config>) {
  const { endpoint, headers } = context.config;
  const url = `${endpoint.replace(/(\/v1\/(traces|metrics))?\/*$/, "")}/v1/${signal}`;
  const request = { service: "The receiver", loginRemedy: "Check its headers.", signal: context.signal };
  const answer = await callService({ ...request, url, method: "POST", headers: headersIn(headers), json });
  const partial = partialSchema.safeParse(answer.text.startsWith("{") ? answer.json() : null).data?.partialSuccess;
  // What a receiver has rejected in this way must not be sent again.
  const isRejected = partial && partial.rejectedSpans + partial.rejectedDataPoints > 0;
  return isRejected ? `Some ${signal} were rejected: ${partial.errorMessage}.` : `It took the ${signal}.`;
}

/** Metrics go last: a span that is sent twice is the same span, but a delta would count twice. */
async function deliver(span: Span, points: readonly Point[], at: bigint, context: ConnectionContext<Config>) {
  const { config, railyard } = context;
  const { version } = await railyard.getServer();
  const resource = { attributes: encodeAttributes({ "service.name": config.serviceName, "service.version": version }) };
  const scope = { name: "railyard", version };
  const traces = { resourceSpans: [{ resource, scopeSpans: [{ scope, spans: [encodeSpan(span)] }] }] };
  const metrics = { resourceMetrics: [{ resource, scopeMetrics: [{ scope, metrics: encodeMetrics(points, at) }] }] };
  const said = [
    config.traces && (await post("traces", traces, context)),
    config.metrics && points.length > 0 && (await post("metrics", metrics, context)),
  ];
  return said.filter(Boolean).join(" ") || "Nothing is switched on for it.";
}

export async function send({ event }: OutgoingMessage, context: ConnectionContext<Config>) {
  const { span, points } = await signalsOf(event, context.railyard);
  // Two events of one millisecond must not have the same time.
  return deliver(span, points, nanoseconds(event.at) + BigInt((2 * event.id) % 1_000_000), context);
}

export function sendTest(context: ConnectionContext<Config>) {
  const [id, now] = [randomUUID(), new Date().toISOString()];
  const span = { trace: id, id, parent: null, name: "railyard test", from: now, to: now, error: null, attributes: {} };
  return deliver(
    span,
    [{ name: "railyard.tests", unit: "{test}", value: 1, attributes: {} }],
    nanoseconds(now),
    context,
  );
}
