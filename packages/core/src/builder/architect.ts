import * as Effect from "effect/Effect";
import { type Ask, type Go, prepareErrandIn } from "../errands/errand.ts";
import { failureOf, INTERRUPTED } from "../errands/failure.ts";
import type { ErrandOptions } from "../errands/operation.ts";
import { isRefusal, type RailyardError } from "../errors.ts";
import { promised, rule, transact } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { findProject } from "../projects/lookup.ts";
import { primaryOf, type Project } from "../projects/project.ts";
import { gitVariables } from "../settings/environment.ts";
import type { Transaction } from "../storage/store.ts";
import { makeJobs } from "../system/jobs.ts";
import { type Blueprint, isWritten } from "./blueprint.ts";
import { addDrafted, type Change, changeBlueprint, saveBlueprint } from "./record.ts";
import { tasks } from "./tasks.ts";

type Options = Omit<ErrandOptions, "projectId">;

/** Naming a provider begins a new choice. Once there is a project, its settings hold the choice. */
function writerFor({ writer, projectId }: Blueprint, { provider, model, effort }: Options) {
  const kept = projectId === null && provider === undefined ? writer : {};
  return { provider: provider ?? kept.provider, model: model ?? kept.model, effort: effort ?? kept.effort };
}

/** Where a blueprint's calls are made, and by whom. Until it has a project, that is in an empty repository. */
export const groundFor = Effect.fnUntraced(function* (ports: Ports, blueprint: Blueprint, given: Options) {
  const { id, projectId, createdAt } = blueprint;
  const writer = writerFor(blueprint, given);
  const blank = () => ports.repositories.blank(gitVariables(given.env ?? ports.host.env));
  const project =
    projectId === null
      ? { id, name: id, createdAt, repositories: [{ id: "blank", name: "blank", ...(yield* promised(blank)) }] }
      : yield* rule(() => findProject(ports.store.read, projectId));
  return { project, repository: primaryOf(project), writer, options: { ...given, ...writer } };
});

/** Stops the work that an earlier process left. What its calls had answered is kept. */
export function interruptBlueprints({ store, clock }: Pick<Ports, "store" | "clock">) {
  for (const blueprint of store.read.blueprints.all().filter(({ working }) => working))
    store.write((tx) => saveBlueprint(tx, { ...blueprint, working: null, failure: INTERRUPTED }, clock.now()));
}

/** Has a model work on blueprints in the background, and stores each answer as it comes. */
export function makeArchitect(ports: Ports) {
  const { store, clock, background } = ports;
  const jobs = makeJobs(background);

  /** Does one task after another, until none is left. */
  async function attend(id: string, project: Project, go: Go, signal: AbortSignal, stopped: AbortSignal) {
    let hasEnded = false;
    const isMine = () => !hasEnded && !stopped.aborted;

    /** Work that has ended, or was stopped, changes nothing more. */
    function update(change: Change) {
      if (!isMine()) return;
      const { working } = store.write((tx) => {
        const changed = changeBlueprint(tx, id, change, clock.now());
        if (isRefusal(changed)) throw changed;
        return changed;
      });
      hasEnded = !working;
    }

    async function work(ask: Ask) {
      for (let now; isMine() && (now = store.read.blueprints.get(id))?.working;) {
        const fields = { ...(await tasks[now.working](ask, now)), reply: null };
        update((before, tx) => {
          const after = { ...before, ...fields };
          const added = after.projectId !== null && isWritten(after) ? addDrafted(tx, project, after, clock.now()) : {};
          return isRefusal(added) ? added : { ...fields, ...added };
        });
      }
    }

    const onEntered = (callId: string) => update(({ callIds }) => ({ callIds: [...callIds, callId] }));
    const onAnswer = (reply: string) => update(() => ({ reply }));
    await go({ signal, onEntered, onAnswer, say: () => {} }, work).catch((error: unknown) =>
      update(() => ({ working: null, failure: failureOf(ports.logger, id, error, signal) })),
    );
  }

  /** Refuses what can be known to fail, and otherwise answers as soon as `enter` has put the work on record. */
  const begin = Effect.fnUntraced(function* (
    known: Blueprint,
    given: Options,
    enter: (tx: Transaction) => Blueprint | RailyardError,
  ) {
    const { id } = known;
    const { project, repository, writer, options } = yield* groundFor(ports, known, given);
    const { go } = yield* prepareErrandIn(ports, project, repository, options);
    const leave = Effect.sync(() => jobs.begin(id, (signal, stopped) => attend(id, project, go, signal, stopped)));
    return yield* transact(store, (tx) => {
      const entered = enter(tx);
      return isRefusal(entered)
        ? entered
        : saveBlueprint(tx, { ...entered, writer, failure: null, reply: null }, clock.now());
    }).pipe(Effect.tap(leave), Effect.uninterruptible);
  });

  return { begin, stop: (id: string) => void jobs.stop(id) };
}
