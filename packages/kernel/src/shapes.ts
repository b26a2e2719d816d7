import { describeIssues, priceSchema } from "@railyard/core/api";
import { z } from "zod";
import { API_VERSION } from "./plugin.ts";

const identifier = z.string().regex(/^[a-z][a-z0-9-]{0,39}$/, "must be lower-case letters, digits and hyphens");
const callable = z.custom((value) => typeof value === "function", "must be a function");
const words = z.array(z.string());

const pluginShape = z.object({
  id: identifier,
  apiVersion: z.literal(API_VERSION, `must be ${API_VERSION}, which this Railyard speaks`),
  config: z.object({ safeParse: callable }).optional(),
  setup: callable,
});

const providerShape = z.object({
  id: identifier,
  name: z.string(),
  models: words,
  defaultModel: z.string().nullable(),
  aliases: z.record(z.string(), z.string()).optional(),
  efforts: words,
  prices: z.array(priceSchema).optional(),
  capabilities: z.object({ resume: z.boolean(), structuredReply: z.boolean(), reportsCost: z.boolean() }),
  variables: words,
  variablesFor: callable.optional(),
  localFiles: words,
  state: callable.optional(),
  options: z.object({ safeParse: callable }),
  detect: callable,
  call: callable,
  interactive: callable.optional(),
});

const connectorShape = z.object({
  id: identifier,
  name: z.string(),
  summary: z.string(),
  config: z.object({ safeParse: callable }),
  secrets: words,
  describe: callable,
  validate: callable.optional(),
  test: callable,
});

const trackerShape = connectorShape.extend({
  place: callable,
  createsIssues: callable,
  list: callable,
  get: callable,
  create: callable,
  edit: callable,
  asStored: callable.optional(),
  statusNames: callable,
  transitions: callable,
  move: callable,
  comment: callable,
  hasComment: callable,
});

const contributionsShape = z.strictObject({
  trackers: z.array(trackerShape).optional(),
  schedulers: z.array(z.object({ id: identifier, open: callable, receive: callable })).optional(),
  observers: z.array(connectorShape.extend({ wants: callable, send: callable })).optional(),
  forges: z
    .array(
      z.object({
        id: identifier,
        name: z.string(),
        variables: words,
        recognise: callable,
        open: callable,
        repositories: z.object({ find: callable, createPrivate: callable }).optional(),
      }),
    )
    .optional(),
  providers: z.array(providerShape).optional(),
  importers: z
    .array(
      z.object({
        id: identifier,
        name: z.string(),
        extensions: words,
        recognise: callable,
        read: callable,
        exporter: z.object({ makes: z.enum(["file", "folder"]), write: callable }).optional(),
      }),
    )
    .optional(),
  steps: z
    .array(
      z.object({
        id: identifier,
        name: z.string(),
        summary: z.string(),
        config: z.object({ safeParse: callable }),
        outcomes: z.array(identifier).min(1).max(20),
        run: callable,
      }),
    )
    .optional(),
});

/** Throws what is wrong with the value, in words. */
export function check<Value>(schema: z.ZodType<Value>, value: unknown) {
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw new Error(describeIssues(parsed.error));
  return parsed.data;
}

export const checkPlugin = (plugin: unknown) => void check(pluginShape, plugin);
export const checkProvider = (provider: unknown) => void check(providerShape, provider);
export const checkContributions = (contributions: unknown) => void check(contributionsShape, contributions);
