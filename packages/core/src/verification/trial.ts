import { refuse } from "../errors.ts";
import type { Ports } from "../ports.ts";
import { isHalt } from "../runs/problem.ts";
import type { Enclosure } from "../sandbox/enclosure.ts";
import type { Configured } from "../settings/configure.ts";
import { gitVariables, programVariables, type Variables } from "../settings/environment.ts";
import { listSome } from "../text/clip.ts";
import { placeVariables } from "../workspaces/place.ts";
import { type Bench, runAll, setUp, tracesSince } from "./bench.ts";
import { succeeded } from "./command.ts";

export type TrialPorts = Pick<Ports, "workspaces" | "processes" | "transcripts" | "ids">;

export interface TrialRequest {
  configured: Configured;
  env: Variables;
  variables: readonly string[];
  enclosure: Enclosure | null;
  slot: number;
  signal: AbortSignal;
  say(text: string): void;
}

/** Runs set-up and checks on the base commit, in a worktree that exists for this alone. */
export async function trial({ workspaces, processes, transcripts, ids }: TrialPorts, request: TrialRequest) {
  const { configured, env, signal } = request;
  const { repository, base, settings } = configured;
  const id = ids.next("trial");
  const workspace = workspaces.open({ id, repository, baseCommit: base.commit, branch: null }, gitVariables(env));
  let folders = 0;
  const bench: Bench = {
    processes,
    workspace,
    settings,
    env: placeVariables(workspace, request.slot, programVariables(env, request.variables)),
    enclosure: request.enclosure,
    marker: id,
    signal,
    nextFolder: (label) => transcripts.folder(id, `${++folders}-${label}`),
    log({ type, text }) {
      if (type === "notice") request.say(text);
      if (type === "command") request.say(`Running \`${text}\``);
    },
  };
  try {
    const warnings = await workspace.create({ lfs: settings.lfs, localFiles: [], signal });
    const setup = await setUp(bench, settings.setup);
    const notes = [...warnings, ...setup.warnings].map(({ message }) => message);
    if (!setup.results.every(succeeded)) return { passed: false, setup: setup.results, checks: [], notes };
    const { tree } = await workspace.inspect();
    const checks = await runAll(bench, "check", settings.checks);
    const { created, altered } = await tracesSince(workspace, tree);
    if (created.length > 0) notes.push(`The checks create ${listSome(created)}. Add that to .gitignore.`);
    if (altered.length > 0) notes.push(`The checks change ${listSome(altered)}, so runs will verify twice.`);
    return { passed: checks.every(succeeded), setup: setup.results, checks, notes };
  } catch (error) {
    throw isHalt(error) ? refuse("isolation_failed", `${error.problem.message} ${error.problem.remedy}.`) : error;
  } finally {
    // Tear-down matters most when the caller has gone away.
    const lasting = { ...bench, signal: new AbortController().signal };
    if (await workspace.exists()) await runAll(lasting, "teardown", settings.teardown);
    await workspace.remove();
  }
}
