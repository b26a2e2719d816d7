import { type Caller, type Operation, operations } from "@railyard/core/api";
import { z } from "zod";

type Operations = typeof operations;
export type OperationName = keyof Operations;
export type Output<Name extends OperationName> = z.output<Operations[Name]["output"]>;
export type Fields = Record<string, unknown>;

/** A tool call that is legal now. It holds ids and Railyard's own words, and never anyone else's text. */
export interface Move {
  tool: string;
  arguments: Fields;
  /** Fields that the caller has to add. */
  add?: string[];
}

export interface Reply {
  /** Railyard's own words. */
  note?: string;
  next?: Move[];
  data: unknown;
}

/** What one tool call works with. */
export interface Connection {
  caller: Caller;
  /** The project of the folder in which the client works. */
  projectId?: string;
  invoke(name: OperationName, input: Fields, signal: AbortSignal): Promise<unknown>;
}

export interface Call extends Connection {
  signal: AbortSignal;
  /** Tells the client that a long call is still alive. */
  progress(): void;
}

interface Details<Result> {
  /** In place of the operation's summary. Empty where the action's name says it all. */
  does?: string;
  /** Input that the action itself stands for. */
  fixed?: Fields;
  defaults?: () => Fields;
  /** Where the action takes less than its operation. */
  input?: z.ZodObject;
  reply?(result: Result, input: Fields): Reply;
}

export interface Action extends Details<unknown> {
  name: OperationName;
  operation: Operation;
}

/** One operation as an action of a tool. A stream answers with its last item. */
export const act = <Name extends OperationName>(name: Name, details: Details<Output<Name>> = {}): Action => ({
  name,
  operation: operations[name],
  ...details,
});

/** Operations under one name. */
export interface Group {
  about: string;
  /** Listed only for a mission's assistant. */
  forMissions?: true;
  actions: Record<string, Action>;
}

/** A tool that only reads, and has no actions. */
export interface Single {
  about: string;
  input: z.ZodObject;
  answer(input: Fields, call: Call): Promise<Reply>;
}

export const tierOf = ({ operation, fixed }: Action) =>
  operation.actionTiers?.[String(fixed?.action)] ?? operation.tier;

/** Two operations call a delivery's id `prDeliveryId`. The tools have one name for it. */
export const toolField = (field: string) => (field === "prDeliveryId" ? "deliveryId" : field);

/** Filled in for the caller, or of use only beside a field that no agent may give. */
const PLUMBING = ["originSurface", "originConversationId", "reuseFetch", "followUp"];

/** What an agent can give. What is left out here is still refused by `invoke`, not by its absence. */
export function inputOf({ operation, input = operation.input, fixed = {}, defaults }: Action) {
  const hidden = [...(operation.adminFields ?? []), ...(operation.approvals ?? []), ...Object.keys(fixed), ...PLUMBING];
  const optional = ["projectId", ...Object.keys(defaults?.() ?? {})];
  const fields = Object.entries<z.ZodType>(input.shape).filter(([field]) => !hidden.includes(field));
  return z.object(
    Object.fromEntries(
      fields.map(([field, schema]) => [toolField(field), optional.includes(field) ? schema.optional() : schema]),
    ),
  );
}
