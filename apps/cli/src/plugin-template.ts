const manifest = (id: string) => ({
  name: `railyard-plugin-${id}`,
  version: "0.1.0",
  type: "module",
  exports: "./index.mjs",
  files: ["index.mjs", "agent.mjs"],
  scripts: { test: "node --test" },
  // Railyard supplies both. As optional peers, npm does not go and fetch them.
  peerDependencies: { railyard: "*", zod: "^4" },
  peerDependenciesMeta: { railyard: { optional: true }, zod: { optional: true } },
});

const plugin = (id: string) => `import { fileURLToPath } from "node:url";
import { definePlugin, defineProvider, jsonLine } from "railyard/plugin";
import { z } from "zod";

const PLACEHOLDER = fileURLToPath(new URL("agent.mjs", import.meta.url));

const provider = (program) =>
  defineProvider({
    id: "${id}",
    name: "${id}",
    models: ["${id}-small", "${id}-large"],
    defaultModel: "${id}-small",
    efforts: [],
    // Dollars for a million tokens.
    prices: [
      { model: "${id}-small", input: 1, output: 5 },
      { model: "${id}-large", input: 5, output: 25 },
    ],
    capabilities: { resume: false, structuredReply: false, reportsCost: false, reportsUsage: true, reattach: true },
    variables: ["${id.toUpperCase().replaceAll("-", "_")}_*"],
    localFiles: [],
    options: z.strictObject({}),

    async detect({ run, env }) {
      const { exitCode, stdout } = await run(program[0], [...program.slice(1), "--version"], env);
      if (exitCode !== 0) return { ready: false, message: \`\${program[0]} does not start. Install it.\` };
      return { ready: true, version: stdout.trim(), billing: "api" };
    },

    async call({ prompt, model, env }, { spawn, emit }) {
      const result = { text: "" };
      function onLine(line) {
        const event = jsonLine(line);
        if (event?.type === "say") emit({ type: "text", text: (result.text = event.text) });
        if (event?.type === "usage") emit({ type: "usage", usage: (result.usage = event.usage) });
      }
      const args = [...program.slice(1), "--model", model];
      const { exitCode, stderr } = await spawn({ command: program[0], args, env, stdin: prompt, onLine });
      const failure = { kind: /log in/i.test(stderr) ? "login" : "error", message: stderr || \`exit \${exitCode}\` };
      return exitCode === 0 ? result : { ...result, failure };
    },
  });

export default definePlugin({
  id: "${id}",
  apiVersion: 1,
  config: z.strictObject({ program: z.array(z.string()).min(1).default([process.execPath, PLACEHOLDER]) }),
  setup: ({ config }) => ({ providers: [provider(config.program)] }),
});
`;

const AGENT = `// A placeholder for your agent. It calls no model and makes its token counts up. It copies the prompt to NOTES.md, or
// follows a script when the test gives it one.
import { appendFileSync, writeFileSync } from "node:fs";
import { text } from "node:stream/consumers";

const print = (event) => console.log(JSON.stringify(event));
if (process.argv.includes("--version")) console.log("placeholder");
else {
  const prompt = await text(process.stdin);
  const { SCRIPT, HEARD } = process.env;
  if (HEARD) appendFileSync(HEARD, prompt);
  for (const step of SCRIPT ? JSON.parse(SCRIPT) : [{ write: { path: "NOTES.md", content: prompt } }, { text: "Done." }]) {
    if (step.write) writeFileSync(step.write.path, step.write.content);
    if (step.text) print({ type: "say", text: step.text });
    if (step.hang) await new Promise((resolve) => setTimeout(resolve, 600_000));
    if (step.error) throw new Error("Log in first.");
  }
  print({ type: "usage", usage: { inputTokens: 1000, outputTokens: 100, cacheReadTokens: 0, cacheWriteTokens: 0 } });
}
`;

const TEST = `import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { providerConformance } from "railyard/testing";
import plugin from "./index.mjs";

// Make your agent follow the script, for instance by pointing it at a stand-in for its model's API.
const stage = (script, { home }) => ({
  env: { SCRIPT: JSON.stringify(script), HEARD: \`\${home}/heard\` },
  heard: () => (existsSync(\`\${home}/heard\`) ? readFileSync(\`\${home}/heard\`, "utf8") : ""),
  tokens: () => ({ inputTokens: 1000, outputTokens: 100, cacheReadTokens: 0, cacheWriteTokens: 0 }),
});

const { providers } = await plugin.setup({ config: plugin.config.parse({}), logger: console });
for (const { name, run } of providerConformance(providers[0], stage)) test(name, run);
`;

/** The files of a new plugin, by name. */
export const pluginTemplate = (id: string) => ({
  "package.json": `${JSON.stringify(manifest(id), null, 2)}\n`,
  "index.mjs": plugin(id),
  "agent.mjs": AGENT,
  "conformance.test.mjs": TEST,
  ".gitignore": "node_modules\n",
});
