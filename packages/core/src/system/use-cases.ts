import * as Effect from "effect/Effect";
import { isAnyRunning } from "../autopilot/view.ts";
import { isSendingSoon } from "../connections/courier.ts";
import { isKeepingWatch } from "../delivery/watcher.ts";
import { type Handlers, promised, rule } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { findProject } from "../projects/lookup.ts";
import { findSandbox } from "../sandbox/choice.ts";
import { storedSettings } from "../settings/configure.ts";
import { globalSettings } from "../settings/resolve.ts";
import { checkSystem } from "./doctor.ts";
import type { systemOperations } from "./operations.ts";

export const systemUseCases = (ports: Ports): Handlers<typeof systemOperations> => {
  const { host, store } = ports;
  return {
    getServer: () =>
      rule(() => {
        const held = store.read.runs.notRunning();
        const activeRuns = store.read.runs.countRunning() + held.filter(({ status }) => status === "queued").length;
        const expectsWork =
          held.some(({ resumeAt }) => resumeAt !== null) ||
          isKeepingWatch(store.read) ||
          isAnyRunning(ports) ||
          isSendingSoon(store.read, ports.clock.now());
        const hasErrands = store.read.calls.running().some(({ runId }) => runId === null);
        const idle =
          activeRuns === 0 &&
          !ports.background.isBusy() &&
          !expectsWork &&
          !hasErrands &&
          ports.terminals.running().length === 0;
        return { version: host.version, pid: host.pid, home: host.home, activeRuns, idle, onDemand: host.onDemand };
      }),

    getSandbox: Effect.fnUntraced(function* ({ projectId }) {
      const settings =
        projectId === undefined
          ? globalSettings(store.read)
          : storedSettings(ports, yield* rule(() => findProject(store.read, projectId)));
      return yield* promised(() => findSandbox(ports, { mode: undefined, env: host.env, settings }));
    }),

    createBackup: ({ path }) => promised(async () => store.backUp(path)),

    checkSystem: (request) => checkSystem(ports, request),
  };
};
