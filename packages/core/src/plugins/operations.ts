import { z } from "zod";
import { defineOperation } from "../operations/operation.ts";
import { variablesSchema } from "../settings/environment.ts";
import { pluginConfigSchema, pluginViewSchema } from "./plugins.ts";

export const pluginOperations = {
  listPlugins: defineOperation({
    summary: "The plugins, with what each gives or why it is not active",
    tier: "read",
    method: "GET",
    path: "/plugins",
    input: z.object({}),
    output: z.object({ plugins: z.array(pluginViewSchema) }),
    errors: [],
  }),
  addPlugin: defineOperation({
    summary: "Install a plugin and activate it. It runs with the server's rights",
    tier: "admin",
    method: "POST",
    path: "/plugins",
    status: 201,
    input: z.strictObject({
      /** The absolute path of a folder or a tarball, or an npm package with an optional version. */
      source: z
        .string()
        .max(4096)
        .regex(
          /^(\/.+|(@\w[\w.-]*\/)?\w[\w.-]*(@[\w.^~+-]+)?)$/,
          "must be an absolute path, or the name of an npm package",
        ),
      config: pluginConfigSchema.optional(),
      env: variablesSchema.optional(),
    }),
    output: pluginViewSchema,
    errors: ["invalid_plugin"],
  }),
  configurePlugin: defineOperation({
    summary: "Change an installed plugin's settings, which its own schema validates; null removes one",
    tier: "admin",
    method: "PATCH",
    path: "/plugins/:pluginId",
    input: z.strictObject({ pluginId: z.string(), changes: pluginConfigSchema.default({}) }),
    output: z.object({ config: pluginConfigSchema }),
    errors: ["plugin_not_found", "invalid_plugin"],
  }),
  removePlugin: defineOperation({
    summary: "Deactivate an installed plugin and delete its copy",
    tier: "admin",
    method: "DELETE",
    path: "/plugins/:pluginId",
    input: z.object({ pluginId: z.string() }),
    output: z.object({ removed: z.string() }),
    errors: ["plugin_not_found", "plugin_in_use"],
  }),
};
