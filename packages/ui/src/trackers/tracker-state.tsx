import { onCleanup, Show } from "solid-js";
import { useAnswer } from "../data/api.ts";
import { refresh } from "../data/refresh.ts";
import { Ago } from "../kit/figures.tsx";
import { Prose } from "../kit/prose.tsx";
import { Note } from "../kit/states.tsx";
import { t } from "../text/index.ts";

const words = t.trackers;

export function TrackerState(props: { projectId: string }) {
  const answer = useAnswer("getTracker", () => ({ projectId: props.projectId }));
  // A reading that finds nothing is no event.
  const timer = setInterval(() => refresh((name) => name === "getTracker"), 60_000);
  onCleanup(() => clearInterval(timer));
  return (
    <Show when={answer.value?.tracker}>
      {(tracker) => (
        <>
          <p class="soft small">
            {words.linked(tracker().specs)}{" "}
            <Show when={tracker().syncedAt} fallback={words.unread}>
              {(at) => (
                <>
                  {words.synced} <Ago at={at()} />
                </>
              )}
            </Show>
          </p>
          <Show when={!tracker().paused && tracker().problem}>
            {(problem) => (
              <Note tone="warn">
                <Prose text={problem()} />
              </Note>
            )}
          </Show>
        </>
      )}
    </Show>
  );
}
