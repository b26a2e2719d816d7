import type { LoopView } from "@railyard/core/api";
import { batch, createEffect, createMemo, createSignal, on } from "solid-js";
import type { Output } from "../data/api.ts";
import { useQueryValue } from "../data/query.ts";
import { addStep, isSame, placeAll, type Point, removeStep, type Step } from "./edits.ts";
import { arrange, boxesOf, placeBelow } from "./layout.ts";
import { useDraft } from "./use-draft.ts";
import { useFindings } from "./use-findings.ts";

export type Vocabulary = Output<"getLoopVocabulary">;
type Kind = Vocabulary["kinds"][number];

/** What the parts of the editor share. */
export function useEditor(loop: () => LoopView, vocabulary: () => Vocabulary) {
  const draft = useDraft(loop);
  const { definition, edit } = draft;
  const findings = useFindings(loop(), definition, vocabulary);
  const steps = () => definition().steps;
  const indexOf = (id: string | null | undefined) => steps().findIndex((step) => step.id === id);
  const kindOf = (step: Step) => vocabulary().kinds.find(({ kind }) => kind === step.kind);

  const [linked, link] = useQueryValue("step");
  const [selected, select] = createSignal(indexOf(linked()));
  const selectedId = createMemo(() => steps()[selected()]?.id);
  createEffect(on(selectedId, link, { defer: true }));
  /** An undo may take steps away or bring them back, which moves the others in the list. */
  const keepingSelection = (work: () => void) => () => {
    const [id, { length }] = [selectedId(), steps()];
    work();
    if (steps().length !== length) select(indexOf(id));
  };

  /** For each step, its outcomes, and then any others that its edges name. */
  const outlets = createMemo(
    () =>
      steps().map((step, index) => [
        ...new Set([
          ...findings.outcomesOf(step, index),
          ...definition().edges.flatMap(({ from, on: outcome }) => (from === step.id ? outcome : [])),
        ]),
      ]),
    undefined,
    { equals: isSame },
  );
  const drawing = createMemo(
    () => ({ steps: steps().map(({ id, kind, at }) => ({ id, kind, at, config: {} })), edges: definition().edges }),
    undefined,
    { equals: isSame },
  );
  const boxes = createMemo(() => boxesOf(drawing(), outlets()));

  return {
    ...draft,
    ...findings,
    loop,
    vocabulary,
    isReadOnly: () => loop().builtIn,
    steps,
    indexOf,
    kindOf,
    outlets,
    boxes,
    /** Only what decides the picture, so that typing in a form does not draw it again. */
    drawing,
    edges: () => drawing().edges,
    /** The index of a step, or -1. */
    selected,
    select,
    problemsOf: (stepId: string | null) => findings.problems().filter((problem) => problem.stepId === stepId),
    undo: keepingSelection(draft.undo),
    redo: keepingSelection(draft.redo),
    revert: keepingSelection(draft.revert),

    /** The others are fixed where they are, here and in `move`, so that nothing jumps under the user's hand. */
    add({ kind, example }: Kind, place?: Point) {
      const above = steps()[selected()] ? selected() : steps().findLastIndex((step) => step.kind !== "end");
      const { x, y } = place ?? placeBelow(boxes(), boxes()[above]);
      edit((now) => addStep(placeAll(now, boxes()), { kind, config: example, at: { x, y } }));
      select(steps().length - 1);
    },
    move(index: number, place: Point, topic?: string) {
      const places: Point[] = boxes();
      edit((now) => placeAll(now, places.with(index, place)), topic);
    },
    remove: (index: number) =>
      batch(() => {
        select(-1);
        edit((now) => removeStep(now, index));
      }),
    tidy: () => edit((now) => placeAll(now, arrange(now, outlets()))),
  };
}

export type Editor = ReturnType<typeof useEditor>;
