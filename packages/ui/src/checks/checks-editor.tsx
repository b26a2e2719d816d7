import type { Proof } from "@railyard/core/api";
import { Play } from "lucide";
import { createSignal, For, onCleanup, Show } from "solid-js";
import { useAction } from "../data/action.ts";
import { api, useAnswer } from "../data/api.ts";
import { remembered } from "../data/stored.ts";
import { Button } from "../kit/button.tsx";
import { Prose } from "../kit/prose.tsx";
import { Failure, Loaded, Note } from "../kit/states.tsx";
import { toast } from "../kit/toast.tsx";
import { t } from "../text/index.ts";
import { CheckResult } from "./check-result.tsx";
import { CommandList, type Commands } from "./command-list.tsx";

type List = "setup" | "checks" | "quickChecks" | "teardown";

/** A project's commands. One that was not edited stays with its source, so that a later change to railyard.yaml takes effect. */
export function ChecksEditor(props: {
  projectId: string;
  repositoryId?: string;
  isWhole?: boolean;
  onSaved?: () => void;
}) {
  const place = () => ({ projectId: props.projectId, repositoryId: props.repositoryId });
  const plan = useAnswer("planLaunch", place);
  const [edits, setEdits] = remembered<Partial<Record<List, Commands>>>(
    `${props.repositoryId ?? props.projectId} commands`,
    {},
  );
  const [progress, setProgress] = createSignal("");
  const [proof, setProof] = createSignal<Proof>();
  let trial = new AbortController();
  onCleanup(() => trial.abort());

  const valueOf = (list: List) => edits()[list] ?? plan.value?.settings[list] ?? [];
  const edited = (list: List) => edits()[list]?.filter(({ run }) => run.trim());

  async function store() {
    await api.updateSettings({
      ...place(),
      changes: {
        setup: edited("setup"),
        checks: edited("checks"),
        quickChecks: edited("quickChecks"),
        teardown: edited("teardown"),
      },
    });
    setEdits({});
    props.onSaved?.();
  }
  const save = useAction(async () => {
    await store();
    setProof(undefined);
    toast(t.common.saved);
  });
  const prove = useAction(
    async () => {
      trial = new AbortController();
      setProof(undefined);
      setProgress("");
      const request = { ...place(), checks: edited("checks"), setup: edited("setup") };
      for await (const item of api.initProject(request, { signal: trial.signal })) {
        if (item.type === "result" && item.passed) await store();
        if (item.type === "result") setProof(item);
        else setProgress(item.text);
      }
    },
    { inline: true },
  );

  const list = (name: List) => (
    <CommandList
      title={t.setUp[name]}
      hint={t.setUp[`${name}Hint`]}
      source={edits()[name] ? undefined : plan.value?.sources[name]}
      value={valueOf(name)}
      onValue={(commands) => setEdits({ ...edits(), [name]: commands })}
    />
  );
  return (
    <Loaded answer={plan}>
      {() => (
        <div class="stack">
          <p class="soft">{t.setUp.intro}</p>
          <div class="card rows roomy">
            {list("setup")}
            {list("checks")}
            <Show when={props.isWhole}>
              {list("quickChecks")}
              {list("teardown")}
            </Show>
          </div>
          <Show when={!valueOf("checks").some(({ run }) => run.trim())}>
            <Note tone="warn">{t.setUp.noChecks}</Note>
          </Show>
          <div class="row wrap">
            <Button
              kind={proof()?.passed ? undefined : "primary"}
              icon={Play}
              busy={prove.isBusy()}
              onClick={() => prove.run()}
            >
              {t.setUp.prove}
            </Button>
            <Show when={!prove.isBusy()} fallback={<Button onClick={() => trial.abort()}>{t.setUp.stop}</Button>}>
              <Button busy={save.isBusy()} onClick={() => save.run()}>
                {proof()?.passed === false ? t.setUp.saveAnyway : t.setUp.saveUntried}
              </Button>
            </Show>
            <Show when={prove.isBusy()}>
              <code class="faint truncate grow" role="status">
                {progress()}
              </code>
            </Show>
          </div>
          <Failure error={prove.error()} />
          <Show when={proof()}>
            {(result) => (
              <>
                <Note tone={result().passed ? "good" : "bad"} role="status">
                  <p>{result().passed ? t.setUp.passed(result().checks.length) : t.setUp.failed}</p>
                  <For each={result().notes}>{(note) => <Prose text={note} />}</For>
                </Note>
                <div class="card rows" hidden={result().setup.length + result().checks.length === 0}>
                  <For each={[...result().setup, ...result().checks]}>{(one) => <CheckResult of={one} />}</For>
                </div>
              </>
            )}
          </Show>
        </div>
      )}
    </Loaded>
  );
}
