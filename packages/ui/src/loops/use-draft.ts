import { type Definition, isRefusal, type LoopView, refuse } from "@railyard/core/api";
import { batch, createEffect, createMemo, createSignal, untrack } from "solid-js";
import { api, queries } from "../data/api.ts";
import { refresh } from "../data/refresh.ts";
import { stored } from "../data/stored.ts";
import { t } from "../text/index.ts";
import { isSame } from "./edits.ts";
import { type History, noHistory, record, redo, undo } from "./history.ts";

/** Edits that the server does not have yet, and the draft that they began from. The browser keeps them. */
export const unsavedEdits = (loopId: string) =>
  stored<{ definition: Definition; base: Definition } | null>(`loop.${loopId}`, null);

/** A loop's draft as it is edited. While nothing is unsaved, it follows the server's. */
export function useDraft(loop: () => LoopView) {
  const loopId = loop().id;
  const [unsaved, setUnsaved] = unsavedEdits(loopId);
  const [history, setHistory] = createSignal<History<Definition>>(noHistory);
  const [isKept, setKept] = createSignal(true);
  const [isSaving, setSaving] = createSignal(false);
  const definition = createMemo(() => unsaved()?.definition ?? loop().definition);
  const isUnsaved = createMemo(() => !isSame(definition(), loop().definition));
  const isOvertaken = createMemo(() => isUnsaved() && !isSame(unsaved()?.base, loop().definition));

  // Going back from another's draft would undo their changes unseen.
  let own = loop().definition;
  createEffect(() => {
    const { definition: theirs } = loop();
    if (isSaving() || isSame(theirs, own)) return;
    own = theirs;
    if (!untrack(isUnsaved)) setHistory(noHistory);
  });

  function show(next: Definition) {
    const base = (isUnsaved() && unsaved()?.base) || loop().definition;
    setKept(setUnsaved(isSame(next, loop().definition) ? null : { definition: next, base }));
  }

  function edit(change: (now: Definition) => Definition, topic?: string) {
    const next = change(definition());
    if (loop().builtIn || isSame(next, definition())) return;
    batch(() => {
      setHistory(record(history(), definition(), topic));
      show(next);
    });
  }

  function travel(way: typeof undo) {
    const arrived = way(history(), definition());
    if (!arrived) return;
    batch(() => {
      setHistory(arrived.history);
      show(arrived.state);
    });
  }

  /** A change to the loop as it was last seen. If that is no longer so, the newer one is fetched. */
  async function send(change: (address: { loopId: string; expectedVersion: number }) => Promise<LoopView>) {
    try {
      const changed = await change({ loopId, expectedVersion: loop().version });
      queries.setQueryData(["getLoop", { loopId }], changed);
      return changed;
    } catch (error) {
      if (isRefusal(error)) refresh((name) => name === "getLoop");
      throw error;
    }
  }

  async function save() {
    if (!isUnsaved()) return;
    const sent = definition();
    setSaving(true);
    try {
      const saved = await send((address) => api.saveLoop({ ...address, definition: sent }));
      own = saved.definition;
      const now = unsaved()?.definition ?? sent;
      setKept(setUnsaved(now === sent ? null : { definition: now, base: saved.definition }));
      setHistory({ ...history(), topic: undefined });
    } finally {
      setSaving(false);
    }
  }

  return {
    definition,
    isUnsaved,
    /** False if the browser had no room for the edits. */
    isKept,
    /** Someone else has saved another draft since these edits began. Saving replaces theirs. */
    isOvertaken: () => isOvertaken() && !isSaving(),
    edit,
    canUndo: () => history().past.length > 0,
    canRedo: () => history().future.length > 0,
    undo: () => travel(undo),
    redo: () => travel(redo),
    /** It can be undone. */
    revert: () => edit(() => loop().definition),
    save,
    /** Saves and publishes, if what would run is still what the user has `seen`. */
    async publish(seen: Definition) {
      const partsOf = ({ steps, edges, limits }: Definition) => [steps, edges, limits];
      if (isOvertaken() || !isSame(partsOf(seen), partsOf(definition())))
        throw refuse("stale_version", t.editor.notPublished);
      await save();
      await send((address) => api.publishLoop(address));
    },
    unpublish: () => send((address) => api.unpublishLoop(address)),
  };
}
