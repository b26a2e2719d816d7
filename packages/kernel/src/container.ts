import { type Invoke, makeService, operations, type Ports, workerProtocol } from "@railyard/core";
// This entry leaves out the module loader, and the glob library that comes with it.
import { asFunction, asValue, createContainer, InjectionMode } from "awilix/browser";
import { makeInvoker } from "./invoke.ts";

/** For each port, what makes its adapter from the other ports. It may keep `invoke`, and call it once it has been made. */
export type Adapters = { [Name in keyof Ports]: (ports: Cradle) => Ports[Name] };
type Cradle = Ports & { invoke: Invoke };

/** An adapter is made when it is first needed, and once. */
export function fillPorts(adapters: Adapters) {
  const container = createContainer<Cradle>({ injectionMode: InjectionMode.PROXY, strict: true });
  for (const [name, make] of Object.entries<(ports: Cradle) => object>(adapters))
    container.register(
      name,
      asFunction(make)
        .singleton()
        .disposer((adapter) =>
          "close" in adapter && typeof adapter.close === "function" ? adapter.close() : undefined,
        ),
    );

  return container;
}

/** Fills the ports and starts the engine. */
export async function startKernel(adapters: Adapters) {
  const container = fillPorts(adapters);
  const ports = container.cradle;
  try {
    const invoke: Invoke = (...call) => invoker.invoke(...call);
    container.register("invoke", asValue(invoke));
    const service = makeService(ports);
    const invoker = makeInvoker({ ...operations, ...workerProtocol }, service.handlers, ports.logger);
    await service.start();
    return {
      invoke: invoker.invoke,
      door: service.door,
      /** Steps and calls end first, because they still write as they do. */
      async close() {
        await Promise.all([invoker.close(), service.stop()]);
        await container.dispose();
      },
    };
  } catch (error) {
    await container.dispose();
    throw error;
  }
}
