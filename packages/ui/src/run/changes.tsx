import type { RunDetail } from "@railyard/core/api";
import { FileDiff } from "lucide";
import { createSignal, Show } from "solid-js";
import { Diff } from "../diff/diff.tsx";
import { RepositoryChoice } from "../kit/repository-choice.tsx";
import { Empty } from "../kit/states.tsx";
import { t } from "../text/index.ts";

/** It is drawn anew for each snapshot, so that what is approved is never older code than what is shown. */
export default function Changes(props: { run: RunDetail }) {
  const [chosen, setChosen] = createSignal<string>();
  const deliveryId = () => chosen() ?? props.run.deliveryId;
  const options = () =>
    props.run.repositories.flatMap((one) => (one.deliveryId ? [[one.deliveryId, one.name] as const] : []));
  return (
    <>
      <RepositoryChoice options={options()} value={deliveryId()} onValue={setChosen} />
      <Show when={props.run.snapshot} keyed fallback={<Empty icon={FileDiff} title={t.diff.empty} />}>
        {(snapshot) => (
          <Show when={deliveryId()} keyed>
            {(id) => (
              <Diff
                address={{ projectId: props.run.projectId, deliveryId: id, snapshot }}
                origin={{
                  repo:
                    props.run.repositories.find((one) => one.deliveryId === id)?.repositoryId ?? props.run.repositoryId,
                  run: props.run.runId,
                }}
              />
            )}
          </Show>
        )}
      </Show>
    </>
  );
}
