import type { CallRequest, InteractiveRequest } from "@railyard/kernel/plugin";

/** For preparing a home as for a writer's call. A person's session has no prompt, and no limit on its turns. */
export const asWritersCall = <Options>(request: InteractiveRequest<Options>): CallRequest<Options> => ({
  ...request,
  role: "",
  turn: 0,
  prompt: "",
  access: "write",
  effort: null,
  sessionUsage: null,
  mcpServers: {},
  replySchema: null,
  maxTurns: -1,
  maxCostUsd: null,
});
