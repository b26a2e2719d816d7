import {
  type Caller,
  describeIssues,
  excessIn,
  type Invoke,
  isRefusal,
  type Logger,
  messageOf,
  type Operation,
  refuse,
  refuseUnauthorised,
  type Source,
  type UseCase,
  withInherited,
} from "@railyard/core";
import * as Effect from "effect/Effect";

/** The one way into the product: it validates, authorises, runs a use case and turns every failure into a refusal. */
export function makeInvoker(
  operations: Record<string, Operation>,
  handlers: Record<string, (input: never, caller: Caller) => UseCase<unknown>>,
  logger: Logger,
) {
  const closing = new AbortController();
  // Each call has its own controller: signals joined to a long-lived one are never freed on Node 20.
  const controllers = new Set<AbortController>();
  const inFlight = new Set<Promise<unknown>>();
  const shuttingDown = () => refuse("runtime_shutting_down", "Railyard is shutting down. Try again in a moment.");

  function scope(callerSignal: AbortSignal | undefined) {
    const controller = new AbortController();
    const abort = () => controller.abort();
    if (callerSignal?.aborted || closing.signal.aborted) abort();
    callerSignal?.addEventListener("abort", abort);
    controllers.add(controller);
    return {
      signal: controller.signal,
      async track<Value>(work: Promise<Value>) {
        inFlight.add(work);
        return work.finally(() => inFlight.delete(work));
      },
      release() {
        callerSignal?.removeEventListener("abort", abort);
        controllers.delete(controller);
      },
    };
  }

  function asRefusal(name: string, error: unknown, callerSignal: AbortSignal | undefined): unknown {
    if (isRefusal(error)) return error;
    if (closing.signal.aborted) return shuttingDown();
    if (callerSignal?.aborted) return callerSignal.reason;
    logger.error(`${name} failed`, error);
    return refuse(
      "internal_error",
      `${name} failed unexpectedly: ${messageOf(error)}. The server's log has the details.`,
    );
  }

  async function* stream(name: string, source: Source<unknown>, callerSignal: AbortSignal | undefined) {
    const { signal, track, release } = scope(callerSignal);
    const items = source(signal)[Symbol.asyncIterator]();
    try {
      while (!signal.aborted) {
        const item = await track(items.next());
        if (item.done) break;
        yield item.value;
      }
      if (closing.signal.aborted) throw shuttingDown();
    } catch (error) {
      if (!callerSignal?.aborted) throw asRefusal(name, error, callerSignal);
    } finally {
      await items.return?.();
      release();
    }
  }

  const invoke: Invoke = async (name, input, caller, options = {}) => {
    if (closing.signal.aborted) throw shuttingDown();
    const operation = Object.hasOwn(operations, name) ? operations[name] : undefined;
    const handler = operation && handlers[name];
    if (!operation || !handler)
      throw refuse("not_found", `There is no operation "${name}". The OpenAPI document lists them.`);
    // What a worker reports has been paid for, and is not turned away for its size.
    const excess = caller.worker === undefined && excessIn(input);
    if (excess) throw refuse("request_too_large", `The request ${excess}. Send less at once.`);
    const parsed = operation.input.safeParse(input);
    if (!parsed.success)
      throw refuse(
        operation.invalidInput ?? "invalid_request",
        `The request is not valid. ${describeIssues(parsed.error)}.`,
      );
    const unauthorised = refuseUnauthorised(name, operation, parsed.data, caller);
    if (unauthorised) throw unauthorised;

    const { signal, track, release } = scope(options.signal);
    try {
      signal.throwIfAborted();
      const value = await track(
        Effect.runPromise(handler(withInherited(operation, parsed.data, caller) as never, caller), { signal }),
      );
      return operation.stream ? stream(name, value as Source<unknown>, options.signal) : value;
    } catch (error) {
      throw asRefusal(name, error, options.signal);
    } finally {
      release();
    }
  };

  return {
    invoke,
    /** Refuses new calls, interrupts those under way, and waits until they have let go of the ports. */
    async close() {
      closing.abort();
      for (const controller of controllers) controller.abort();
      await Promise.allSettled(inFlight);
    },
  };
}
