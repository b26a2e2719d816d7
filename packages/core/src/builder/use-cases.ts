import * as Effect from "effect/Effect";
import type { ErrandOptions } from "../errands/operation.ts";
import { isRefusal, type RailyardError, refuse } from "../errors.ts";
import { changesIn } from "../events/changes.ts";
import { planFor } from "../launch/plan.ts";
import { type Handlers, rule, transact } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import type { Reader } from "../storage/store.ts";
import { groundFor, makeArchitect } from "./architect.ts";
import { type Blueprint, isWritten, MAX_TURNS } from "./blueprint.ts";
import { createProject } from "./creation.ts";
import { designSchema } from "./design.ts";
import type { builderOperations } from "./operations.ts";
import { announce, changeBlueprint, findBlueprint, refuseWorking } from "./record.ts";
import { refusePlanning, refuseSettled } from "./stages.ts";
import { titleOf, viewBlueprint } from "./view.ts";

const said = (text: string) => ({ by: "person" as const, text, suggestions: [] });

function answering(blueprint: Blueprint, text: string | undefined) {
  const { turns } = blueprint;
  if (text === undefined && turns.at(-1)?.by !== "person")
    return refuse("invalid_request", "The last message has had its answer. Say something.");
  if (text !== undefined && turns.length >= MAX_TURNS)
    return refuse(
      "too_many_messages",
      `An interview has at most ${MAX_TURNS} turns. Go on to the specs, or begin anew.`,
    );
  return { turns: text === undefined ? turns : [...turns, said(text)], working: "interview" as const };
}

function planning(blueprint: Blueprint, note: string | undefined) {
  if (note === undefined && isWritten(blueprint))
    return refuse("blueprint_settled", "The specs are written. Create the project, or say what to change in them.");
  return {
    drafting: note === undefined ? blueprint.drafting : { note, outline: [], bodies: [] },
    working: "specs" as const,
  };
}

export const builderUseCases = (ports: Ports): Handlers<typeof builderOperations> => {
  const { store, clock, ids, background } = ports;
  const architect = makeArchitect(ports);
  const creating = new Set<string>();
  const view = (blueprint: Blueprint) => viewBlueprint(store.read, blueprint);
  const load = (id: string) => rule(() => findBlueprint(store.read, id));
  const refuseCreating = (id: string) =>
    creating.has(id) ? refuse("operation_in_progress", "The project is being created. Wait for that.") : undefined;

  const fresh = (): Blueprint => ({
    id: ids.next("prj"),
    projectId: null,
    writer: {},
    turns: [],
    design: designSchema.parse({}),
    planned: 0,
    drafting: null,
    working: null,
    failure: null,
    reply: null,
    callIds: [],
    folder: null,
    remote: null,
    createdAt: clock.now(),
    updatedAt: clock.now(),
  });

  /** `next` is asked twice: before the slow part, and in the transaction that begins the work. */
  const goOn = Effect.fnUntraced(function* (
    id: string,
    options: Omit<ErrandOptions, "projectId">,
    next: (blueprint: Blueprint, reader: Reader) => Partial<Blueprint> | RailyardError,
  ) {
    function enter(reader: Reader) {
      const blueprint = findBlueprint(reader, id);
      if (isRefusal(blueprint)) return blueprint;
      const fields = refuseWorking(blueprint) ?? refuseCreating(id) ?? next(blueprint, reader);
      return isRefusal(fields) ? fields : { ...blueprint, ...fields };
    }
    return view(yield* architect.begin(yield* rule(() => enter(store.read)), options, enter));
  });

  return {
    planBlueprint: Effect.fnUntraced(function* ({ blueprintId, ...given }) {
      const blueprint = blueprintId === undefined ? fresh() : yield* load(blueprintId);
      const { project, repository, options } = yield* groundFor(ports, blueprint, given);
      return { variables: (yield* planFor(ports, project, repository, options)).variables };
    }),

    startBlueprint({ idea, ...options }) {
      const blueprint: Blueprint = { ...fresh(), turns: [said(idea)], working: "interview" };
      return architect.begin(blueprint, options, () => blueprint).pipe(Effect.map(view));
    },

    answerBlueprint: ({ blueprintId, text, ...options }) =>
      goOn(blueprintId, options, (blueprint) => refuseSettled(blueprint) ?? answering(blueprint, text)),

    planMilestone: ({ blueprintId, note, ...options }) =>
      goOn(blueprintId, options, (blueprint, reader) => refusePlanning(reader, blueprint) ?? planning(blueprint, note)),

    createProject: (request) =>
      rule(() => refuseCreating(request.blueprintId)).pipe(
        Effect.map(() => {
          creating.add(request.blueprintId);
          const done = Effect.sync(() => creating.delete(request.blueprintId));
          return background.start(createProject(ports, request).pipe(Effect.ensuring(done)));
        }),
        Effect.flatten,
        Effect.map(view),
      ),

    listBlueprints: ({ projectId }) =>
      rule(() => ({
        blueprints: store.read.blueprints
          .all()
          .filter((blueprint) => projectId === undefined || blueprint.projectId === projectId)
          .map((one) => ({ id: one.id, projectId: one.projectId, updatedAt: one.updatedAt, title: titleOf(one) }))
          .toSorted((a, b) => b.updatedAt.localeCompare(a.updatedAt)),
      })),

    getBlueprint: ({ blueprintId }) => load(blueprintId).pipe(Effect.map(view)),

    watchBlueprint: Effect.fnUntraced(function* ({ blueprintId }) {
      yield* load(blueprintId);
      return async function* (signal) {
        for await (const _ of changesIn(store, ({ data }) => data.blueprintId === blueprintId, signal)) {
          const blueprint = store.read.blueprints.get(blueprintId);
          if (blueprint) yield view(blueprint);
          if (!blueprint?.working) return;
        }
      };
    }),

    stopBlueprint: ({ blueprintId }) =>
      transact(store, (tx) => changeBlueprint(tx, blueprintId, () => ({ working: null }), clock.now())).pipe(
        Effect.tap(Effect.sync(() => architect.stop(blueprintId))),
        Effect.uninterruptible,
        Effect.map(view),
      ),

    deleteBlueprint: ({ blueprintId }) =>
      transact(store, (tx) => {
        const blueprint = findBlueprint(tx, blueprintId);
        if (isRefusal(blueprint)) return blueprint;
        const settled = blueprint.projectId === null ? undefined : refuseSettled(blueprint);
        const refusal = settled ?? refuseWorking(blueprint) ?? refuseCreating(blueprintId);
        if (refusal) return refusal;
        tx.blueprints.remove(blueprintId);
        announce(tx, blueprint, clock.now());
        return { deleted: blueprintId };
      }),
  };
};
