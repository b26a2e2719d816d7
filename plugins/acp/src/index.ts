import { definePlugin, defineProvider } from "railyard/plugin";
import { detect } from "./detect.ts";
import { optionsSchema } from "./options.ts";

export const acpProvider = defineProvider({
  id: "acp",
  name: "ACP agent",
  models: [],
  defaultModel: null,
  efforts: [],
  // Neither `readOnly` nor `reportsUsage`: the protocol lets an agent write without asking, and report nothing.
  capabilities: { resume: true, structuredReply: false, reportsCost: false, mcp: true },
  variables: [],
  variablesFor: (options) => options.variables ?? [],
  localFiles: [],
  options: optionsSchema,
  state: (_env, options) => ({ paths: options.state ?? [] }),
  detect,
  call: async (request, context) => (await import("./call.ts")).call(request, context),
});

export const acpPlugin = definePlugin({ id: "acp", apiVersion: 1, setup: () => ({ providers: [acpProvider] }) });
