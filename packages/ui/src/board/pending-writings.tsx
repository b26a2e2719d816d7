import { For, Show } from "solid-js";
import { useAnswer } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { WritingBadge } from "../spec/writing-badge.tsx";
import { t } from "../text/index.ts";

const MOST_SHOWN = 3;

/** A quick spec is in no list until it has been saved, and a proposal is easily forgotten. */
export function PendingWritings(props: { projectId: string }) {
  const { projectId } = props;
  const answer = useAnswer("listWritings", () => ({ projectId, limit: MOST_SHOWN }));
  return (
    <Show when={answer.value?.writings.length}>
      <ul class="pending-writings" aria-label={t.writing.pending}>
        <For each={answer.value?.writings}>
          {(one) => (
            <li class="row target">
              <WritingBadge status={one.status} />
              <a
                class="cover truncate grow"
                href={one.specId === null ? paths.quickSpec(projectId) : paths.spec(projectId, one.specId)}
              >
                <span class="medium">
                  {t.writing.kind[one.kind]} {one.specId !== null && t.common.specNumber(one.specId)}
                </span>{" "}
                <span class="soft">{one.request}</span>
              </a>
            </li>
          )}
        </For>
      </ul>
    </Show>
  );
}
