import { definePlugin, defineProvider } from "railyard/plugin";
import { optionsSchema } from "./options.ts";

export const openAiCompatibleProvider = defineProvider({
  id: "openai-compatible",
  name: "OpenAI-compatible server",
  models: [],
  defaultModel: null,
  efforts: [],
  capabilities: {
    resume: true,
    structuredReply: false,
    reportsCost: false,
    reportsUsage: true,
    readOnly: true,
    steering: true,
  },
  variables: [],
  variablesFor: ({ keyVariable }) => (keyVariable ? [keyVariable] : []),
  localFiles: [],
  options: optionsSchema,
  detect: async (context) => (await import("./detect.ts")).detect(context),
  call: async (request, context) => (await import("./call.ts")).call(request, context),
});

export const openAiCompatiblePlugin = definePlugin({
  id: "openai-compatible",
  apiVersion: 1,
  setup: () => ({ providers: [openAiCompatibleProvider] }),
});
