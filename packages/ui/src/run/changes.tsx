import type { RunDetail } from "@railyard/core/api";
import { FileDiff } from "lucide";
import { Show } from "solid-js";
import { Diff } from "../diff/diff.tsx";
import { Empty } from "../kit/states.tsx";
import { t } from "../text/index.ts";

/** It is drawn anew for each snapshot, so that what is approved is never older code than what is shown. */
export default function Changes(props: { run: RunDetail }) {
  return (
    <Show when={props.run.snapshot} keyed fallback={<Empty icon={FileDiff} title={t.diff.empty} />}>
      {(snapshot) => <Diff address={{ projectId: props.run.projectId, deliveryId: props.run.deliveryId, snapshot }} />}
    </Show>
  );
}
