import { AsyncLocalStorage } from "node:async_hooks";
import type { Provider } from "./plugin.ts";

type Blame = (error: unknown) => void;

const current = new AsyncLocalStorage<Blame>();

/** Whatever `work` sets going, and that later throws with nobody to catch it, can be traced to `blame`. */
export const traced = <Value>(blame: Blame, work: () => Value) => current.run(blame, work);

export const tracedProvider = (blame: Blame, provider: Provider): Provider => ({
  ...provider,
  detect: (context) => traced(blame, () => provider.detect(context)),
  call: (request, context) => traced(blame, () => provider.call(request, context)),
});

/** For a handler of uncaught exceptions. True if the error was a plugin's, and has been reported as that. */
export function blamePlugin(error: unknown) {
  const blame = current.getStore();
  blame?.(error);
  return blame !== undefined;
}
