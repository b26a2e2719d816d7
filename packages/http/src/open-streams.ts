import { refuse } from "@railyard/core";

/** For each caller, so that one who leaks them shuts out no other. */
const MAX_STREAMS = 1000;

/** Counts a caller's stream until `ended` is aborted, or throws a refusal. */
export function streamCounter() {
  const open = new Map<string, number>();
  return (callerId: string, ended: AbortSignal) => {
    const count = open.get(callerId) ?? 0;
    if (count >= MAX_STREAMS)
      throw refuse("too_many_streams", "This token or session has 1,000 streams open. Close those that nobody reads.");
    if (ended.aborted) return;
    open.set(callerId, count + 1);
    ended.addEventListener("abort", () => {
      const left = (open.get(callerId) ?? 1) - 1;
      if (left > 0) open.set(callerId, left);
      else open.delete(callerId);
    });
  };
}

export type CountStream = ReturnType<typeof streamCounter>;
