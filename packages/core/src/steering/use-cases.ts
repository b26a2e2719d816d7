import * as Effect from "effect/Effect";
import { attributed } from "../access/authorise.ts";
import { isRefusal, refuse } from "../errors.ts";
import { event } from "../events/event.ts";
import { type Handlers, rule, transact } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { agentAt } from "../providers/availability.ts";
import { openParts } from "../runs/family.ts";
import { findRun } from "../runs/lookup.ts";
import { hasEnded, type Run } from "../runs/run.ts";
import { stepKinds } from "../steps/registry.ts";
import type { Reader } from "../storage/store.ts";
import { MAX_MESSAGES, type Message, type MessageView, type SteeringView } from "./message.ts";
import type { steeringOperations } from "./operations.ts";
import { deliver, isFinishRequested } from "./record.ts";

const viewMessage = (run: Run, { runId: _run, ...message }: Message): MessageView => ({
  ...message,
  state: message.read ? "read" : hasEnded(run) ? "unread" : "sent",
});

function runningStep(reader: Reader, run: Run) {
  const attempt = reader.attempts.of(run.id).findLast(({ result }) => result === null);
  if (!attempt || run.status !== "running") return undefined;
  const frozen = reader.runs.frozen(run.id);
  const step = frozen.loop.steps.find(({ id }) => id === attempt.stepId);
  return { attempt, frozen, step, kind: stepKinds.get(step?.kind ?? "") };
}

function whyDeaf(run: Run) {
  if (run.purpose === "proof") return "only verifies a commit, so it has no agent to tell.";
  if (run.status === "succeeded") return `has succeeded. Ask for a change with \`railyard revise ${run.id} NOTE\`.`;
  if (hasEnded(run)) return `has ended (${run.status}). Say it with \`railyard resume ${run.id} --answer TEXT\`.`;
  return run.cancelRequested ? "is being cancelled." : undefined;
}

export const steeringUseCases = (ports: Ports): Handlers<typeof steeringOperations> => {
  const { store, providers, clock, ids } = ports;

  function listenerOf(run: Run): SteeringView["listener"] {
    const { attempt, frozen, step, kind } = runningStep(store.read, run) ?? {};
    if (!attempt || !frozen || !step || !kind?.paid) {
      const [ofPart] = openParts(store.read, run.id).flatMap((part) => listenerOf(part) ?? []);
      return ofPart ? { ...ofPart, finish: "impossible" } : null;
    }
    const { provider } = agentAt(store.read, run, frozen, step, clock.now()).agent;
    const possible = kind.finishable ? "possible" : "impossible";
    return {
      stepId: attempt.stepId,
      live: providers.list().find(({ id }) => id === provider)?.capabilities.steering === true,
      finish: isFinishRequested(store.read, attempt) ? "requested" : possible,
    };
  }

  return {
    getSteering: Effect.fnUntraced(function* (address) {
      const run = yield* rule(() => findRun(store.read, address));
      return {
        messages: store.read.messages.of(run.id).map((one) => viewMessage(run, one)),
        listener: listenerOf(run),
      };
    }),

    sendMessage: ({ text, ...address }, caller) =>
      transact(store, (tx) => {
        const { runId } = address;
        const run = findRun(tx, address);
        if (isRefusal(run)) return run;
        const deaf = whyDeaf(run);
        if (deaf) return refuse("runtime_not_active", `${runId} ${deaf}`);
        if (tx.messages.of(runId).length >= MAX_MESSAGES)
          return refuse(
            "too_many_messages",
            `A run takes ${MAX_MESSAGES} messages. Let ${runId} end, and ask for the rest with \`railyard revise\`.`,
          );
        const message: Message = {
          id: ids.next("msg"),
          runId,
          text: attributed(text, caller),
          sentAt: clock.now(),
          read: null,
        };
        deliver(tx, run, message);
        return viewMessage(run, message);
      }),

    finishStep: ({ stepId: meant, ...address }) =>
      transact(store, (tx) => {
        const run = findRun(tx, address);
        if (isRefusal(run)) return run;
        const { attempt, kind } = runningStep(tx, run) ?? {};
        const parts = openParts(tx, run.id).map(({ id, part }) => `${id} (${part?.name})`);
        if (parts.length > 0)
          return refuse("runtime_not_active", `${run.id} has split. Name one of its parts: ${parts.join(", ")}.`);
        if (!attempt) return refuse("runtime_not_active", `No step of ${run.id} is running (${run.status}).`);
        const { stepId } = attempt;
        if (meant !== undefined && meant !== stepId)
          return refuse("runtime_not_active", `"${meant}" is not running: ${run.id} is at "${stepId}".`);
        if (!kind?.finishable)
          return refuse(
            "step_not_finishable",
            kind?.paid
              ? `The run cannot go on without the reply of "${stepId}". Send it a message that asks for its reply now, or cancel the run.`
              : `"${stepId}" is no agent's step, and the run needs its result. Wait for it, or cancel the run.`,
          );
        if (isFinishRequested(tx, attempt)) return { stepId };
        const [now, about] = [clock.now(), { projectId: run.projectId, runId: run.id }];
        tx.finishRequests.put({ attemptId: attempt.id, runId: run.id, requestedAt: now });
        tx.events.append(event("run.finish_requested", now, about, { stepId }));
        return { stepId };
      }),
  };
};
