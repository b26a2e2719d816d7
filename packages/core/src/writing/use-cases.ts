import * as Effect from "effect/Effect";
import type { ErrandOptions } from "../errands/operation.ts";
import { isRefusal, refuse } from "../errors.ts";
import { changesIn } from "../events/changes.ts";
import { type Handlers, rule, transact } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { findProject } from "../projects/lookup.ts";
import { editSpec, findSpec } from "../specs/backlog.ts";
import { refuseUnsplittable, undoSplit } from "../specs/split.ts";
import { viewSpec } from "../specs/view.ts";
import type { Assignment } from "./assignment.ts";
import { contractAssignment } from "./contract.ts";
import { editAssignment } from "./edit.ts";
import type { writingOperations } from "./operations.ts";
import { basisOf } from "./proposal.ts";
import { quickAssignment } from "./quick.ts";
import { findWriting, saveWriting, viewWriting } from "./record.ts";
import { splitAssignment } from "./splitting.ts";
import { makeWriter } from "./writer.ts";
import type { Writing } from "./writing.ts";

const refuseSettled = ({ id, status }: Writing) =>
  refuse("nothing_proposed", `${id} has no proposal to decide on: its status is ${status}. Look at the spec again.`);

export const writingUseCases = (ports: Ports): Handlers<typeof writingOperations> => {
  const { store, clock } = ports;
  const writer = makeWriter(ports);
  const view = (writing: Writing) => viewWriting(store.read, writing);
  const load = (projectId: string, specId: number) => rule(() => findSpec(store.read, projectId, specId));
  const begin = <Reply>(options: ErrandOptions, assignment: Assignment<Reply>) =>
    Effect.map(writer.begin(options, assignment), view);

  return {
    quickSpec: ({ idea, attachmentIds, status, ...options }) =>
      begin(options, quickAssignment(store.read, { projectId: options.projectId, idea, attachmentIds, status })),

    proposeSpecEdit: ({ specId, instruction, ...options }) =>
      Effect.flatMap(load(options.projectId, specId), (spec) => begin(options, editAssignment(spec, instruction))),

    writeContract: ({ specId, ...options }) =>
      Effect.flatMap(load(options.projectId, specId), (spec) => begin(options, contractAssignment(spec))),

    splitSpec: Effect.fnUntraced(function* ({ specId, instruction, ...options }) {
      const spec = yield* load(options.projectId, specId);
      yield* rule(() => refuseUnsplittable(store.read, spec));
      return yield* begin(options, splitAssignment(store.read, spec, instruction));
    }),

    undoSplit: ({ projectId, specId, keep }) =>
      transact(store, (tx) => {
        const spec = findSpec(tx, projectId, specId);
        return isRefusal(spec) ? spec : undoSplit(tx, spec, keep, clock.now());
      }).pipe(Effect.map((undone) => ({ ...undone, spec: viewSpec(undone.spec) }))),

    listWritings: ({ projectId, ...query }) =>
      rule(() => findProject(store.read, projectId)).pipe(
        Effect.map(() => ({ writings: store.read.writings.latest(projectId, query).map(view) })),
      ),

    getWriting: (address) => rule(() => findWriting(store.read, address)).pipe(Effect.map(view)),

    watchWriting: Effect.fnUntraced(function* (address) {
      const first = yield* rule(() => findWriting(store.read, address));
      return async function* (signal) {
        for await (const _ of changesIn(store, ({ data }) => data.writingId === first.id, signal)) {
          const writing = store.read.writings.get(first.id) ?? first;
          yield view(writing);
          if (writing.status !== "running") return;
        }
      };
    }),

    applyWriting: Effect.fnUntraced(function* (address) {
      const project = yield* rule(() => findProject(store.read, address.projectId));
      const applied = yield* transact(store, (tx) => {
        const writing = findWriting(tx, address);
        if (isRefusal(writing)) return writing;
        const { specId, status, proposal } = writing;
        const spec = specId === null ? undefined : tx.specs.get(project.id, specId);
        if (status !== "proposed" || !proposal || !spec) return refuseSettled(writing);
        if (basisOf(spec) !== proposal.basis)
          return refuse(
            "stale_version",
            `#${spec.id} has been edited since this was proposed. Drop it, and ask again.`,
          );
        saveWriting(tx, { ...writing, status: "done" }, clock.now());
        return editSpec(tx, project, spec, proposal.text, clock.now());
      });
      return viewSpec(applied);
    }),

    dropWriting: Effect.fnUntraced(function* (address) {
      const dropped = yield* transact(store, (tx) => {
        const writing = findWriting(tx, address);
        if (isRefusal(writing)) return writing;
        if (writing.status === "done") return refuseSettled(writing);
        return saveWriting(tx, { ...writing, status: "dropped", endedAt: writing.endedAt ?? clock.now() }, clock.now());
      });
      writer.stop(dropped.id);
      return view(dropped);
    }, Effect.uninterruptible),
  };
};
