import { defaultsOf, shapeReader } from "./json-schema.ts";

const GUARDS = ["unauthorized", "forbidden_host", "forbidden_origin", "tier_required", "internal_error"];

const schemaIn = ({ content }) => Object.values(content)[0].schema;

/** The path's, the query's and the body's fields as one object, which is what the library's method takes. */
function inputOf({ parameters = [], requestBody }) {
  const { properties = {}, required = [] } = requestBody ? schemaIn(requestBody) : {};
  return {
    type: "object",
    properties: { ...Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])), ...properties },
    required: [...parameters.filter((one) => one.required).map(({ name }) => name), ...required],
  };
}

/** An OpenAPI document without its prose. The codes of the guards, which any operation may give, are only among the statuses. */
export function openApiSurface({ paths, components }) {
  const { shapeOf, types } = shapeReader(components.schemas);
  const entries = {};
  const statuses = {};
  for (const [path, methods] of Object.entries(paths))
    for (const [method, operation] of Object.entries(methods)) {
      const [[success, answer], ...refusals] = Object.entries(operation.responses);
      const codes = refusals.flatMap(([status, one]) =>
        schemaIn(one).properties.error.enum.map((code) => [code, status]),
      );
      for (const [code, status] of codes) statuses[code] = Number(status);
      const input = inputOf(operation);
      entries[operation.operationId] = {
        route: `${method.toUpperCase()} ${path} ${success}${"text/event-stream" in answer.content ? " stream" : ""}`,
        tier: operation["x-tier"] ?? "none",
        takes: shapeOf(input, "takes"),
        ...defaultsOf(input),
        gives: shapeOf(schemaIn(answer), "gives"),
        errors: codes.map(([code]) => code).filter((code) => !GUARDS.includes(code)),
      };
    }
  return { entries: { ...entries, "error statuses": statuses }, types };
}
