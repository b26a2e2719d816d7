import { z } from "zod";
import { describeIssues, messageOf } from "../errors.ts";
import { halt, isHalt } from "../runs/problem.ts";
import { clip } from "../text/clip.ts";
import { runCommand } from "../verification/bench.ts";
import { currentCode } from "./code.ts";
import { defineStepKind, outcome, type StepContext } from "./context.ts";
import type { PluginStepContext, PluginStepResult } from "./plugin-step.ts";
import { resultsIn } from "./results.ts";

const MAX_TEXT_CHARACTERS = 16_000;

/** A plugin that does not heed the signal is left behind, and can then do nothing more here. */
function offerTo(context: StepContext, config: unknown, pending: Set<Promise<unknown>>): PluginStepContext<unknown> {
  const { job, workspace, bench, report, signal } = context;
  const guarded =
    <Args extends unknown[], Value>(work: (...args: Args) => Promise<Value>) =>
    async (...args: Args) => {
      signal.throwIfAborted();
      const working = work(...args);
      pending.add(working);
      return working.finally(() => pending.delete(working));
    };
  return {
    config,
    signal,
    runId: job.run.id,
    specs: job.frozen.specs.map(({ id, title, description, labels }) => ({ id, title, description, labels })),
    results: [...resultsIn(job.history).values()],
    log: (text) => report.log({ type: "notice", text }),
    changedFiles: guarded(async () => (await currentCode(context)).changes.map(({ path }) => path)),
    read: guarded((path: string) => workspace.read(path)),
    write: guarded((path: string, content: string | null) => workspace.write(path, content)),
    shell: guarded(async (run: string, env = {}) => {
      const { exitCode, output } = await runCommand({ ...bench, signal, env: { ...bench.env, ...env } }, "shell", {
        run,
      });
      return { exitCode, output };
    }),
  };
}

/** Stands for any step from a plugin, with the outcomes that it had at the launch. */
export const pluginStep = defineStepKind({
  config: z.strictObject({ use: z.string(), with: z.record(z.string(), z.unknown()), outcomes: z.array(z.string()) }),
  outcomes: ({ outcomes }) => outcomes,
  pool: "checks",
  writes: true,
  forecast: () => ({ changesFiles: true }),
  async execute(context, { use, with: given, outcomes }) {
    const step = context.steps.list().find(({ id }) => id === use);
    if (!step) throw halt("plugin_missing", `No plugin provides the step "${use}".`, "Install its plugin again");
    const broke = (cause: string) => halt("plugin_failed", `The step "${use}" broke: ${cause}`, "Correct its plugin");
    const config = step.config.safeParse(given);
    if (!config.success) throw broke(`it no longer takes its configuration (${describeIssues(config.error)}).`);

    const over = new AbortController();
    const signal = AbortSignal.any([context.signal, over.signal]);
    const pending = new Set<Promise<unknown>>();
    let result: PluginStepResult;
    try {
      signal.throwIfAborted();
      const aborted = new Promise<never>((_resolve, reject) =>
        signal.addEventListener("abort", () => reject(signal.reason)),
      );
      result = await Promise.race([
        aborted,
        (async () => step.run(offerTo({ ...context, signal }, config.data, pending)))(),
      ]);
    } catch (error) {
      throw isHalt(error) ? error : broke(messageOf(error));
    } finally {
      over.abort();
      await Promise.allSettled(pending);
    }

    const text = z
      .string()
      .transform((said) => clip(context.bench.secrets.mask(said), MAX_TEXT_CHARACTERS))
      .optional();
    const parsed = z
      .object({ outcome: z.enum(outcomes), summary: text, output: text, feedback: text })
      .safeParse(result);
    if (!parsed.success) throw broke(`its result is malformed (${describeIssues(parsed.error)}).`);
    const { outcome: name, summary = name, output, feedback } = parsed.data;
    const problem = feedback ? { code: "step_failed", message: feedback, remedy: "Remove the cause" } : undefined;
    return outcome(name, summary, { output, feedback }, problem);
  },
});
