import { existsSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { cliIn } from "../support/cli.ts";
import { clientOf, runPrintedBy } from "../support/client.ts";
import { modelStandIn } from "../support/model-stand-in.ts";
import { scratch, writeFiles } from "../support/scratch.ts";

const installed = (path) => fileURLToPath(new URL(`clis/node_modules/${path}`, import.meta.url));

/** `npm run test:real` installs it where the machine's own is too old for Kimi. */
const NEWER_NODE = existsSync(installed(".node/bin/node")) ? installed(".node/bin/node") : process.execPath;

const launcher = (...words) => `#!/bin/sh\nexec ${words.map((word) => `'${word}'`).join(" ")} "$@"\n`;

/** No call is long enough to gain by optimised code, or to need its garbage collected. */
const V8_FLAGS = ["--liftoff-only", "--no-opt", "--initial-old-space-size=1024"];

export const scriptFor = (name, ...variables) =>
  launcher("/usr/bin/env", ...variables, NEWER_NODE, ...V8_FLAGS, installed(`.bin/${name}`));

const PACKAGES = { gemini: "@google/gemini-cli", kimi: "@moonshot-ai/kimi-code" };

export const versionOf = (name) =>
  JSON.parse(readFileSync(installed(`${PACKAGES[name]}/package.json`), "utf8")).version;

/**
 * These spend most of a short call compiling themselves, and the newer Node keeps that work. Telling a version takes them
 * as long as a call, so only `itIsDetected` asks the program itself.
 */
export const quickScriptFor = (name, ...variables) =>
  scriptFor(name, `NODE_COMPILE_CACHE=${installed(".compile-cache")}`, ...variables).replace(
    "\n",
    `\n[ "$*" != --version ] || { echo ${versionOf(name)}; exit; }\n`,
  );

/**
 * Gemini CLI loads itself only to start itself again with a larger heap. Tests of an adapter alone spare it that, and
 * those of the whole product do not.
 */
export const geminiInOneProcess = () => quickScriptFor("gemini", "GEMINI_CLI_NO_RELAUNCH=true");

const KEY = "made-up-key";

/**
 * What points each pinned program at a stand-in, with telemetry, updates and retries off: variables, files for the home,
 * and files for a folder on the PATH.
 */
export const pinned = {
  claude: (url) => ({
    env: {
      ANTHROPIC_API_KEY: KEY,
      ANTHROPIC_BASE_URL: url,
      DISABLE_TELEMETRY: "1",
      DISABLE_AUTOUPDATER: "1",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      CLAUDE_CODE_MAX_RETRIES: "0",
    },
    home: {},
    bin: { claude: launcher(installed(".bin/claude")) },
  }),

  codex: (url) => ({
    env: { CODEX_API_KEY: KEY },
    home: {
      ".codex/config.toml": `model_provider = "standin"
check_for_update_on_startup = false
analytics.enabled = false
features = { plugins = false, apps = false }
# In a terminal it would offer a newer model, and discard keys that come the moment it has asked.
notice.model_migrations = { "gpt-5.5" = "gpt-6-sol" }

[model_providers.standin]
name = "standin"
base_url = "${url}/v1"
env_key = "CODEX_API_KEY"
wire_api = "responses"
request_max_retries = 0
stream_max_retries = 0
`,
    },
    bin: { codex: launcher(process.execPath, installed(".bin/codex")) },
  }),

  gemini: (url) => ({
    env: { GEMINI_API_KEY: KEY, GOOGLE_GEMINI_BASE_URL: url },
    home: {
      ".gemini/settings.json": `{
  // Comments are allowed here.
  "privacy": { "usageStatisticsEnabled": false },
  "general": { "enableAutoUpdate": false, "enableAutoUpdateNotification": false, "maxAttempts": 1 }
}
`,
    },
    bin: { gemini: quickScriptFor("gemini") },
  }),

  kimi: (url) => ({
    env: { KIMI_DISABLE_TELEMETRY: "1", KIMI_LOOP_MAX_ATTEMPTS_PER_STEP: "1" },
    home: {
      ".kimi-code/config.toml": `default_model = "standin/k3"

[providers.standin]
type = "kimi"
base_url = "${url}/v1"
api_key = "${KEY}"

[models."standin/k3"]
provider = "standin"
model = "k3"
max_context_size = 1000000
capabilities = ["thinking", "tool_use"]
`,
    },
    bin: { kimi: quickScriptFor("kimi") },
  }),
};

/** A stage for `providerConformance` and `rehearse`. `adjust` may change what `pinned` gives. */
export const stageFor =
  (id, adjust = (_setUp, _url) => {}) =>
  async (script, { home }) => {
    const standIn = await modelStandIn(script);
    const setUp = pinned[id](standIn.url);
    if (id === "gemini") setUp.bin.gemini = geminiInOneProcess();
    adjust(setUp, standIn.url);
    writeFiles(home, setUp.home);
    writeFiles(join(home, "../bin"), setUp.bin);
    return { ...standIn, env: setUp.env, home };
  };

/**
 * A scratch machine with the built command line and a repository. Each program in `scripts` gets a stand-in of its own,
 * which is in `models` under its id.
 */
export async function machineWith(scripts, files, env = {}) {
  const sandboxed = env.RAILYARD_SANDBOX === "required";
  const box = scratch({ tools: ["bash", ...(sandboxed ? ["bwrap"] : [])] });
  const models = {};
  for (const [id, script] of Object.entries(scripts)) {
    models[id] = await modelStandIn(script);
    const setUp = pinned[id](models[id].url);
    Object.assign(box.env, setUp.env);
    writeFiles(box.env.HOME, setUp.home);
    writeFiles(box.bin, setUp.bin);
  }
  Object.assign(box.env, env);
  const repo = box.repository(files);
  const cli = cliIn(box, repo.path);
  // The programs may lie where the sandbox does not look, such as in /tmp.
  const programs = [fileURLToPath(new URL(".", import.meta.url)), realpathSync(process.execPath)];
  if (sandboxed) await cli(["config", "set", "sandboxReadable", JSON.stringify(programs)]);
  const client = () => clientOf(box, cli);
  const command = (...args) => runPrintedBy(box, cli, args);
  return { models, box, repo, cli, client, command };
}
