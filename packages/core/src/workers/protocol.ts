import { z } from "zod";
import { errorStatus, type ErrorCode } from "../errors.ts";
import type { Methods } from "../operations/operation.ts";
import { billings, callSchema } from "../pricing/call.ts";
import { agentSchema } from "../providers/cast.ts";
import { quotaWindowSchema } from "../providers/quota.ts";
import { spendSchema } from "../providers/spend.ts";
import { type Attempt, attemptSchema, stepResultSchema } from "../runs/attempt.ts";
import type { Frozen } from "../runs/frozen.ts";
import type { Job } from "../runs/job.ts";
import { warningSchema } from "../runs/problem.ts";
import type { Run } from "../runs/run.ts";
import type { Invitation } from "../runs/scheduler.ts";
import { logEntrySchema } from "../runs/transcripts.ts";
import { answerSchema, turnSchema } from "../runs/turn.ts";
import type { SandboxRules } from "../sandbox/enclosure.ts";
import { receiptSchema } from "../verification/receipt.ts";
import { type Furnishings, objectIdSchema, PACK, type Piece } from "./freight.ts";
import type { Leftover } from "./leftover.ts";
import type { Request } from "./requests.ts";
import { offerSchema } from "./worker.ts";

const id = z.string().regex(/^[\w-]{1,100}$/);
const ids = z.array(id).max(100_000);
const objectIds = z.array(objectIdSchema).max(100_000);
const offset = z.int().min(0);
/** Below the folder of all runs. */
const relativePath = z
  .string()
  .max(1024)
  .refine((path) => !/^\/|\0|(^|\/)\.\.(\/|$)/.test(path), "must be a path that stays in its folder");

const report = <const Name extends string, Shape extends z.ZodRawShape>(name: Name, shape: Shape) =>
  z.object({ name: z.literal(name), ...shape });

/** The methods of a `Reporter`. Those that make a row bring its id, so that they can be repeated. */
const reportSchema = z.discriminatedUnion("name", [
  report("progress", {
    update: attemptSchema.pick({ pid: true, sessionId: true, guard: true, snapshot: true }).partial(),
  }),
  report("worktreeCreated", { path: z.string().max(4096) }),
  report("warn", { warning: warningSchema }),
  report("rewarn", { codes: z.array(z.string()).readonly(), warnings: z.array(warningSchema).readonly() }),
  report("callStarted", {
    id,
    input: z.string(),
    request: turnSchema.shape.request.omit({ turn: true, sessionUsage: true }),
  }),
  report("callUpdated", {
    id,
    update: callSchema
      .pick({ status: true, sessionId: true, activeMs: true })
      .extend({ billing: z.enum(billings), spend: spendSchema })
      .partial(),
    answer: answerSchema.optional(),
  }),
  report("overrun", {}),
  report("steering", {}),
  report("messagesRead", { callId: id, ids: z.array(z.string()).readonly(), live: z.boolean() }),
  report("quota", { window: quotaWindowSchema }),
  report("receipt", {
    id,
    receipt: receiptSchema
      .omit({ id: true, runId: true, attemptId: true, createdAt: true })
      .extend({ checks: z.array(receiptSchema.shape.checks.element.extend({ outputFolder: relativePath })) }),
  }),
  report("adopted", { partId: id }),
  report("receiptsFor", { tree: z.string() }),
]);
export type Report = z.infer<typeof reportSchema>;

const crate = { crate: id };
const file = { ...crate, name: z.union([z.literal(PACK), objectIdSchema]), offset };

/** What is sent in answer is the coordinator's own, so it is typed and not checked. */
const call = <const Shape extends z.ZodRawShape, Output>(name: string, shape: Shape, output: z.ZodType<Output>) =>
  ({
    summary: name,
    tier: "write",
    onlyFor: "workers",
    method: "POST",
    path: `/worker/${name}`,
    input: z.object({ session: z.string(), ...shape }),
    output,
    errors: [],
  }) as const;

const done = z.null();
const inRepository = { runId: id, repositoryId: id };

/** A stopped run, for what is asked about its worktree. */
export interface Site {
  run: Run;
  frozen: Frozen;
  attempts: Attempt[];
  slot: number;
  rules: SandboxRules;
}

/**
 * How a worker speaks to its coordinator. It is no public interface: both must be of one version. Each call is safe to repeat.
 * Those about a run are refused with `attempt_fenced` once the run is no longer that worker's.
 */
export const workerProtocol = {
  workerJoin: call("join", { offer: offerSchema }, z.custom<{ name: string }>()),
  workerPoll: call(
    "poll",
    { seen: z.string(), freeMb: z.number() },
    z.custom<{ state: string; epoch: string; requests: Request[]; invitation: Invitation | null }>(),
  ),
  workerAnswer: call(
    "answer",
    {
      requestId: id,
      reply: z.union([
        z.object({
          refusal: z.looseObject({ error: z.enum(Object.keys(errorStatus) as ErrorCode[]), message: z.string() }),
        }),
        z.object({ value: z.unknown() }),
      ]),
    },
    done,
  ),
  workerSurvey: call(
    "survey",
    { runIds: ids, attemptIds: ids },
    z.custom<{ cancelled: string[]; closed: string[]; leftovers: Leftover[] }>(),
  ),
  workerLeave: call("leave", {}, done),
  workerSite: call("site", { runId: id }, z.custom<Site>()),

  workerTake: call(
    "take",
    { runId: id, stepId: z.string().nullable(), attemptId: id },
    z.custom<{ job: Job; isOrphan: boolean; rules: SandboxRules } | null>(),
  ),
  workerReport: call(
    "report",
    { attemptId: id, agent: agentSchema, report: reportSchema },
    z.custom<{ value?: unknown }>(),
  ),
  workerFinish: call("finish", { attemptId: id, result: stepResultSchema }, done),
  /** An entry's id is its place in the worker's own log. */
  workerLog: call("log", { runId: id, entries: z.array(logEntrySchema) }, done),
  workerRecordings: call(
    "recordings",
    {
      runId: id,
      pieces: z.array(
        z.object({ path: relativePath.regex(/\/(stdin|stdout|stderr|exit)$/), offset, data: z.string() }),
      ),
    },
    done,
  ),
  workerAttachment: call("attachment", { runId: id, attachmentId: id, offset }, z.custom<Piece | null>()),

  workerFurnishings: call("furnishings", inRepository, z.custom<Furnishings>()),
  workerPack: call("pack", { ...inRepository, ...crate, want: objectIds, have: objectIds }, z.custom<string[]>()),
  workerRead: call("read", { ...inRepository, ...file }, z.custom<Piece>()),
  workerDiscard: call("discard", { ...inRepository, ...crate }, done),
  workerLacks: call("lacks", { ...inRepository, largeFiles: objectIds }, z.custom<string[]>()),
  workerWrite: call("write", { ...inRepository, ...file, data: z.string() }, done),
  workerUnpack: call(
    "unpack",
    { ...inRepository, ...crate, want: objectIds, refs: z.record(z.string().regex(/^[\w/-]{1,500}$/), objectIdSchema) },
    done,
  ),
};

export type WorkerApi = Methods<typeof workerProtocol>;
