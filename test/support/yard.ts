import { onTestFinished } from "vitest";
import { createRailyard } from "../../apps/server/src/index.ts";
import { scratch } from "./scratch.ts";

export async function openRailyard(box, options = {}) {
  const railyard = await createRailyard({ env: box.env, ...options });
  onTestFinished(() => railyard.close());
  return railyard;
}

/** Ways to drive one project, through the library or the client. */
export async function drive(railyard, repo) {
  const { id: projectId } = await railyard.openProject({ path: repo.path });
  const address = ({ runId }) => ({ projectId, runId });

  async function settled(run) {
    for await (const _ of railyard.watchRun(address(run)));
    return railyard.getRun(address(run));
  }

  /** `agent` is a shell line for the freestyle loop; `script` is for the scripted provider and the implement loop. */
  async function startAll({ agent, script, specs = ["Add a greeting"], checks = ["true"], ...options }) {
    const provider = script
      ? { provider: "scripted", providerOptions: { script } }
      : agent && { provider: "command", providerOptions: { command: agent }, loopId: "freestyle" };
    const started = await railyard.startRuns({
      projectId,
      specs,
      checks: checks ?? undefined,
      ...provider,
      ...options,
    });
    return started.runs;
  }

  const start = async (options) => (await startAll(options))[0];

  return {
    projectId,
    address,
    settled,
    startAll,
    start,
    run: async (options) => settled(await start(options)),
    runAll: async (options) => Promise.all((await startAll(options)).map(settled)),
    resume: async (run, body = {}) => settled(await railyard.resumeRun({ ...address(run), ...body })),
    configure: (changes) => railyard.updateSettings({ projectId, changes }),
    /** The first line of the run's log that matches. */
    async logged(run, pattern) {
      for await (const { type, text } of railyard.readLog({ ...address(run), follow: true }))
        if (type !== "command" && type !== "tool_use" && pattern.test(text)) return text;
      throw new Error(`The run came to rest without logging ${pattern}`);
    },
  };
}

/** A scratch machine with one repository, and Railyard embedded beside it. */
export async function yard({ files, branch, plugins, adapters, ...machine } = {}) {
  const box = scratch(machine);
  const repo = box.repository(files, { branch });
  const railyard = await openRailyard(box, { plugins, adapters });
  return { box, repo, railyard, ...(await drive(railyard, repo)) };
}

export const trail = (run) => run.steps.map(({ stepId, outcome }) => `${stepId}:${outcome}`);
export const roles = (run) => run.calls.map(({ role }) => role);
export const warningCodes = (run) => run.warnings.map(({ code }) => code);
