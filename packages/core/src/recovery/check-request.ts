import { refuse } from "../errors.ts";
import type { Ports } from "../ports.ts";
import { placeStep } from "../runs/placement.ts";
import { listSome } from "../text/clip.ts";
import { askAbout } from "../workers/reach.ts";
import { travellingVariables } from "../workers/travel.ts";
import { workplaceOf } from "../workspaces/workplace.ts";
import { runCheck, savedChecks } from "./check.ts";
import type { RequestFor } from "./request.ts";
import type { Scene } from "./scene.ts";

/** Such a check leaves no receipt: only the run's own verification can prove a tree. */
export async function prepareCheck(ports: Ports, scene: Scene, request: RequestFor<"check">) {
  const { operationId, kind, checkId = null, changedPrecondition = null } = request;
  const { run, frozen, env } = scene;
  const saved = savedChecks(frozen);
  const command = saved.find((check) => check.checkId === checkId);
  if (kind === "verification" && !command) {
    const known = saved.map((check) => `${check.checkId} (${check.run})`);
    throw refuse("runtime_recovery_blocked", `The run has no check "${checkId}". It has ${listSome(known) || "none"}.`);
  }
  const { tree } = await scene.workspace.inspect();
  const order = { operationId, command };
  return {
    subject: { action: "check" as const, kind, checkId, tree, changedPrecondition },
    act(signal: AbortSignal) {
      if (!frozen.onWorkers) return runCheck(ports, workplaceOf(ports, scene), order, signal);
      const worker = ports.store.read.workers.get(run.worker ?? "");
      const step = placeStep(run, frozen, operationId, { pool: "checks", first: true, worker });
      return askAbout(ports, run)("check", { order, step, env: travellingVariables(env, frozen.settings) }, signal);
    },
  };
}
