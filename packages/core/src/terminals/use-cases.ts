import * as Effect from "effect/Effect";
import type { Desk } from "../delivery/desk.ts";
import { refuse } from "../errors.ts";
import { type Handlers, promised, rule, type UseCase } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { findProject, findRepository } from "../projects/lookup.ts";
import { sceneOf } from "../recovery/scene.ts";
import { findRun } from "../runs/lookup.ts";
import type { resumeOperations } from "../runs/resume-operations.ts";
import { handBack } from "./hand-back.ts";
import type { terminalOperations } from "./operations.ts";
import { shellFor } from "./programs.ts";
import { refuseNoWorktree, takeOver } from "./take-over.ts";
import { refuseRemote } from "../workers/reach.ts";

export const terminalUseCases = (
  ports: Ports,
  desk: Desk,
  resuming: Handlers<typeof resumeOperations>,
): Handlers<typeof terminalOperations> => {
  const { store, terminals, background } = ports;
  const changingHands = new Set<string>();
  const find = (id: string) => rule(() => terminals.find(id));

  /** One at a time for a run. It goes on if its caller leaves, who may be typing in the very terminal that it closes. */
  const changeHands = <Value>(runId: string, work: UseCase<Value>): UseCase<Value> =>
    Effect.suspend(() => {
      if (changingHands.has(runId))
        return Effect.fail(refuse("operation_in_progress", `${runId} is changing hands. Wait for that.`));
      changingHands.add(runId);
      return background.start(work.pipe(Effect.ensuring(Effect.sync(() => changingHands.delete(runId)))));
    });

  return {
    listTerminals: ({ projectId }) =>
      rule(() => ({ terminals: terminals.list().filter((one) => (projectId ?? one.projectId) === one.projectId) })),

    openTerminal: Effect.fnUntraced(function* ({ projectId, repositoryId, runId, env = ports.host.env, ...size }) {
      const project = yield* rule(() => findProject(store.read, projectId));
      yield* promised(() => ports.ptys.load());
      const { name, ...shell } = shellFor(ports, env);
      const openIn = (cwd: string, place: string) =>
        rule(() =>
          terminals.open({
            about: { projectId, runId: runId ?? null, isTakeover: false, program: name, place },
            request: { ...shell, ...size, cwd },
          }),
        );
      if (runId === undefined) {
        const repository = yield* rule(() => findRepository(project, repositoryId));
        return yield* openIn(repository.path, repository.name);
      }
      const run = yield* rule(() => findRun(store.read, { projectId, runId }));
      const { workspace, frozen } = sceneOf(ports, run);
      yield* rule(() => refuseRemote(run, frozen));
      const inWorktree = promised(() => workspace.exists()).pipe(
        Effect.flatMap((exists) =>
          exists && run.worktree !== null ? openIn(workspace.path, run.title) : Effect.fail(refuseNoWorktree(run)),
        ),
      );
      return yield* desk.whileNotTidying(run.repositoryId, inWorktree);
    }),

    readTerminal: ({ terminalId, after }) =>
      Effect.map(find(terminalId), (terminal) => (signal: AbortSignal) => terminals.follow(terminal, after, signal)),

    writeTerminal: Effect.fnUntraced(function* ({ terminalId, text }) {
      const { view, pty } = yield* find(terminalId);
      if (view.state === "exited")
        return yield* Effect.fail(refuse("terminal_exited", `${view.program} has ended. Open another terminal.`));
      pty.write(text);
      return {};
    }),

    resizeTerminal: Effect.fnUntraced(function* ({ terminalId, ...size }) {
      (yield* find(terminalId)).pty.resize(size);
      return {};
    }),

    closeTerminal: Effect.fnUntraced(function* ({ terminalId }) {
      yield* find(terminalId);
      yield* promised(() => terminals.closeWhere(({ id }) => id === terminalId));
      return { closed: terminalId };
    }),

    takeOverRun: (input) => changeHands(input.runId, takeOver(ports, desk, input)),

    handBackRun: (input, caller) => changeHands(input.runId, handBack(ports, desk, input, caller, resuming)),
  };
};
