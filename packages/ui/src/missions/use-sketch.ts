import type { MissionView, Sketch } from "@railyard/core/api";
import { createEffect, onCleanup } from "solid-js";
import { attempt } from "../data/action.ts";
import { api } from "../data/api.ts";
import { stored } from "../data/stored.ts";
import { addressOf } from "./entry.ts";

const PAUSE_MS = 600;
const EMPTY: Sketch = { title: "", description: "", criteria: [], labels: [], priority: "medium", attachmentIds: [] };

/** An exploration's draft, with the user's edits laid over it until the server has them. */
export function useSketch(mission: () => MissionView) {
  const address = addressOf(mission());
  const [edits, setEdits] = stored<Partial<Sketch>>(`sketch.${address.missionId}`, {});
  const known = () => mission().exploration?.draft ?? EMPTY;
  let sent = "{}";
  let sending: Promise<unknown> = Promise.resolve();

  async function send() {
    const draft = edits();
    if (Object.keys(draft).length === 0 || JSON.stringify(draft) === sent) return;
    await api.updateMission({ ...address, draft });
    sent = JSON.stringify(draft);
  }
  const flush = () => (sending = sending.then(send, send));

  createEffect(() => {
    edits();
    const timer = setTimeout(() => attempt(flush()), PAUSE_MS);
    onCleanup(() => clearTimeout(timer));
  });
  // Once the server's draft shows them all, it may change them again.
  createEffect(() => {
    const pending = Object.entries(edits());
    const theirs: Record<string, unknown> = known();
    if (
      pending.length === 0 ||
      pending.some(([field, value]) => JSON.stringify(value) !== JSON.stringify(theirs[field]))
    )
      return;
    sent = "{}";
    setEdits(null);
  });

  return {
    value: () => ({ ...known(), ...edits() }),
    edit: (fields: Partial<Sketch>) => setEdits({ ...edits(), ...fields }),
    flush,
  };
}

export type Sketching = ReturnType<typeof useSketch>;
