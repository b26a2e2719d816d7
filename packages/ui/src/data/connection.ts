import { connect } from "@railyard/http/client";
import { createEffect, createSignal, onCleanup } from "solid-js";
import { refresh, refreshFor } from "./refresh.ts";
import { sessionFetch } from "./session.ts";

const RETRY_MS = 1000;
/** Three of the server's heartbeats. After a laptop's sleep, a dead connection shows in no other way. */
const SILENCE_MS = 45_000;

const [isVisible, setVisible] = createSignal(!document.hidden);
document.addEventListener("visibilitychange", () => setVisible(!document.hidden));

const [connection, setConnection] = createSignal<"opening" | "live" | "lost">("opening");
export { connection, isVisible };

function endingInSilence(response: Response) {
  let timer: number | undefined;
  const watch = (controller: TransformStreamDefaultController) => {
    clearTimeout(timer);
    timer = setTimeout(() => controller.error(new Error("The stream fell silent")), SILENCE_MS);
  };
  const watched = new TransformStream({
    start: watch,
    transform(chunk, controller) {
      watch(controller);
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(watched), response);
}

const feed = connect({
  url: location.origin,
  async fetch(request) {
    const response = await sessionFetch(request).catch(() => undefined);
    request.signal.throwIfAborted();
    setConnection(response?.ok ? "live" : "lost");
    if (!response?.ok) return response ?? Response.error();
    // Events are sent from now on, and anything may have happened before.
    refresh();
    return endingInSilence(response);
  },
});

async function listen(signal: AbortSignal) {
  while (!signal.aborted) {
    try {
      for await (const event of feed.events({}, { signal })) refreshFor(event);
    } catch {
      setConnection("lost");
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/**
 * Keeps answers current. A browser allows six connections to a server, for all its tabs together, so of the hidden
 * tabs only one listens, for the sake of notifications.
 */
export function stayConnected() {
  createEffect(() => {
    const left = new AbortController();
    onCleanup(() => left.abort());
    if (isVisible()) return void listen(left.signal);
    // Locks exist only where notifications do: on loopback and over TLS.
    if (isSecureContext)
      navigator.locks.request("railyard.events", { signal: left.signal }, () => listen(left.signal)).catch(() => {});
  });
}
