import type { Definition, LoopError, LoopView } from "@railyard/core/api";
import { createEffect, createMemo, createSignal, on, onCleanup } from "solid-js";
import { api } from "../data/api.ts";
import { connection } from "../data/connection.ts";
import { type Edge, isSame, type Step } from "./edits.ts";

const PAUSE_MS = 150;

export type Problem = Omit<LoopError, "edge"> & { edge?: Edge };

/** What the server finds in a definition, asked again after each edit and whenever `vocabulary` changes. */
export function useFindings(first: LoopView, definition: () => Definition, vocabulary: () => unknown) {
  const { errors, outcomes, takesSpec } = first;
  const [found, setFound] = createSignal({ of: first.definition, errors, outcomes, takesSpec });
  const [failure, setFailure] = createSignal<unknown>();
  const [isChecking, setChecking] = createSignal(false);
  // Names and places decide nothing, so typing the one or changing the other asks for nothing.
  const substance = createMemo(
    (): Definition => ({
      ...definition(),
      name: first.id,
      description: "",
      steps: definition().steps.map(({ at: _at, title: _title, ...step }) => step),
    }),
    undefined,
    { equals: isSame },
  );

  createEffect(
    on([substance, vocabulary, connection], ([asked], before) => {
      const stop = new AbortController();
      async function check() {
        try {
          const answer = await api.checkLoop({ definition: asked }, { signal: stop.signal });
          if (stop.signal.aborted) return;
          setFound({ of: asked, ...answer });
          setFailure(undefined);
        } catch (error) {
          if (stop.signal.aborted) return;
          setFailure(() => error);
        }
        setChecking(false);
      }
      setChecking(true);
      const timer = setTimeout(() => void check(), before ? PAUSE_MS : 0);
      onCleanup(() => {
        clearTimeout(timer);
        stop.abort();
      });
    }),
  );

  return {
    isChecking,
    failure,
    takesSpec: () => found().takesSpec,
    problems: createMemo(() =>
      found().errors.map((error): Problem => ({ ...error, edge: found().of.edges[error.edge ?? -1] })),
    ),
    /** Until the next answer, a step that was just renamed is known by its place. */
    outcomesOf({ id, kind }: Step, index: number) {
      const { of, outcomes: all } = found();
      const at = of.steps.findIndex((step) => step.id === id && step.kind === kind);
      return all[at < 0 && of.steps[index]?.kind === kind ? index : at] ?? [];
    },
  };
}
