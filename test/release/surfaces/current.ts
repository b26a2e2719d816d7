import { program } from "../../../apps/cli/src/main.ts";
import { operations } from "../../../packages/core/src/index.ts";
import { catalogue } from "../../../packages/http/src/mcp/catalogue.ts";
import { groups } from "../../../packages/http/src/mcp/groups.ts";
import { openApiDocument } from "../../../packages/http/src/openapi.ts";
import { cliSurface } from "./cli.ts";
import { eventSurface } from "./events.ts";
import { mcpSurface } from "./mcp.ts";
import { openApiSurface } from "./openapi.ts";

/** By the names of their snapshots. The types are not among them, because only a package has declarations. */
export const surfaces = {
  openapi: () => openApiSurface(openApiDocument(operations, "")),
  cli: () => cliSurface(program),
  // A mission's assistant has every tool.
  mcp: () => mcpSurface(catalogue(true), groups),
  events: eventSurface,
};
