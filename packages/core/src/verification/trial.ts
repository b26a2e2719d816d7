import { refuse } from "../errors.ts";
import type { Ports } from "../ports.ts";
import { isHalt } from "../runs/problem.ts";
import type { Enclosure } from "../sandbox/enclosure.ts";
import { knownSecrets } from "../secrets/mask.ts";
import type { Configured } from "../settings/configure.ts";
import { gitVariables, programVariables, type Variables } from "../settings/environment.ts";
import { listSome } from "../text/clip.ts";
import { placeVariables } from "../workspaces/place.ts";
import type { WorkspaceRef } from "../workspaces/workspace.ts";
import type { Bench } from "./bench.ts";
import { succeeded } from "./command.ts";
import { checkFresh } from "./fresh-checkout.ts";

export type TrialPorts = Pick<Ports, "workspaces" | "processes" | "transcripts" | "ids">;

export interface TrialRequest {
  configured: Pick<Configured, "repository" | "settings"> & { base: { commit: string } } & Pick<
      WorkspaceRef,
      "members"
    >;
  env: Variables;
  variables: readonly string[];
  enclosure: Enclosure | null;
  slot: number;
  signal: AbortSignal;
  say(text: string): void;
}

/** Runs set-up and checks on a commit, in a worktree that exists for this alone. */
export async function trial({ workspaces, processes, transcripts, ids }: TrialPorts, request: TrialRequest) {
  const { configured, env, signal } = request;
  const { repository, base, settings, members } = configured;
  const id = ids.next("trial");
  const workspace = workspaces.open(
    { id, repository, baseCommit: base.commit, branch: null, members },
    gitVariables(env),
  );
  let folders = 0;
  const bench: Bench = {
    processes,
    workspace,
    settings,
    env: placeVariables(workspace, request.slot, programVariables(env, request.variables)),
    secrets: knownSecrets(env),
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
    const { setup, checks, warnings, failedSetup, created, altered } = await checkFresh(bench, settings);
    const notes = warnings.map(({ message }) => message);
    if (created.length > 0) notes.push(`The checks create ${listSome(created)}. Add that to .gitignore.`);
    if (altered.length > 0) notes.push(`The checks change ${listSome(altered)}, so runs will verify twice.`);
    return { passed: !failedSetup && checks.every(succeeded), stable: altered.length === 0, setup, checks, notes };
  } catch (error) {
    throw isHalt(error) ? refuse("isolation_failed", `${error.problem.message} ${error.problem.remedy}.`) : error;
  } finally {
    await transcripts.scrub(transcripts.folder(id, ""), bench.secrets.forms());
  }
}
