import { z } from "zod";

const HEADERS = /^\s*[\w-]+\s*=[ -+\--~]*(,\s*[\w-]+\s*=[ -+\--~]*)*$/;

export const configSchema = z.strictObject({
  endpoint: z
    .url({ protocol: /^https?$/, error: "must be an address such as http://localhost:4318" })
    .refine((url) => !/^\w+:\/\/[^/]*@|[?#]/.test(url), "must hold no credentials and no query; give those as headers")
    .describe("An OTLP/HTTP receiver that takes JSON, such as http://localhost:4318."),
  headers: z
    .string()
    .max(8000)
    .regex(HEADERS, "must be NAME=VALUE, with commas between")
    .optional()
    .describe("NAME=VALUE with commas between, as in OTEL_EXPORTER_OTLP_HEADERS."),
  serviceName: z.string().min(1).max(200).default("railyard").describe("The resource's service.name."),
  traces: z.boolean().default(true).describe("A span for each run, step and call."),
  metrics: z.boolean().default(true).describe("Tokens, time and cost of calls, and how runs end."),
});
export type Config = z.infer<typeof configSchema>;
