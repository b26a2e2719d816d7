import { Document, isMap, isScalar, isSeq, visit } from "yaml";
import { z } from "zod";
import { describeIssues, messageOf, refuse } from "../errors.ts";
import { firstLine } from "../text/clip.ts";
import { jsonSchemaOf } from "../text/json-schema.ts";
import { readYaml } from "../text/yaml.ts";
import {
  type Definition,
  definitionFields,
  definitionSchema,
  limitsSchema,
  loopIdSchema,
  STEP_ID,
  stepDefinitionSchema,
} from "./definition.ts";
import type { Vocabulary } from "./validate.ts";

const FORMAT = 1;

const headerSchema = z.looseObject({
  railyardLoop: z.literal(FORMAT, `must be ${FORMAT}, the format that this Railyard reads`).optional(),
  id: loopIdSchema,
});

/** An empty key, as in `config:`, is one that was left out. */
function revive(key: unknown, value: unknown) {
  const token = /^\{ (.*) \}$/.exec(String(key))?.[1];
  if (token) throw new Error(`YAML reads {{${token}}} as a mapping`);
  return value ?? undefined;
}

/** YAML, and so also JSON. The loop need not be valid, only shaped like one. */
export function parseLoopFile(text: string, id?: string) {
  const invalid = (cause: string) =>
    refuse("invalid_loop", `That is not a loop's file: ${cause}. Nothing was imported.`);
  let document: unknown;
  try {
    document = readYaml(text, { merge: true }).document.toJS({ reviver: revive });
  } catch (error) {
    const hint = messageOf(error).includes("{{") ? ". Put a value that begins with {{ in quotes" : "";
    return invalid(`${firstLine(messageOf(error)).replace(/:$/, "")}${hint}`);
  }
  const header = headerSchema.safeParse(id && typeof document === "object" ? { ...document, id } : document);
  if (!header.success) return invalid(describeIssues(header.error));
  const { railyardLoop: _format, $schema: _schema, id: named, ...rest } = header.data;
  const definition = definitionSchema.safeParse({ name: named, ...rest });
  return definition.success ? { id: named, definition: definition.data } : invalid(describeIssues(definition.error));
}

const isEmpty = (value: unknown) =>
  value === undefined ||
  value === "" ||
  (typeof value === "object" && value !== null && Object.keys(value).length === 0);
const withoutEmpty = (fields: object) =>
  Object.fromEntries(Object.entries(fields).filter(([key, value]) => !isEmpty(value) || ["id", "kind"].includes(key)));

export function renderLoopFile(id: string, { steps, edges, ...about }: Definition) {
  const content = { railyardLoop: FORMAT, id, ...withoutEmpty(about), steps: steps.map(withoutEmpty), edges };
  const document = new Document(content, { aliasDuplicateObjects: false, compat: "yaml-1.1" });
  visit(document, {
    Pair(_index, { key, value }, ancestors) {
      const name = isScalar(key) && key.value;
      if (name === "at" && isMap(value)) value.flow = true;
      if (name === "edges" && ancestors.length === 2 && isSeq(value))
        for (const edge of value.items) if (isMap(edge)) edge.flow = true;
    },
  });
  return document.toString({ lineWidth: 0 });
}

/** For editors. It knows each kind's configuration, and nothing of how steps may be connected. */
export function loopFileSchema({ kinds }: Vocabulary) {
  const steps = [...kinds].map(([kind, { config, summary }]) =>
    stepDefinitionSchema
      .extend({
        id: z.string().regex(STEP_ID),
        kind: z.literal(kind).describe(summary),
        config: config.safeParse({}).success ? config.optional() : config,
        maxVisits: z.int().min(1).max(1000).optional(),
      })
      .describe(summary),
  );
  const file = z.strictObject({
    $schema: z.string().optional(),
    ...headerSchema.shape,
    ...definitionFields,
    name: definitionFields.name.optional(),
    limits: limitsSchema.optional(),
    steps: z.array(z.union(steps)).max(200),
  });
  return { ...jsonSchemaOf(file), title: "Railyard loop" };
}
