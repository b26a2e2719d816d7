import { ChevronDown, CornerLeftUp, File, Folder, Play } from "lucide";
import { createSignal, For, Show } from "solid-js";
import { useAction } from "../data/action.ts";
import { api } from "../data/api.ts";
import { Badge } from "../kit/badge.tsx";
import { Button } from "../kit/button.tsx";
import { Checkbox, TextField } from "../kit/fields.tsx";
import { Icon } from "../kit/icon.tsx";
import { Output } from "../kit/prose.tsx";
import { Failure, Loaded } from "../kit/states.tsx";
import { t } from "../text/index.ts";
import { FileEditor } from "./file-editor.tsx";
import { type Address, newOperationId, useLook } from "./use-repair.ts";
import "./repair.css";

const TONES = { pending: "accent", applied: "good", passed: "good", failed: "bad", interrupted: "warn" } as const;

function Files(props: { address: Address; onOpen: (path: string) => void }) {
  const [place, setPlace] = createSignal({ path: "", offset: 0 });
  const listing = useLook(props.address, "list_files", place);
  const go = (path: string) => setPlace({ path, offset: 0 });
  return (
    <div class="repair-files" role="group" aria-label={t.repair.files}>
      <Show when={place().path || place().offset}>
        <button
          type="button"
          class="menu-item"
          onClick={() => go(place().offset ? place().path : place().path.replace(/\/?[^/]*$/, ""))}
        >
          <Icon icon={CornerLeftUp} />
          <span class="truncate medium">{place().path || t.repair.root}</span>
        </button>
      </Show>
      <Loaded answer={listing}>
        {(found) => (
          <>
            <For each={found().entries}>
              {(entry) => (
                <button
                  type="button"
                  class="menu-item"
                  onClick={() => (entry.type === "folder" ? go(entry.path) : props.onOpen(entry.path))}
                >
                  <Icon icon={entry.type === "folder" ? Folder : File} />
                  <span class="truncate">{entry.path.split("/").at(-1)}</span>
                </button>
              )}
            </For>
            <Show when={found().nextOffset}>
              {(offset) => (
                <Button kind="quiet" onClick={() => setPlace({ ...place(), offset: offset() })}>
                  {t.repair.moreFiles}
                </Button>
              )}
            </Show>
          </>
        )}
      </Loaded>
    </div>
  );
}

export function Repair(props: { address: Address; wasCutShort: boolean }) {
  const [path, setPath] = createSignal<string>();
  const [acknowledged, setAcknowledged] = createSignal(false);
  const [changed, setChanged] = createSignal("");
  const scene = useLook(props.address, "inspect");
  const history = useLook(props.address, "history");
  const check = useAction(
    (checkId: string) =>
      api.recoverRun({
        ...props.address,
        action: "check",
        kind: "verification",
        checkId,
        operationId: newOperationId(),
        reason: t.repair.checkReason,
        changedPrecondition: changed().trim() || undefined,
        acknowledgeInterrupted: acknowledged(),
      }),
    { inline: true },
  );
  const commandOf = (id: string | null) => scene.value?.checks.find(({ checkId }) => checkId === id)?.run ?? id ?? "";

  return (
    <section class="card">
      <h3 class="card-head">{t.repair.title}</h3>
      <div class="repair">
        <Files address={props.address} onOpen={setPath} />
        <div class="card-body stack">
          <p class="soft">{t.repair.intro}</p>
          <Show when={props.wasCutShort}>
            <Checkbox checked={acknowledged()} onValue={setAcknowledged}>
              {t.repair.acknowledge}
            </Checkbox>
          </Show>
          <For each={scene.value?.checks}>
            {(one) => (
              <div class="row">
                <Button
                  icon={Play}
                  disabled={check.isBusy()}
                  aria-label={t.repair.runCheckNamed(one.run)}
                  onClick={() => check.run(one.checkId)}
                >
                  {t.repair.runCheck}
                </Button>
                <code class="truncate">{one.run}</code>
              </div>
            )}
          </For>
          <Failure error={check.error()} />
          <Show when={check.error() ?? changed()}>
            <TextField
              label={t.repair.changed}
              hint={t.repair.changedHint}
              maxLength={2000}
              value={changed()}
              onValue={setChanged}
            />
          </Show>
          <Show when={history.value?.repairs.length}>
            <div class="card rows" role="group" aria-label={t.repair.history}>
              <For each={history.value?.repairs}>
                {(repair, index) => (
                  <details class="check" open={index() === 0 && repair.status === "failed"}>
                    <summary class="row">
                      <span class="truncate grow">
                        {repair.subject.action === "patch"
                          ? t.repair.patched(repair.subject.path)
                          : t.repair.checked(commandOf(repair.subject.checkId))}
                      </span>
                      <Badge tone={TONES[repair.status]}>{t.repair.statuses[repair.status]}</Badge>
                      <Icon icon={ChevronDown} tone="plain" />
                    </summary>
                    <div class="stack">
                      <Output text={`${repair.reason}\n\n${repair.output}`.trim()} />
                    </div>
                  </details>
                )}
              </For>
            </div>
          </Show>
        </div>
      </div>
      <Show when={path()}>
        {(open) => (
          <FileEditor
            address={props.address}
            path={open()}
            acknowledged={acknowledged()}
            onClose={() => setPath(undefined)}
          />
        )}
      </Show>
    </section>
  );
}
