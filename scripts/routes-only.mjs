import { operations } from "../packages/core/src/operations/catalog.ts";
import { hasBody } from "../packages/http/src/paths.ts";

function routeOf({ method, path, stream, input }) {
  const inQuery = hasBody({ method }) ? [] : Object.keys(input.shape);
  return { method, path, stream, input: { shape: Object.fromEntries(inQuery.map((field) => [field, 1])) } };
}

/** Gives the web app's client each operation's route in place of its schemas, which would be a third of the first page's script. */
export const routesOnly = () => ({
  name: "routes-only",
  enforce: "pre",
  load(id) {
    if (!id.endsWith("/core/src/operations/catalog.ts")) return undefined;
    const routes = Object.entries(operations).map(([name, operation]) => [name, routeOf(operation)]);
    return `export const operations = ${JSON.stringify(Object.fromEntries(routes))};`;
  },
});
