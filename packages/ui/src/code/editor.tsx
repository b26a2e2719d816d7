import { type CodeFile, isRefusal } from "@railyard/core/api";
import { createSignal, onMount, Show } from "solid-js";
import { useAction } from "../data/action.ts";
import { api } from "../data/api.ts";
import { Button } from "../kit/button.tsx";
import { confirm } from "../kit/confirm.tsx";
import { Form, TextArea } from "../kit/fields.tsx";
import { Prose } from "../kit/prose.tsx";
import { Failure, Note } from "../kit/states.tsx";
import { toast } from "../kit/toast.tsx";
import { t } from "../text/index.ts";
import type { FileAddress } from "./address.ts";
import type { Draft } from "./drafts.ts";
import { Listing } from "./listing.tsx";

export function Editor(props: {
  address: FileAddress;
  root: string;
  draft: Draft;
  onDraft: (draft: Draft) => void;
  /** With the file, if it is now known to be another. */
  onClose: (latest: CodeFile | undefined) => void;
}) {
  const { address } = props;
  const [newer, setNewer] = createSignal<CodeFile>();
  let area: HTMLTextAreaElement | undefined;
  onMount(() => {
    area?.setSelectionRange(0, 0);
    area?.focus();
  });

  const save = useAction(
    async (expectedHash: string) => {
      try {
        const saved = await api.editCodeFile({ ...address, expectedHash, text: props.draft.text });
        toast(t.code.wrote(address.path));
        props.onClose(saved);
      } catch (error) {
        if (!isRefusal(error) || error.code !== "stale_file") throw error;
        setNewer(await api.readCodeFile(address));
      }
    },
    { inline: true },
  );
  function cancel() {
    const work = async () => props.onClose(newer());
    if (!props.draft.isChanged) return void work();
    confirm({ title: t.code.dropTitle, does: t.code.dropDoes, label: t.code.drop, kind: "danger", work });
  }

  return (
    <Form onSubmit={() => save.run(props.draft.hash)}>
      <Note>
        <Prose text={t.code.writes(`${props.root}/${address.path}`)} />
      </Note>
      <TextArea
        ref={(element) => (area = element)}
        class="code code-editor"
        wrap="off"
        spellcheck={false}
        autocapitalize="off"
        readOnly={save.isBusy()}
        aria-label={t.code.content(address.path)}
        value={props.draft.text}
        onValue={(text) => props.onDraft({ ...props.draft, text, isChanged: true })}
      />
      <Failure error={save.error()} />
      <Show when={newer()}>
        <Note tone="warn" role="alert">
          {t.code.stale}
        </Note>
      </Show>
      <div class="row wrap">
        <Button class="push" onClick={cancel}>
          {t.common.cancel}
        </Button>
        <Show
          when={newer()}
          fallback={
            <Button type="submit" kind="primary" busy={save.isBusy()}>
              {t.code.saveIt}
            </Button>
          }
        >
          {(file) => (
            <Button kind="danger" busy={save.isBusy()} onClick={() => save.run(file().hash)}>
              {t.code.overwrite}
            </Button>
          )}
        </Show>
      </div>
      <Show when={newer()}>
        {(file) => (
          <section class="card file" aria-label={t.code.now}>
            <h3 class="card-head">{t.code.now}</h3>
            <Listing path={address.path} text={file().text} />
          </section>
        )}
      </Show>
    </Form>
  );
}
