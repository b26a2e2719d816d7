import { refuse } from "@railyard/core/api";
import { z } from "zod";
import type { Call, Fields, Output, Reply } from "./action.ts";
import { deliveryReply, runReply } from "./briefs.ts";
import { impliedProject, onlyProject } from "./operate.ts";
import { defineSingle } from "./single.ts";

/** Most clients give up on a call after a minute. */
const MAX_SECONDS = 50;

async function watch<Name extends "watchRun" | "watchDelivery" | "watchWriting">(
  name: Name,
  subject: Fields,
  seconds: number,
  call: Call,
  toReply: (state: Output<Name>) => Reply,
): Promise<Reply> {
  const input = { ...subject, projectId: (await impliedProject(subject, call)) ?? (await onlyProject(call)) };
  const leave = new AbortController();
  const abort = () => leave.abort();
  call.signal.throwIfAborted();
  call.signal.addEventListener("abort", abort);
  let timer: NodeJS.Timeout | undefined;
  let last: Output<Name> | undefined;
  try {
    // The first item is the stored state, so the clock starts after it.
    for await (last of (await call.invoke(name, input, leave.signal)) as AsyncIterable<Output<Name>>)
      timer ??= setTimeout(abort, seconds * 1000);
  } finally {
    clearTimeout(timer);
    call.signal.removeEventListener("abort", abort);
  }
  call.signal.throwIfAborted();
  if (!last) throw refuse("internal_error", "The watch ended without a state. Call wait again.");
  if (!leave.signal.aborted) return toReply(last);
  return { ...toReply(last), note: "The wait timed out, which implies no outcome: the work goes on. Wait again." };
}

export const wait = defineSingle(
  `Wait up to ${MAX_SECONDS} seconds until a run, a delivery or a writing ends or needs someone. Answers at once if it already has. A time-out implies no outcome.`,
  z.strictObject({
    projectId: z.string().optional(),
    runId: z.string().optional(),
    deliveryId: z.string().optional(),
    writingId: z.string().optional(),
    seconds: z.int().min(1).max(MAX_SECONDS).default(45),
  }),
  async ({ projectId, runId, deliveryId, writingId, seconds }, call) => {
    if ([runId, deliveryId, writingId].filter((id) => id !== undefined).length !== 1)
      throw refuse("invalid_request", "Give one of runId, deliveryId and writingId.");
    if (writingId !== undefined)
      return watch("watchWriting", { projectId, writingId }, seconds, call, (data) => ({ data }));
    return runId === undefined
      ? watch("watchDelivery", { projectId, deliveryId }, seconds, call, deliveryReply)
      : watch("watchRun", { projectId, runId }, seconds, call, runReply);
  },
);
