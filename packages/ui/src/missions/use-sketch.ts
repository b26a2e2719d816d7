import type { MissionView, Sketch } from "@railyard/core/api";
import { createEffect, onCleanup } from "solid-js";
import { attempt } from "../data/action.ts";
import { api, queries } from "../data/api.ts";
import { refresh } from "../data/refresh.ts";
import { stored } from "../data/stored.ts";
import { addressOf } from "./entry.ts";

const PAUSE_MS = 600;
const EMPTY: Sketch = { title: "", description: "", criteria: [], labels: [], priority: "medium", attachmentIds: [] };

/** An exploration's draft, with the user's edits laid over it until the server has them. */
export function useSketch(mission: () => MissionView) {
  const address = addressOf(mission());
  const [edits, setEdits] = stored<Partial<Sketch>>(`sketch.${address.missionId}`, {});
  const known = () => mission().exploration?.draft ?? EMPTY;
  let sending: Promise<unknown> = Promise.resolve();

  async function send() {
    const draft: Record<string, unknown> = edits();
    if (Object.keys(draft).length === 0) return;
    const { exploration } = await api.updateMission({ ...address, draft });
    // An answer that is on its way may be older than this one.
    await queries.cancelQueries({ queryKey: ["getMission"] });
    queries.setQueriesData<MissionView>({ queryKey: ["getMission", address] }, (old) => old && { ...old, exploration });
    const since = Object.entries(edits()).filter(
      ([field, value]) => JSON.stringify(value) !== JSON.stringify(draft[field]),
    );
    setEdits(since.length > 0 ? Object.fromEntries(since) : null);
    refresh((name) => name === "getMission");
  }
  const flush = () => (sending = sending.then(send, send));

  createEffect(() => {
    edits();
    const timer = setTimeout(() => attempt(flush()), PAUSE_MS);
    onCleanup(() => clearTimeout(timer));
  });
  onCleanup(() => attempt(flush()));

  return {
    value: () => ({ ...known(), ...edits() }),
    edit: (fields: Partial<Sketch>) => setEdits({ ...edits(), ...fields }),
    flush,
  };
}

export type Sketching = ReturnType<typeof useSketch>;
