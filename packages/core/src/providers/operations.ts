import { z } from "zod";
import { defineOperation } from "../operations/operation.ts";
import { billings } from "../pricing/call.ts";
import { priceSchema } from "../pricing/price.ts";
import { variablesSchema } from "../settings/environment.ts";
import { jsonSchemaSchema } from "../text/json-schema.ts";
import { quotaSchema } from "./quota.ts";

const providerViewSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    on: z.boolean(),
    models: z.array(z.string()),
    defaultModel: z.string().nullable(),
    aliases: z.record(z.string(), z.string()),
    efforts: z.array(z.string()),
    capabilities: z.record(z.string(), z.boolean()),
    variables: z.array(z.string()),
    /** The JSON Schema of its options. */
    optionsSchema: jsonSchemaSchema.nullable(),
    /** Strongest first. */
    prices: z.array(priceSchema.extend({ overridden: z.boolean() })),
    /** Holds and windows that have not run out. */
    quotas: z.array(quotaSchema.omit({ provider: true })),
  })
  .meta({ id: "Provider" });
export type ProviderView = z.infer<typeof providerViewSchema>;

const detectedSchema = z.object({
  version: z.string().nullable(),
  billing: z.enum(billings),
  models: z.array(z.string()),
});

const providerCheckSchema = z.object({
  providerId: z.string(),
  /** Null if it cannot work. `problem` then says how to mend that. */
  found: detectedSchema.nullable(),
  problem: z.string().nullable(),
});

const scope = { projectId: z.string().optional() };

export const providerOperations = {
  listProviders: defineOperation({
    summary: "The registered providers, with their models, prices and quotas",
    tier: "read",
    method: "GET",
    path: "/providers",
    input: z.object(scope),
    output: z.object({ providers: z.array(providerViewSchema) }),
    errors: [],
  }),
  checkProvider: defineOperation({
    summary: "Ask a provider whether it could work, who would pay, and which models it finds. It calls no model",
    tier: "write",
    adminFields: ["env"],
    method: "POST",
    path: "/providers/:providerId/check",
    input: z.strictObject({ ...scope, providerId: z.string(), env: variablesSchema.optional() }),
    output: detectedSchema,
    errors: ["unknown_provider", "invalid_settings", "provider_unavailable"],
  }),
  checkProviders: defineOperation({
    summary: "The same for every provider. One that cannot work is reported, and is no error",
    tier: "write",
    adminFields: ["env"],
    method: "POST",
    path: "/provider-checks",
    input: z.strictObject({ ...scope, env: variablesSchema.optional() }),
    output: z.object({ checks: z.array(providerCheckSchema) }),
    errors: [],
  }),
  switchProvider: defineOperation({
    summary: "Switch a provider off for all projects, or on, which also lifts a hold on it. Calls under way finish",
    tier: "admin",
    method: "PUT",
    path: "/providers/:providerId/switch",
    input: z.strictObject({ providerId: z.string(), on: z.boolean() }),
    output: providerViewSchema,
    errors: ["unknown_provider"],
  }),
};
