import { fromBase64 } from "@railyard/core/api";
import { createSignal, For, Show } from "solid-js";
import { useAction } from "../data/action.ts";
import { api, type Output as Answered } from "../data/api.ts";
import { Button } from "../kit/button.tsx";
import { Dialog } from "../kit/dialog.tsx";
import { saveFile } from "../kit/download.ts";
import { Output } from "../kit/prose.tsx";
import { t } from "../text/index.ts";

const words = t.bugReport;

/** Shows what the archive holds before it is saved. */
export function BugReport(props: { runId?: string }) {
  const [made, setMade] = createSignal<Answered<"createDiagnostics">>();
  const make = useAction(async () => void setMade(await api.createDiagnostics({ runId: props.runId })));
  const save = useAction(async () => {
    const { fileName = "", content = "" } = made() ?? {};
    saveFile(fileName, fromBase64(content) ?? "", "application/zip");
    setMade(undefined);
  });
  return (
    <>
      <Button busy={make.isBusy()} onClick={make.run}>
        {words.make}
      </Button>
      <Show when={made()}>
        {(archive) => (
          <Dialog
            title={words.title}
            submit={{ label: words.save }}
            action={save}
            onClose={() => setMade(undefined)}
            wide
          >
            <p class="soft">{words.readFirst}</p>
            <For each={archive().files}>
              {({ name, text }) => (
                <details>
                  <summary class="code">{name}</summary>
                  <Output text={text || words.empty} />
                </details>
              )}
            </For>
          </Dialog>
        )}
      </Show>
    </>
  );
}
