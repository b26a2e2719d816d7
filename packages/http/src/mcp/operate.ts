import { operations, refuse } from "@railyard/core/api";
import type { z } from "zod";
import {
  type Action,
  type Call,
  type Fields,
  type OperationName,
  type Output,
  type Reply,
  toolField,
} from "./action.ts";

export const ask = <Name extends OperationName>(call: Call, name: Name, input: Fields = {}) =>
  call.invoke(name, input, call.signal) as Promise<Output<Name>>;

/** The project that a call names, or that of its mission, of its run or delivery, or of the client's folder. */
export async function impliedProject(input: Fields, call: Call) {
  const named = input.projectId ?? call.caller.agent?.mission?.projectId;
  const deliveryId = input.deliveryId ?? input.prDeliveryId;
  if (named !== undefined) return named;
  if (input.runId !== undefined) return (await ask(call, "findRun", { runId: input.runId })).projectId;
  if (deliveryId !== undefined) return (await ask(call, "findDelivery", { deliveryId })).projectId;
  return call.projectId;
}

export async function onlyProject(call: Call) {
  const { projects } = await ask(call, "listProjects");
  if (projects.length === 1) return projects[0]?.id;
  throw projects.length === 0
    ? refuse("project_not_found", "There is no project yet. Ask the user to run `railyard init` in a repository.")
    : refuse("invalid_request", "There are several projects. Give the projectId of one.", {
        projects: projects.map(({ id, name }) => ({ id, name })),
      });
}

/** All actions of a tool share one schema, and some models send null for each field that they do not mean. */
function toOperationFields({ name, fixed = {} }: Action, given: Fields) {
  const shape: Record<string, z.ZodType> = operations[name].input.shape;
  const fields = new Map(Object.keys(shape).map((field) => [toolField(field), field]));
  const meant = Object.entries(given).flatMap(([key, value]): [string, unknown][] => {
    const field = fields.get(key);
    if (value === null && !shape[field ?? ""]?.safeParse(null).success) return [];
    if (field !== undefined) return [[field, value]];
    if (key === "projectId") return [];
    throw refuse("invalid_request", `This action takes no "${key}". The guide tool gives its input.`);
  });
  return { ...Object.fromEntries(meant), ...fixed };
}

async function lastOf(items: AsyncIterable<unknown>, call: Call) {
  let last: unknown = null;
  for await (last of items) call.progress();
  call.signal.throwIfAborted();
  return last;
}

/** Runs an action's operation, with the input that the caller may leave out filled in. */
export async function operate(action: Action, given: Fields, call: Call): Promise<Reply> {
  const { name, operation } = action;
  const input = { ...action.defaults?.(), ...toOperationFields(action, given) };
  const project = operation.input.shape.projectId as z.ZodType | undefined;
  if (project)
    input.projectId =
      (await impliedProject(input, call)) ??
      (project.safeParse(undefined).success ? undefined : await onlyProject(call));
  const mission = call.caller.agent?.mission;
  if (mission && "originSurface" in operation.input.shape)
    Object.assign(input, { originSurface: "agent-chat", originConversationId: mission.id });
  const value = await call.invoke(name, input, call.signal);
  const result = operation.stream ? await lastOf(value as AsyncIterable<unknown>, call) : value;
  return action.reply?.(result, input) ?? { data: result };
}
