import * as Effect from "effect/Effect";
import type { z } from "zod";
import { refuse } from "../errors.ts";
import { withProgress } from "../events/progress.ts";
import { layOut } from "../joint/reverify.ts";
import { promised, rule } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { findProject, findRepository } from "../projects/lookup.ts";
import { chooseSandbox } from "../sandbox/choice.ts";
import { enclosureFor } from "../sandbox/enclosure.ts";
import { storedSettings } from "../settings/configure.ts";
import { gitVariables } from "../settings/environment.ts";
import { TRIAL_SLOT } from "../workspaces/place.ts";
import { commandOf } from "./command.ts";
import type { Reverification, verificationOperations } from "./operations.ts";
import { differencesFrom, parseReceipt } from "./travelling.ts";
import { trial } from "./trial.ts";

type Input = z.output<typeof verificationOperations.verifyCommit.input>;

const receiptOf = Effect.fnUntraced(function* (ports: Ports, input: Input) {
  const project = yield* rule(() => findProject(ports.store.read, input.projectId));
  const repository = yield* rule(() => findRepository(project, input.repositoryId));
  const history = ports.repositories.history(repository, gitVariables(input.env ?? ports.host.env));
  const commit = yield* promised(() => history.resolve(input.commit));
  if (commit === null)
    return yield* Effect.fail(refuse("commit_not_found", `This clone has no commit ${input.commit}. Fetch it first.`));
  const tree = yield* promised(() => history.treeOf(commit));
  const text = input.receipt ?? (yield* promised((signal) => history.findReceipt(tree, signal)));
  if (text === null)
    return yield* Effect.fail(
      refuse(
        "receipt_not_found",
        `Neither this clone nor a remote that answers has a receipt for the files of ${commit.slice(0, 7)}. Name the ` +
          "pull request's own head, not a merge of it, or give the pull request's body with --receipt.",
      ),
    );
  const receipt = yield* rule(() => parseReceipt(text));
  if (receipt.tree !== tree)
    return yield* Effect.fail(
      refuse(
        "invalid_receipt",
        `The receipt is for tree ${receipt.tree.slice(0, 12)}, and ${commit.slice(0, 7)} has ${tree.slice(0, 12)}: the ` +
          "files have changed since. Name the commit that was delivered.",
      ),
    );
  const lacking = input.checks.find(
    (line) => !receipt.checks.some((one) => one.run === line && (one.cwd || undefined) === one.repository),
  );
  if (lacking !== undefined)
    return yield* Effect.fail(
      refuse("invalid_receipt", `The receipt does not cover \`${lacking}\`. Have the work verified with that check.`),
    );
  return { project, repository, commit, receipt };
});

/** Runs a published receipt's commands again in a fresh checkout of the commit. */
export const verifyCommit = Effect.fnUntraced(function* (ports: Ports, input: Input) {
  const { project, repository, commit, receipt } = yield* receiptOf(ports, input);
  const { env = ports.host.env } = input;
  const beside = yield* layOut(ports, project, { repository, commit, receipt }, gitVariables(env));
  const own = storedSettings(ports, project);
  // Whoever wrote the receipt does not choose which of the caller's variables its commands get.
  const variables = [...own.variables, ...input.variables];
  const withheld = receipt.variables.filter((name) => !variables.includes(name) || env[name] === undefined);
  const checks = receipt.checks.map(commandOf);
  const settings = { ...own, checks, setup: receipt.setup, teardown: receipt.teardown };
  const { tool } = yield* promised(() => chooseSandbox(ports, { mode: input.sandbox, env, settings }));
  const enclosure = enclosureFor(ports.store.read, ports.providers, { projectId: project.id, tool, settings, env });

  async function compare(say: (text: string) => void, signal: AbortSignal): Promise<Reverification> {
    const configured = { repository, base: { commit }, settings, ...beside };
    const result = await trial(ports, { configured, env, enclosure, variables, slot: TRIAL_SLOT, signal, say });
    const differences = [
      ...differencesFrom(receipt, result.checks),
      ...(result.stable ? [] : ["The checks change tracked files here, so they prove nothing about the commit."]),
    ];
    const notes = withheld.map(
      (name) => `The checks had ${name}, and did not get it here. Set it, and add --env ${name}.`,
    );
    const { passed, setup } = result;
    return {
      type: "result",
      commit,
      receipt,
      passed,
      matches: differences.length === 0,
      differences,
      setup,
      checks: result.checks,
      notes,
    };
  }

  return (signal: AbortSignal) =>
    withProgress<Reverification | { type: "progress"; text: string }>(
      (report, stop) => compare((text) => report({ type: "progress", text }), stop),
      signal,
    );
});
