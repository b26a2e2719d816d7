import { z } from "zod";
import { describeIssues, refuse } from "../errors.ts";
import { givenFields } from "../operations/given.ts";
import { checkKinds } from "./repair.ts";

export const MAX_READ_LINES = 500;

const sentence = z.string().trim().min(1).max(2000);
const excerpt = z.string().max(16_384);

const fields = z.strictObject({
  repositoryId: z.string(),
  path: z.string().max(4096),
  /** For read_file: both count from 1, and are inclusive. */
  startLine: z.int().min(1),
  endLine: z.int().min(1),
  /** For history, list_files and diff: the `nextOffset` of the page before. */
  offset: z.int().min(0),
  operationId: z.uuid().toLowerCase(),
  reason: sentence,
  acknowledgeInterrupted: z.boolean(),
  expectedHash: z.string().regex(/^[0-9a-f]{64}$/, "must be the hash that read_file gave"),
  oldText: excerpt.min(1),
  newText: excerpt,
  kind: z.enum(checkKinds),
  checkId: z.string().max(100),
  changedPrecondition: sentence,
});
const must = fields.shape;
const may = fields.partial().shape;

const action = <Name extends string, Shape extends z.ZodRawShape>(name: Name, shape: Shape) =>
  z.strictObject({ action: z.literal(name), repositoryId: may.repositoryId, ...shape });

const recorded = {
  operationId: must.operationId,
  reason: must.reason,
  acknowledgeInterrupted: may.acknowledgeInterrupted,
};

const requestSchema = z.discriminatedUnion("action", [
  action("inspect", {}),
  action("list_files", { path: may.path, offset: may.offset }),
  action("read_file", { path: must.path, startLine: may.startLine, endLine: may.endLine }),
  action("diff", { path: may.path, offset: may.offset }),
  action("history", { offset: may.offset }),
  action("patch", {
    ...recorded,
    path: must.path,
    expectedHash: must.expectedHash,
    oldText: must.oldText,
    newText: must.newText,
  }),
  action("check", { ...recorded, kind: must.kind, checkId: may.checkId, changedPrecondition: may.changedPrecondition }),
]);

/** What each action takes. */
export const recoveryRequests = requestSchema.options;

type RecoveryRequest = z.infer<typeof requestSchema>;
export type RequestFor<Action> = Extract<RecoveryRequest, { action: Action }>;

/** The fields of all actions, side by side, as an operation's input must have them. */
export const requestFields = {
  action: z.enum(["inspect", "list_files", "read_file", "diff", "history", "patch", "check"]),
  ...may,
};

const invalid = (why: string) => refuse("invalid_recovery_request", `The request is not valid. ${why}.`);

/** Holds the fields to what their action takes. */
export function parseRequest(given: Record<string, unknown>) {
  const parsed = requestSchema.safeParse(givenFields(given));
  if (!parsed.success) return invalid(describeIssues(parsed.error));
  const request = parsed.data;
  if (request.action === "patch" && request.oldText === request.newText)
    return invalid("newText must differ from oldText");
  if (request.action === "check" && (request.kind === "verification") !== (request.checkId !== undefined))
    return invalid('A "verification" check needs a checkId, and an "openspec" check takes none');
  if (request.action === "read_file" && (request.endLine ?? Infinity) < (request.startLine ?? 1))
    return invalid("endLine must not be before startLine");
  return request;
}
