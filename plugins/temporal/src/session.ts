import { Client, Connection } from "@temporalio/client";
import { NativeConnection } from "@temporalio/worker";
import type { OutageWatch } from "./outages.ts";
import { createPoller, identityOf, quietenSdk } from "./poller.ts";
import type { Post } from "./post.ts";
import { credentialsOf } from "./settings.ts";
import { pause, whenAborted } from "./waiting.ts";

const CALL_TIMEOUT_MS = 10_000;
const PROBE_MS = 2000;

/** Connects, and polls until the signal aborts. Once it polls it outlasts outages, and rejects only if the SDK gives up. */
export async function session(post: Post, outages: OutageWatch) {
  const { address, namespace } = post.place;
  const options = { address, ...credentialsOf(post.settings) };
  const ended = new AbortController();
  const end = () => ended.abort();
  const { signal } = ended;

  // Calls get a connection of their own, because the poller's cannot abort one. They are retried here, not by the SDK.
  const connection = Connection.lazy({
    ...options,
    interceptors: [],
    channelArgs: { "grpc.max_reconnect_backoff_ms": 1000, "grpc.enable_http_proxy": 0 },
  });
  const client = new Client({ connection, namespace, identity: identityOf(post) });
  // Each has a signal of its own, because the SDK never takes its listener off.
  const calls = new Set<AbortController>();
  void whenAborted(signal).then(() => calls.forEach((one) => one.abort()));
  async function call<Value>(send: () => Promise<Value>) {
    signal.throwIfAborted();
    const own = new AbortController();
    calls.add(own);
    return connection
      .withAbortSignal(own.signal, () => connection.withDeadline(Date.now() + CALL_TIMEOUT_MS, send))
      .finally(() => calls.delete(own));
  }
  const probe = () => call(() => connection.workflowService.describeNamespace({ namespace }));

  /** The poller retries in silence, so an idle host would not notice an outage. */
  const watch = () =>
    outages.repeat("probe", signal, async () => {
      await probe();
      outages.passed("probe");
      await pause(PROBE_MS, signal);
    });

  const send = async ({ coordinating }: Post) =>
    coordinating &&
    outages.repeat("wakes", signal, async () => {
      await coordinating.wakes.flush((runId) => call(() => coordinating.signalRun(client, runId)), signal);
      outages.passed("wakes");
    });

  post.signal.addEventListener("abort", end);
  try {
    post.signal.throwIfAborted();
    // First, because a poller that fails to start leaves its thread behind.
    await probe();
    quietenSdk();
    const native = await NativeConnection.connect(options);
    try {
      const poller = await createPoller(post, native);
      outages.passed("session");
      const polling = poller.run();
      void whenAborted(signal).then(() => poller.getState() === "RUNNING" && poller.shutdown());
      await Promise.all([polling, watch(), send(post)]);
    } finally {
      await native.close();
    }
  } finally {
    end();
    post.signal.removeEventListener("abort", end);
    await connection.close();
  }
}
