import { changeFolder } from "../plans/openspec.ts";
import type { Ports } from "../ports.ts";
import { isTornDown } from "../runs/decide.ts";
import type { Frozen } from "../runs/frozen.ts";
import { confinedWorktree } from "../sandbox/enclosure.ts";
import { knownSecrets } from "../secrets/mask.ts";
import { programVariables } from "../settings/environment.ts";
import { runMarker } from "../steps/context.ts";
import { listSome } from "../text/clip.ts";
import { paragraphs } from "../text/markdown.ts";
import { type Bench, describeFailure, runAll, runCommand, setUp, tracesSince } from "../verification/bench.ts";
import { type Command, succeeded, wasEnded } from "../verification/command.ts";
import { placeVariables } from "../workspaces/place.ts";
import type { Workplace } from "../workspaces/workplace.ts";
import type { CheckOrder, RepairEnding } from "./repair.ts";

type CheckPorts = Pick<Ports, "processes" | "transcripts" | "openSpec" | "clock">;

type Verdict = RepairEnding & { cutShort?: boolean };

/** The checks that were frozen at the launch. A repair runs no other command. */
export const savedChecks = ({ settings }: Frozen) =>
  settings.checks.map((check, index) => ({ checkId: `check-${index + 1}`, ...check }));

export const repairMarker = (runId: string, operationId: string) => `${runMarker({ id: runId })}${operationId}:`;

/** Moves away what a check has created. What else it changed stays, unless it was cut short. Says what it found. */
export async function clearAfterCheck(
  { transcripts }: CheckPorts,
  { run, workspace }: Workplace,
  { operationId, tree, cutShort }: { operationId: string; tree: string; cutShort: boolean },
) {
  const { warnings, problem } = await workspace.mend();
  const { created, altered } = await tracesSince(workspace, tree);
  const folder = transcripts.folder(run.id, `repair-${operationId}/leftovers`);
  await workspace.setAside(created, folder);
  const ref =
    cutShort && altered.length > 0 && (await workspace.snapshot("repair-undone", (await workspace.inspect()).tree));
  if (ref) await workspace.restore(tree);
  return paragraphs(
    ...[...warnings, ...(problem ? [problem] : [])].map(({ message }) => message),
    created.length > 0 && `${listSome(created)} appeared during the check, and went to ${folder}.`,
    altered.length > 0 && `${listSome(altered)} changed during the check.`,
    ref && `That was undone and is kept in ${ref}.`,
  );
}

function benchFor(
  ports: CheckPorts,
  { run, frozen, workspace, env, slot, enclosure }: Workplace,
  operationId: string,
  signal: AbortSignal,
): Bench {
  const { processes, transcripts, clock } = ports;
  const secrets = knownSecrets(env);
  let folders = 0;
  return {
    processes,
    workspace,
    signal,
    settings: frozen.settings,
    env: placeVariables(workspace, slot, programVariables(env, frozen.settings.variables)),
    secrets,
    enclosure,
    marker: repairMarker(run.id, operationId),
    nextFolder: (label) => transcripts.folder(run.id, `repair-${operationId}/${++folders}-${label}`),
    log: ({ type, text }) =>
      transcripts.append(run.id, { at: clock.now(), stepId: "repair", type, text: secrets.mask(text) }),
  };
}

/** Where tear-down has run, the check gets a set-up and a tear-down of its own. */
async function verify(bench: Bench, { frozen, attempts }: Workplace, command: Command): Promise<Verdict> {
  const { setup, teardown } = isTornDown(frozen.loop, attempts) ? frozen.settings : { setup: [], teardown: [] };
  try {
    const unready = (await setUp(bench, setup)).results.find((result) => !succeeded(result));
    if (unready) return { status: "failed", output: `Set-up failed. ${describeFailure(unready)}` };
    const result = await runCommand(bench, "check", command);
    const whole = `Its whole output is in ${result.outputFolder}/stdout.`;
    return {
      status: succeeded(result) ? "passed" : "failed",
      output: paragraphs(describeFailure(result), whole),
      cutShort: wasEnded(result),
    };
  } finally {
    await runAll({ ...bench, signal: new AbortController().signal }, "teardown", teardown);
  }
}

async function validate({ openSpec }: CheckPorts, { frozen: { change } }: Workplace, bench: Bench): Promise<Verdict> {
  const { workspace, signal } = bench;
  const open = change !== null && (await workspace.read(`${changeFolder(change)}/proposal.md`)) !== null;
  const objection = await openSpec.validateStrictly(await confinedWorktree(bench), open ? change : null, signal);
  return objection === null
    ? { status: "passed", output: "OpenSpec finds nothing wrong." }
    : { status: "failed", output: objection };
}

/** On the machine that has the worktree. */
export async function runCheck(
  ports: CheckPorts,
  place: Workplace,
  { operationId, command }: CheckOrder,
  signal: AbortSignal,
): Promise<RepairEnding> {
  const { transcripts } = ports;
  // It may have queued for a while, and what was added meanwhile is no by-product.
  const { tree } = await place.workspace.inspect();
  await place.workspace.watch({ sandboxed: place.enclosure !== null });
  const clear = (cutShort: boolean) => clearAfterCheck(ports, place, { operationId, tree, cutShort });
  const bench = benchFor(ports, place, operationId, signal);
  const scrub = () =>
    transcripts.scrub(transcripts.folder(place.run.id, `repair-${operationId}`), bench.secrets.forms());
  const checking = command ? verify(bench, place, command).finally(scrub) : validate(ports, place, bench);
  const {
    status,
    output,
    cutShort = false,
  } = await checking.catch(async (error: unknown) => {
    await clear(true);
    throw error;
  });
  return { status, output: paragraphs(output, await clear(cutShort)) };
}
