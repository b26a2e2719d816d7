import * as Effect from "effect/Effect";
import type { z } from "zod";
import { isRefusal, refuse } from "../errors.ts";
import { forgeVariables, locateForge } from "../forges/locate.ts";
import { refuseMismatch } from "../launch/loop-choice.ts";
import { prepareLaunch } from "../launch/prepare.ts";
import type { Caller } from "../operations/operation.ts";
import { rule, transact } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { findProject } from "../projects/lookup.ts";
import { fingerprintSecrets, gitVariables, plainVariables } from "../settings/environment.ts";
import type { Reader, Transaction } from "../storage/store.ts";
import { type Autopilot, entryOf, MAX_AUTOPILOT_SPECS } from "./autopilot.ts";
import type { autopilotOperations } from "./operations.ts";
import { inOrder, refuseCircle } from "./order.ts";
import { saveAutopilot, withholdAutoMerge } from "./record.ts";
import { specFinder } from "./survey.ts";
import { isRunning } from "./view.ts";
import { slotsOfWorkers } from "../workers/fitness.ts";

/** The specs of a label, or all, that are ready or under way. */
export function scopeOf(reader: Reader, projectId: string, label: string | undefined) {
  const pages = (["todo", "in_progress", "on_review"] as const).map((status) =>
    reader.specs.search(projectId, { status, label, offset: 0, limit: MAX_AUTOPILOT_SPECS }),
  );
  const total = pages.reduce((sum, page) => sum + page.total, 0);
  if (total > MAX_AUTOPILOT_SPECS)
    return refuse(
      "autopilot_too_large",
      `An autopilot takes at most ${MAX_AUTOPILOT_SPECS} specs, not ${total}. Give some of them a label, and run that.`,
    );
  const specIds = pages.flatMap(({ specs }) => specs.map(({ id }) => id));
  return refuseCircle(inOrder(specFinder(reader, projectId), specIds)) ?? specIds;
}

function refuseSecond(ports: Ports, projectId: string) {
  const running = ports.store.read.autopilots
    .open()
    .find((one) => one.projectId === projectId && isRunning(ports, one));
  return (
    running &&
    refuse(
      "autopilot_running",
      "The project has an autopilot that is running. Follow it with `railyard autopilot watch`, or pause or cancel it first.",
      { autopilotId: running.id },
    )
  );
}

/** The undecided deliveries that the last one launched are the next one's own. */
function takeOver(tx: Transaction, projectId: string, now: string): Autopilot["entries"] {
  const [last] = tx.autopilots.latest(projectId, 1);
  if (last?.endedAt === null)
    saveAutopilot(tx, { ...last, state: "cancelled", note: "A later one took its place.", endedAt: now }, now);
  const undecided = new Set(tx.deliveries.undecided(projectId).map(({ rootId }) => rootId));
  const entries = Object.entries(last?.entries ?? {}).filter(([, { rootIds }]) =>
    rootIds.some((id) => undecided.has(id)),
  );
  const blank = entryOf({ entries: {} }, 0);
  return Object.fromEntries(entries.map(([specId, { rootIds }]) => [specId, { ...blank, rootIds }]));
}

/** Whatever would refuse each of its launches refuses the start, while somebody is there to hear it. */
export const startAutopilot = Effect.fnUntraced(function* (
  ports: Ports,
  request: z.output<typeof autopilotOperations.startAutopilot.input>,
  caller: Caller,
) {
  const { store, clock, ids, vault } = ports;
  const { projectId, label, accept, stack, pauseAfterEach, env: given, ...options } = request;
  const project = yield* rule(() => findProject(store.read, projectId));
  const scope = (reader: Reader) => {
    const specIds = refuseSecond(ports, projectId) ?? scopeOf(reader, projectId, label);
    const none = label === undefined ? "The backlog has no open spec" : `No open spec has the label "${label}"`;
    return isRefusal(specIds) || specIds.length > 0
      ? specIds
      : refuse("autopilot_empty", `${none}, drafts aside. Add one, or see \`railyard specs\`.`);
  };
  const nodes = inOrder(specFinder(store.read, projectId), yield* rule(() => scope(store.read)));
  const wanted = new Set(nodes.flatMap(({ spec, inScope }) => (inScope ? spec.repositoryIds : [])));

  const prepared = yield* Effect.forEach(
    project.repositories.filter(({ id }) => wanted.has(id)),
    Effect.fnUntraced(function* (repository) {
      const launch = yield* prepareLaunch(ports, project, repository, { ...options, env: given });
      yield* rule(() => refuseMismatch(launch, 1));
      const history = ports.repositories.history(repository, gitVariables(launch.env));
      const located = yield* locateForge(ports, history, launch.settings, launch.env);
      if (accept && located?.host && !located.place)
        return yield* Effect.fail(
          refuse(
            "no_forge",
            `No forge is known for ${located.host}, so nothing can be merged there. ${located.remedy} Or start it without accepting.`,
          ),
        );
      return { ...launch, remote: located?.host ? located.baseRemote : null };
    }),
  );
  const env = Object.fromEntries(prepared.flatMap((launch) => Object.entries(launch.env)));
  const needs = [...new Set(prepared.flatMap((launch) => launch.needs))];

  return yield* transact(store, (tx) => {
    const specIds = scope(tx);
    if (isRefusal(specIds)) return specIds;
    const [id, now] = [ids.next("pilot"), clock.now()];
    const entries = takeOver(tx, projectId, now);
    const rootIds = specIds.flatMap((specId) => entryOf({ entries }, specId).rootIds);
    const takenOver = tx.deliveries.undecided(projectId).filter(({ rootId }) => rootIds.includes(rootId));
    if (accept) withholdAutoMerge(tx, takenOver, now);
    vault.set(id, env);
    return saveAutopilot(
      tx,
      {
        id,
        projectId,
        state: "on",
        note: null,
        label: label ?? null,
        specIds,
        accept,
        // A stack takes its checks from a branch that an agent wrote, and its updates are pushed. Only a person may ask for that.
        stack: stack && !caller.agent,
        pauseAfterEach,
        hasLaunched: false,
        slots: Math.max(1, prepared[0]?.onWorkers ? slotsOfWorkers(tx) : (prepared[0]?.settings.agentSlots ?? 1)),
        bases: Object.fromEntries(
          prepared.map(({ repository, base, remote }) => [repository.id, { branch: base.branch, remote }]),
        ),
        options,
        landed: [],
        turn: null,
        entries,
        variables: [...new Set(prepared.flatMap((launch) => launch.variables))],
        env: plainVariables(env),
        secrets: fingerprintSecrets(env, [...needs, ...forgeVariables(ports.forges)], id),
        createdAt: now,
        endedAt: null,
      },
      now,
    );
  });
});
