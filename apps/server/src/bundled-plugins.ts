import { githubPlugin } from "@railyard/adapters-git";
import { providerPlugins } from "@railyard/adapters-providers";
import { scriptedPlugin } from "@railyard/kernel";
import { acpPlugin } from "@railyard/plugin-acp";
import { giteaPlugin } from "@railyard/plugin-gitea";
import { githubIssuesPlugin } from "@railyard/plugin-github-issues";
import { gitlabPlugin } from "@railyard/plugin-gitlab";
import { csvPlugin } from "@railyard/plugin-import-csv";
import { jsonPlugin } from "@railyard/plugin-import-json";
import { markdownPlugin } from "@railyard/plugin-import-markdown";
import { openspecPlugin } from "@railyard/plugin-import-openspec";
import { specrailsPlugin } from "@railyard/plugin-import-specrails";
import { jiraPlugin } from "@railyard/plugin-jira";
import { openAiCompatiblePlugin } from "@railyard/plugin-openai-compatible";
import { openTelemetryPlugin } from "@railyard/plugin-opentelemetry";
import { webhooksPlugin } from "@railyard/plugin-webhooks";

export const bundledPlugins = [
  ...providerPlugins,
  acpPlugin,
  openAiCompatiblePlugin,
  scriptedPlugin,
  gitlabPlugin,
  giteaPlugin,
  githubPlugin,
  webhooksPlugin,
  openTelemetryPlugin,
  jiraPlugin,
  githubIssuesPlugin,
  // The most general format first, because the last is asked first whether it recognises some files.
  csvPlugin,
  markdownPlugin,
  openspecPlugin,
  specrailsPlugin,
  jsonPlugin,
];
