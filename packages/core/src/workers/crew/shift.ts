import { isRefusal, messageOf, refuse } from "../../errors.ts";
import { makeExecutor } from "../../runs/executor.ts";
import type { StepRef } from "../../runs/scheduler.ts";
import { stepQueue } from "../../runs/step-queue.ts";
import { takingTurns } from "../../system/turns.ts";
import type { Reply, Request, Requests } from "../requests.ts";
import { type AtRest, CHANGING, makeAnswers } from "./answers.ts";
import { type Attendance, type Crew, doAttempt, heedCancel } from "./attempt.ts";
import { makeHaulage } from "./haulage.ts";
import { discard } from "./leftovers.ts";
import { type Link, pause } from "./link.ts";
import { localRef } from "./localise.ts";
import type { WorkerPorts } from "./ports.ts";
import { makeRecords } from "./records.ts";

/** After an attempt that could not be recorded, so that no scheduler can spin on it. */
const COOL_DOWN_MS = 5000;

/** All that a worker is doing: its steps in their slots, and in each worktree one thing at a time. */
export function makeShift(ports: WorkerPorts, link: Link) {
  const { logger, clock, freight, power } = ports;
  const listeners = new Set<() => void>();
  const crew: Crew = {
    ports,
    link,
    executor: makeExecutor(ports),
    haulage: makeHaulage(ports, link),
    records: makeRecords(ports, link),
    onNews(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
  const answer = makeAnswers(crew);
  const queue = stepQueue();
  const inTurn = takingTurns();
  const attending = new Map<string, Attendance>();
  let letSleep: (() => void) | undefined;

  async function attempt(step: StepRef, signal: AbortSignal) {
    const attendance: Attendance = { controller: new AbortController(), isCancelled: false };
    signal.addEventListener("abort", () => attendance.controller.abort());
    attending.set(step.runId, attendance);
    letSleep ??= power.hold();
    try {
      await doAttempt(crew, step, attendance);
    } catch (error) {
      if (!signal.aborted) logger.error(`Step ${step.stepId} of ${step.runId} could not be recorded`, error);
      await pause(clock, COOL_DOWN_MS, signal);
    } finally {
      attending.delete(step.runId);
    }
  }

  const execute = (step: StepRef) =>
    queue.run(step, (signal) => inTurn(step.runId, async () => (signal.aborted ? undefined : attempt(step, signal))));

  async function serve(request: Request<AtRest>, signal: AbortSignal) {
    const work = () =>
      CHANGING.includes(request.name)
        ? inTurn(request.runId, () => answer(request, signal), signal)
        : answer(request, signal);
    if (request.name !== "check") return work();
    let ending: unknown;
    await queue.run((request.input as Requests["check"][0]).step, async () => void (ending = await work()));
    return ending;
  }

  /** The coordinator is asked again in the worktree's turn, because the run may have come back meanwhile. */
  const clearAway = (runId: string) =>
    inTurn(runId, async () => {
      const { leftovers } = await link.workerSurvey({ runIds: [runId], attemptIds: [] });
      for (const leftover of leftovers) await discard(ports, { ...leftover, ref: localRef(ports, leftover.ref) });
    });
  const clearing = new Map<string, Promise<unknown>>();

  return {
    execute,

    async reply(request: Request, signal: AbortSignal): Promise<Reply> {
      try {
        const { name, input } = request;
        return {
          value:
            (await (name === "step" ? execute(input as StepRef) : serve(request as Request<AtRest>, signal))) ?? null,
        };
      } catch (error) {
        return { refusal: (isRefusal(error) ? error : refuse("runtime_scope_unavailable", messageOf(error))).toJSON() };
      }
    },

    /** Learns how its runs stand, and ends and clears away what is no longer its own. */
    async survey(signal: AbortSignal) {
      for (const listener of listeners) listener();
      const asked = [...attending];
      const attemptIds = asked.flatMap(([, { job }]) => job?.attempt.id ?? []);
      const present = await freight.worktrees();
      const runIds = [...new Set([...asked.map(([runId]) => runId), ...present])];
      const { cancelled, closed, leftovers } = await link.workerSurvey({ runIds, attemptIds }, { signal });
      for (const [runId, attendance] of asked) {
        heedCancel(Object.assign(attendance, { isCancelled: cancelled.includes(runId) }));
        if (closed.includes(attendance.job?.attempt.id ?? "")) attendance.controller.abort();
      }
      for (const { id } of leftovers.map(({ ref }) => ref).filter((ref) => !clearing.has(ref.id))) {
        const failed = (error: unknown) =>
          signal.aborted || logger.error(`The worktree of ${id} could not be cleared away`, error);
        clearing.set(
          id,
          clearAway(id)
            .catch(failed)
            .finally(() => clearing.delete(id)),
        );
      }
    },

    /** The machine may sleep again if nothing has been going on since the last time. */
    rest() {
      if (attending.size > 0) return;
      letSleep?.();
      letSleep = undefined;
    },

    /** Ends its steps, and keeps their work. */
    async stop() {
      await Promise.all([queue.stop(), ...clearing.values()]);
      letSleep?.();
    },
  };
}
