import { draggable, dropTargetForElements } from "@atlaskit/pragmatic-drag-and-drop/adapter/element-adapter";
import { createSignal, onCleanup, onMount } from "solid-js";

/** A `ref` that lets a spec's row be dragged. */
export const dragsSpec = (specId: () => number | undefined) => (element: HTMLElement) =>
  onMount(() =>
    onCleanup(
      draggable({ element, canDrag: () => specId() !== undefined, getInitialData: () => ({ specId: specId() }) }),
    ),
  );

/** Of nested places, only the innermost takes the spec. */
export function useDropPlace(canDrop: () => boolean, take: (specId: number) => void) {
  const [isOver, setOver] = createSignal(false);
  const ref = (element: HTMLElement) =>
    onMount(() =>
      onCleanup(
        dropTargetForElements({
          element,
          canDrop,
          onDropTargetChange: ({ location }) => setOver(location.current.dropTargets[0]?.element === element),
          onDrop({ source, location }) {
            setOver(false);
            if (location.current.dropTargets[0]?.element === element) take(Number(source.data.specId));
          },
        }),
      ),
    );
  return { ref, isOver };
}
