import { type Api, operations } from "./catalog.ts";
import type { CallOptions, Methods, Operation } from "./operation.ts";

export type Send = (name: string, operation: Operation, input: unknown, options?: CallOptions) => Promise<unknown>;

function iterate(opening: Promise<unknown>) {
  // A refusal belongs to whoever iterates, and to nobody if no one does.
  opening.catch(() => {});
  return (async function* () {
    yield* (await opening) as AsyncIterable<unknown>;
  })();
}

/** One method for each operation. `send` resolves to the value, or for a stream to an async iterable. */
export function methodsOf<Definitions extends Record<string, Operation>>(definitions: Definitions, send: Send) {
  const entries = Object.entries<Operation>(definitions).map(([name, operation]) => [
    name,
    (input: unknown = {}, options?: CallOptions) => {
      const sent = send(name, operation, input, options);
      return operation.stream ? iterate(sent) : sent;
    },
  ]);
  return Object.fromEntries(entries) as Methods<Definitions>;
}

export const methodsOver = (send: Send): Api => methodsOf(operations, send);
