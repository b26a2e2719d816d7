import { definePlugin } from "@railyard/kernel/plugin";
import { claudeProvider } from "./claude/provider.ts";
import { codexProvider } from "./codex/provider.ts";
import { commandProvider } from "./command.ts";
import { geminiProvider } from "./gemini/provider.ts";
import { kimiProvider } from "./kimi/provider.ts";

export const providerPlugins = [claudeProvider, codexProvider, geminiProvider, kimiProvider, commandProvider].map(
  (provider) => definePlugin({ id: provider.id, apiVersion: 1, setup: () => ({ providers: [provider] }) }),
);
