import { createSignal, Show } from "solid-js";
import { FIRST_LINES, Hunks } from "../diff/hunks.tsx";
import { t } from "../text/index.ts";
import "../diff/diff.css";
import "./spec.css";

export function SpecChanges(props: { diff: string }) {
  const [limit, setLimit] = createSignal(FIRST_LINES);
  return (
    <div class="proposed">
      <Show when={props.diff} fallback={<p class="file-note faint">{t.writing.changesNothing}</p>}>
        <Hunks
          path="spec.md"
          hunks={props.diff}
          limit={limit()}
          onMore={() => setLimit(Infinity)}
          comments={undefined}
        />
      </Show>
    </div>
  );
}
