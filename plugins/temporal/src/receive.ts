import type { PluginContext, SchedulerKind, StepRef } from "railyard/plugin";
import { attend } from "./attend.ts";
import { placeOf, placeSchema, type Settings } from "./settings.ts";

type Request = Parameters<SchedulerKind["receive"]>[0];

/** A worker's side. A step that is delivered again while it is under way joins its first delivery. */
export async function receive({ config, logger }: PluginContext<Settings>, request: Request) {
  const { invitation, host, signal } = request;
  const underWay = new Map<string, Promise<boolean>>();

  async function attempt(step: StepRef) {
    try {
      await request.execute(step);
      return true;
    } catch (error) {
      if (!signal.aborted) logger.error(`Step ${step.stepId} of ${step.runId} could not be done`, error);
      return false;
    }
  }

  function execute(step: StepRef) {
    const key = `${step.runId} ${step.stepId}`;
    const ended = underWay.get(key) ?? attempt(step).finally(() => underWay.delete(key));
    underWay.set(key, ended);
    return ended;
  }

  const place = placeOf(config, placeSchema.parse(invitation));
  await attend({ settings: config, place, host, logger, signal, execute });
}
