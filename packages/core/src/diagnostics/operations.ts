import { z } from "zod";
import { defineOperation } from "../operations/operation.ts";
import { variablesSchema } from "../settings/environment.ts";

export const diagnosticsOperations = {
  createDiagnostics: defineOperation({
    summary: "Make a redacted ZIP archive for a bug report, of the server or also of one run. Nothing is uploaded",
    tier: "admin",
    method: "POST",
    path: "/diagnostics",
    input: z.strictObject({ runId: z.string().optional(), env: variablesSchema.optional() }),
    output: z.object({
      fileName: z.string(),
      /** What is in it, to be read before it is shared. */
      files: z.array(z.object({ name: z.string(), text: z.string() })),
      /** The archive, in base64. */
      content: z.string(),
    }),
    errors: ["runtime_run_not_found"],
  }),
};
