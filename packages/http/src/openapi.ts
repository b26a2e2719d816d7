import { type ErrorCode, errorStatus, type Operation } from "@railyard/core/api";
import { z } from "zod";
import { fillPath, hasBody, pathParameters } from "./paths.ts";

const COMMON_ERRORS: ErrorCode[] = [
  "unauthorized",
  "forbidden_host",
  "forbidden_origin",
  "tier_required",
  "request_too_large",
  "internal_error",
];

const content = (schema: unknown, type = "application/json") => ({ content: { [type]: { schema } } });

function errorResponses({ errors, invalidInput = "invalid_request", onlyFor, approvals, stream }: Operation) {
  const ofCaller: ErrorCode[] =
    onlyFor === "missions" ? ["mission_required"] : onlyFor || approvals ? ["person_required"] : [];
  const ofStream: ErrorCode[] = stream ? ["too_many_streams"] : [];
  const codes = [...new Set([...errors, ...ofCaller, ...ofStream, invalidInput, ...COMMON_ERRORS])];
  const statuses = new Set(codes.map((code) => errorStatus[code]));
  return Object.fromEntries(
    [...statuses].map((status) => {
      const error = { enum: codes.filter((code) => errorStatus[code] === status) };
      const schema = {
        type: "object",
        required: ["error", "message"],
        properties: { error, message: { type: "string" } },
      };
      return [status, { description: error.enum.join(", "), ...content(schema) }];
    }),
  );
}

/** OpenAPI 3.1, whose schemas are the JSON Schema that zod writes. */
export function openApiDocument(operations: Record<string, Operation>, version: string) {
  const schemas: Record<string, unknown> = {};

  /** Schemas that have an id move to the document's components. An input has its own, in which defaults may be left out. */
  function convert(schema: z.ZodType, io: "input" | "output"): z.core.JSONSchema.BaseSchema {
    const suffix = io === "input" ? "Input" : "";
    const text = JSON.stringify(z.toJSONSchema(schema, { io })).replaceAll(
      /"#\/\$defs\/(\w+)/g,
      `"#/components/schemas/$1${suffix}`,
    );
    const { $schema: _dialect, $defs = {}, ...rest } = JSON.parse(text) as z.core.JSONSchema.BaseSchema;
    for (const [name, definition] of Object.entries($defs)) schemas[name + suffix] = definition;
    return rest;
  }

  const paths: Record<string, Record<string, unknown>> = {
    "/api/health": {
      get: {
        operationId: "health",
        summary: "Whether the server is up",
        security: [],
        responses: {
          200: { description: "It is", ...content({ type: "object", properties: { ok: { const: true } } }) },
        },
      },
    },
  };
  for (const [name, operation] of Object.entries(operations)) {
    const inPath = pathParameters(operation.path);
    const { properties = {}, required = [], ...input } = convert(operation.input, "input");
    const fields = Object.entries(properties);
    const isParameter = ([field]: [string, unknown]) => inPath.includes(field) || !hasBody(operation);
    const body = {
      ...input,
      properties: Object.fromEntries(fields.filter((field) => !isParameter(field))),
      required: required.filter((field) => !inPath.includes(field)),
    };
    const output = convert(operation.output, "output");
    (paths[fillPath(operation.path, (parameter) => `{${parameter}}`)] ??= {})[operation.method.toLowerCase()] = {
      operationId: name,
      summary: operation.summary,
      "x-tier": operation.tier,
      parameters: fields.filter(isParameter).map(([field, schema]) => ({
        name: field,
        in: inPath.includes(field) ? "path" : "query",
        required: required.includes(field),
        schema,
      })),
      ...(hasBody(operation) && { requestBody: { required: body.required.length > 0, ...content(body) } }),
      responses: {
        [operation.status ?? 200]: operation.stream
          ? {
              description: "Server-sent events. The schema is that of each event's data.",
              ...content(output, "text/event-stream"),
            }
          : { description: "Success", ...content(output) },
        ...errorResponses(operation),
      },
    };
  }
  return {
    openapi: "3.1.0",
    info: { title: "Railyard", version },
    security: [{ token: [] }],
    paths,
    components: { schemas, securitySchemes: { token: { type: "http", scheme: "bearer" } } },
  };
}
