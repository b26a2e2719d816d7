import * as Effect from "effect/Effect";
import { type DeliveryContext, deliveryContext } from "../delivery/context.ts";
import { startProof } from "../delivery/proof.ts";
import { findDelivery, lineageRuns } from "../delivery/record.ts";
import { canContinue, refuseLeased, refuseOtherCommit } from "../delivery/table.ts";
import { refuse } from "../errors.ts";
import { event } from "../events/event.ts";
import { type Handlers, promised, rule, transact } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { latestFact } from "../runs/attempt.ts";
import { hasEnded } from "../runs/run.ts";
import { settingsAt } from "../settings/configure.ts";
import { gitVariables, type Variables } from "../settings/environment.ts";
import { REPOSITORY_FILE, repositoryFileIn } from "../settings/repository-file.ts";
import { layerFor, saveLayer } from "../settings/repository-layer.ts";
import { resolveSettings } from "../settings/resolve.ts";
import type { Settings, SettingsLayer } from "../settings/settings.ts";
import { digest } from "../text/digest.ts";
import type { adoptionOperations, ChecksOffer } from "./adoption-operations.ts";
import { toCommand } from "./command.ts";
import { detectCommands, isManifest } from "./detect.ts";

/** As a project's settings, they keep whatever a branch's files name from being detected and run. */
export const NO_COMMANDS = { setup: [], checks: [], quickChecks: [], teardown: [] } satisfies SettingsLayer;

const commandsIn = ({ setup, checks, quickChecks, teardown }: Settings) => ({ setup, checks, quickChecks, teardown });

/** What the commit would have the host run, if its files were trusted. */
const introducedBy = Effect.fnUntraced(function* (context: DeliveryContext, commit: string, branch: string) {
  const { ports, repository, env } = context;
  const wanted = (name: string) => name === REPOSITORY_FILE || isManifest(name);
  const root = yield* promised(() => ports.repositories.readRoot(repository, commit, wanted, gitVariables(env)));
  const file = yield* rule(() => repositoryFileIn(root, branch));
  const commands = commandsIn(resolveSettings({ detected: detectCommands(root), "railyard.yaml": file }).settings);
  if (commands.checks.length > 0) return { source: "files" as const, commands };
  const attempts = lineageRuns(ports.store.read, context.current()).flatMap(({ id }) =>
    ports.store.read.attempts.of(id),
  );
  const checks = (latestFact(attempts, "plan")?.suggestedChecks ?? []).filter((line) => line.trim()).map(toCommand);
  return { source: "plan" as const, commands: { ...commands, checks } };
});

const provingRun = ({ ports, current }: DeliveryContext) =>
  ports.store.read.runs.ofDelivery(current().id).find((run) => run.purpose === "proof" && !hasEnded(run));

const offerFor = Effect.fnUntraced(function* (context: DeliveryContext) {
  const { ports, project, repository, env } = context;
  const delivery = context.current();
  const { head, failure, baseBranch, baseCommit, flags } = delivery;
  // A launch that was given no checks on purpose keeps to that.
  if (!head || !canContinue(delivery) || flags.checks?.length === 0) return null;
  if (head.proof !== "unverified" && failure?.code !== "checks_failed") return null;
  const base = { branch: baseBranch, commit: baseCommit, warnings: [] };
  const { settings } = yield* settingsAt(ports, project, repository, base, env, flags);
  const found =
    settings.checks.length > 0
      ? { source: "project" as const, commands: commandsIn(settings) }
      : yield* introducedBy(context, head.commit, head.branch);
  if (found.commands.checks.length === 0) return null;
  const id = digest([head.commit, JSON.stringify(found.commands)]).slice(0, 12);
  return { id, commit: head.commit, ...found, runId: provingRun(context)?.id ?? null } satisfies ChecksOffer;
});

/** A kind of command that the offer lacks is left to the repository's files from now on, as in any project. */
function adopting(layer: SettingsLayer, commands: ChecksOffer["commands"]): SettingsLayer {
  const isHeld = ([name, value]: [string, unknown]) => name in commands && Array.isArray(value) && value.length === 0;
  return Object.fromEntries([
    ...Object.entries(layer).filter((entry) => !isHeld(entry)),
    ...Object.entries(commands).filter((entry) => !isHeld(entry)),
  ]);
}

export const adoptionUseCases = (ports: Ports): Handlers<typeof adoptionOperations> => {
  const { store, clock } = ports;
  const contextOf = (address: { projectId: string; deliveryId: string }, env?: Variables) =>
    rule(() => findDelivery(store.read, address)).pipe(Effect.flatMap(({ id }) => deliveryContext(ports, id, env)));

  return {
    getChecksOffer: (address) =>
      contextOf(address).pipe(
        Effect.flatMap(offerFor),
        Effect.map((offer) => ({ offer })),
      ),

    adoptChecks: Effect.fnUntraced(function* ({ offerId, env, ...address }) {
      const context = yield* contextOf(address, env);
      const { id, projectId, baseCommit } = context.current();
      const nothing = refuse(
        "nothing_proposed",
        `${id} brings no checks, or needs none. Name some with \`railyard init --force --check LINE\`, and try again.`,
      );
      const offer = (yield* offerFor(context)) ?? (yield* Effect.fail(nothing));
      yield* transact(store, (tx) => {
        if (offer.id !== offerId)
          return refuse("stale_decision", `${id} now offers another commit or other commands. Read them again.`);
        if (provingRun(context)) return refuse("operation_in_progress", `${id} is being verified. Wait for that.`);
        const refusal = refuseLeased(context.current()) ?? refuseOtherCommit(context.current(), offer.commit);
        if (refusal || offer.source === "project") return refusal;
        const { project, repository } = context;
        saveLayer(tx, project, repository, adopting(layerFor(tx, project, repository), offer.commands));
        const names = Object.keys(offer.commands);
        return tx.events.append(event("settings.updated", clock.now(), { projectId }, { names }));
      });
      const run = yield* startProof(context, offer.commit, baseCommit, "Verify with the adopted checks");
      return { runId: (run ?? (yield* Effect.fail(nothing))).id };
    }),
  };
};
