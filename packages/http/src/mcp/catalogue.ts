import type { Tool } from "@modelcontextprotocol/server";
import { z } from "zod";
import { type Action, inputOf, type Single, tierOf } from "./action.ts";
import { groupsFor } from "./groups.ts";
import { guide } from "./guide.ts";
import { overview } from "./overview.ts";
import { wait } from "./wait.ts";

export const singles = new Map<string, Single>(Object.entries({ overview, guide, wait }));

type Schema = z.core.JSONSchema.BaseSchema;
type Outline = { type?: string; enum?: string[]; items?: Outline; anyOf?: Outline[] };

const schemaOf = (input: z.ZodObject) => z.toJSONSchema(input, { io: "input", unrepresentable: "any" });

/** One outline for all the alternatives. */
function union(outlines: Outline[]): Outline {
  const all = outlines.flatMap((one) => one.anyOf ?? one).filter(({ type }) => type !== "null");
  const merged = [...new Set(all.map(({ type }) => type))].map((type): Outline => {
    const same = all.filter((one) => one.type === type);
    if (type === "array") return { type, items: union(same.map(({ items = {} }) => items)) };
    return same.every((one) => one.enum)
      ? { type, enum: [...new Set(same.flatMap((one) => one.enum ?? []))] }
      : { type };
  });
  return merged.length > 1 ? { anyOf: merged } : (merged[0] ?? {});
}

/** A field's type without its limits and inner fields. `invoke` checks those, and the guide shows them. */
function outline(schema: unknown): Outline {
  const { anyOf, oneOf, type = "object", enum: values, items } = schema as Schema;
  const choices = anyOf ?? oneOf ?? (Array.isArray(type) && type.map((one: string) => ({ type: one })));
  if (choices) return union(choices.map(outline));
  if (type === "array") return { type, items: outline(items ?? {}) };
  return type === "string" && values ? { type, enum: values.map(String) } : { type: String(type) };
}

function propertiesOf(schemas: Schema[]) {
  const fields = schemas.flatMap(({ properties = {} }) => Object.entries(properties));
  const of = (name: string) => union(fields.filter(([field]) => field === name).map(([, one]) => outline(one)));
  return Object.fromEntries(fields.map(([name]) => [name, of(name)]));
}

/** Such as `criteria?[{id,text}]`. */
function parameter(name: string, schema: unknown, isRequired: boolean) {
  const { items } = schema as Schema;
  const inner = (items as Schema | undefined)?.required;
  return `${name}${isRequired ? "" : "?"}${inner ? `[{${inner.join()}}]` : ""}`;
}

/** A line for each action, but one for neighbours that differ only in name. */
function describe(actions: [string, Action][]) {
  const lines = actions.map(([name, action]) => {
    const { properties = {}, required = [] } = schemaOf(inputOf(action));
    const fields = Object.entries(properties).filter(([field]) => field !== "projectId");
    const takes = fields.map(([field, schema]) => parameter(field, schema, required.includes(field)));
    const does = action.does ?? action.operation.summary;
    const tier = tierOf(action);
    return { name, rest: `(${takes.join(" ")})${tier === "read" ? "" : ` [${tier}]`}${does && ` ${does}`}` };
  });
  return lines
    .map(({ name, rest }, at) => (lines[at + 1]?.rest === rest ? `${name}|` : `${name}${rest}\n`))
    .join("")
    .trim();
}

const PART = { part: { type: "string" } };
const READS = { readOnlyHint: true, openWorldHint: false };

function build(inMission: boolean): Tool[] {
  const plain = [...singles].map(([name, { about, input }]) => ({
    name,
    description: about,
    inputSchema: { type: "object" as const, properties: { ...propertiesOf([schemaOf(input)]), ...PART } },
    annotations: READS,
  }));
  const grouped = [...groupsFor(inMission)].map(([name, { about, actions }]) => {
    const tiers = [...actions.values()].map(tierOf);
    const fields = propertiesOf([...actions.values()].map((action) => schemaOf(inputOf(action))));
    const properties = { action: { type: "string", enum: [...actions.keys()] }, ...fields, ...PART };
    return {
      name,
      description: `${about}\n${describe([...actions])}`,
      inputSchema: { type: "object" as const, properties, required: ["action"] },
      // What is not said has the protocol's cautious defaults: it may change, destroy and reach outside.
      annotations: tiers.every((tier) => tier === "read") ? READS : { readOnlyHint: false },
    };
  });
  return [...plain, ...grouped];
}

const built = new Map<boolean, Tool[]>();

export function catalogue(inMission: boolean) {
  const tools = built.get(inMission) ?? build(inMission);
  built.set(inMission, tools);
  return tools;
}
