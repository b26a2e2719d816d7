import * as Effect from "effect/Effect";
import type { Caller } from "../operations/operation.ts";
import { type Handlers, rule } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { findProject, findRepository } from "../projects/lookup.ts";
import { settingsFor } from "../settings/conceal.ts";
import type { OnAdmitted } from "./admit.ts";
import { launchRail } from "./launch-rail.ts";
import type { launchOperations } from "./operations.ts";
import { planFor } from "./plan.ts";
import { startRuns } from "./start-runs.ts";

export const launchUseCases = (
  ports: Ports,
  admittedFor: (caller: Caller) => OnAdmitted,
): Handlers<typeof launchOperations> => {
  const { store } = ports;

  return {
    planLaunch: Effect.fnUntraced(function* ({ projectId, repositoryId, ...options }, caller) {
      const project = yield* rule(() => findProject(store.read, projectId));
      const { base, settings, sources, providerName, variables } = yield* planFor(
        ports,
        project,
        yield* rule(() => findRepository(project, repositoryId)),
        options,
      );
      return { base, settings: settingsFor(caller, settings), sources, providerName, variables };
    }),

    startRuns: (request, caller) => startRuns(ports, request, admittedFor(caller)),

    launchRail: (request, caller) => launchRail(ports, request, caller, admittedFor(caller)),
  };
};
