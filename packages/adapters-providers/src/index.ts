import { definePlugin } from "@railyard/kernel/plugin";
import { claudeProvider } from "./claude/provider.ts";
import { commandProvider } from "./command.ts";

export const providerPlugins = [claudeProvider, commandProvider].map((provider) =>
  definePlugin({ id: provider.id, apiVersion: 1, setup: () => ({ providers: [provider] }) }),
);
