import { createRequire } from "node:module";
import { setTimeout as delay } from "node:timers/promises";
import { outageWatch } from "./outages.ts";
import type { Post } from "./post.ts";
import { whenAborted } from "./waiting.ts";

/** Taking leave of a Temporal that is away takes longer, and goes on in the background. */
const LEAVE_MS = 1000;

/** The SDK is slow to load, and activating the plugin should not be. */
function loadSession() {
  // If CommonJS fails within an import, Node 20 also raises an uncaught error, which would end the server.
  createRequire(import.meta.url)("@temporalio/worker");
  return import("./session.ts");
}

/** Serves a host's task queue until the signal aborts, through any outage. It never rejects. */
export async function attend(post: Post) {
  const outages = outageWatch(post);
  const serving = outages.repeat("session", post.signal, async () => {
    const { session } = await loadSession();
    await session(post, outages);
  });
  await whenAborted(post.signal);
  await Promise.race([serving, delay(LEAVE_MS, undefined, { ref: false })]);
}
