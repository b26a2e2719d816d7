import type { Recovery } from "@railyard/core/api";
import { type Answer, type Input, useAnswer } from "../data/api.ts";

export type Address = { projectId: string; runId: string };
type Request = Omit<Input<"recoverRun">, keyof Address>;

/** One of the ways of looking into a stopped run's worktree. All but the history are refused while a repair is under way. */
export const useLook = <Action extends Recovery["action"]>(
  address: Address,
  action: Action,
  fields: () => Omit<Request, "action"> = () => ({}),
) =>
  useAnswer("recoverRun", () => ({ ...address, action, ...fields() }), { once: action !== "history" }) as Answer<
    Extract<Recovery, { action: Action }>
  >;

/** `crypto.randomUUID` is missing where the app is served over plain HTTP. */
export const newOperationId = () =>
  "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replaceAll("x", () =>
    ((crypto.getRandomValues(new Uint8Array(1))[0] ?? 0) % 16).toString(16),
  );
