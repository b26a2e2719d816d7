import * as Effect from "effect/Effect";
import { withProgress } from "../events/progress.ts";
import { audition, refuseUncappable } from "../launch/casting.ts";
import { planFor } from "../launch/prepare.ts";
import { chooseProvider } from "../launch/provider-choice.ts";
import { promised, rule } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { totalCost } from "../pricing/cost.ts";
import { findProject } from "../projects/lookup.ts";
import { primaryOf } from "../projects/project.ts";
import { pickVariables } from "../settings/environment.ts";
import { callOnce } from "./call.ts";
import { refuseCall } from "./ledger.ts";
import type { ErrandItem, ErrandOptions } from "./operation.ts";
import { atSite, siteFor } from "./site.ts";

interface Task {
  /** Its name in the ledger. */
  role: string;
  prompt: string;
  /** Takes the result out of the reply. */
  read?: (reply: string) => string;
}

/** One read-only call outside any run, in a scratch worktree of the base. It is the whole use case of a stream. */
export const errand = Effect.fnUntraced(function* (ports: Ports, { projectId, ...options }: ErrandOptions, task: Task) {
  const project = yield* rule(() => findProject(ports.store.read, projectId));
  const plan = yield* planFor(ports, project, primaryOf(project), options);
  const { settings, cast } = plan;
  const choice = yield* rule(() => chooseProvider(ports.providers, settings, cast.lead.provider));
  const env = pickVariables(options.env ?? ports.host.env, plan.variables);
  const { lead: agent } = yield* audition(ports, cast, [cast.lead], settings, env);
  yield* rule(
    () =>
      refuseUncappable(ports, projectId, [agent], settings) ??
      refuseCall(ports.store.read, projectId, agent, ports.clock.now()),
  );
  const request = yield* promised(() => siteFor(ports, projectId, plan, env, options.sandbox));

  return (signal: AbortSignal) =>
    withProgress<ErrandItem>(
      (report, stop) =>
        atSite(ports, { ...request, localFiles: choice.provider.localFiles, signal: stop }, async (site) => {
          const say = (text: string) => report({ type: "progress", text });
          const { call, text } = await callOnce(ports, site, { ...task, agent, choice, settings, say });
          return { type: "result", text: task.read?.(text) ?? text, callId: call.id, agent, cost: totalCost([call]) };
        }),
      signal,
    );
});
